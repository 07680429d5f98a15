/** Visits every page that a `pages.ts` lists, and each of its tabs. */
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import type { PageEntry } from '../../src/lib/router/area';
import { browserTest, click, dialog, openTask } from '../harness/browser';
import { demo, startContract } from '../harness/models';
import { admin } from '../harness/server';

const FEATURES = new URL('../../src/features/', import.meta.url);
const QUIET_MS = 200;

async function pathsOfPages(): Promise<string[]> {
  const files = readdirSync(FEATURES, { recursive: true, encoding: 'utf8' });
  const areas = files
    .filter((file) => file.endsWith('/pages.ts'))
    .map((file) => import(new URL(file, FEATURES).href) as Promise<Record<string, PageEntry[]>>);
  const entries = (await Promise.all(areas)).flatMap((area) => Object.values(area).flat());
  return entries.map(({ path }) => path);
}

/** What stands for a path's :id, by the word before it. */
async function makeExamples(): Promise<Record<string, string | undefined>> {
  const request = await startContract('For every reader');
  const { id: task } = await demo.manager.taskIn(request);
  await admin.call('POST', `/tasks/${task}/reassign`, { user: 'admin' });
  await admin.call('PUT', '/ledgers/trips', { name: 'Trips' });
  await admin.call('PUT', '/lists/towns', { name: 'Towns', columns: [] });
  const draft = await admin.call<{ id: string }>('POST', '/drafts', { key: 'contract' });
  return {
    requests: request.id,
    tasks: task,
    ledgers: 'trips',
    lists: 'towns',
    drafts: draft.id,
    users: 'demo-manager',
  };
}

/** Returns a function that waits until the page has all that it asked for. */
function watchLoading(page: Page) {
  const waiting = new Set<unknown>();
  let lastAt = 0;
  page.on('request', (request) => waiting.add(request));
  function settle(request: unknown) {
    waiting.delete(request);
    lastAt = Date.now();
  }
  page.on('requestfinished', settle).on('requestfailed', settle);
  return async () => {
    do {
      await page.waitForTimeout(QUIET_MS / 2);
      await page.locator('.loading').first().waitFor({ state: 'detached' });
    } while (waiting.size > 0 || Date.now() - lastAt < QUIET_MS);
  };
}

async function seriousFaults(page: Page, where: string): Promise<string[]> {
  if (!(await page.evaluate<boolean>('"axe" in window'))) await page.evaluate(axe.source);
  const violations = await page.evaluate<axe.Result[]>(
    'axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations)',
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes: [first] }) => `${where}: ${id} in ${first?.html} ${first?.failureSummary}`);
}

browserTest('axe-core finds no serious fault on any page', async (visits) => {
  const examples = await makeExamples();
  const paths = await pathsOfPages();
  assert(paths.includes('/tasks/:id'));
  const page = await visits.open(admin, '/');
  const loaded = watchLoading(page);
  const faults: string[] = [];
  for (const path of paths) {
    const address = path.replace(':key', 'contract').replace(/([\w-]+)\/:id/, (_, kind: string) => {
      assert(examples[kind], `makeExamples has nothing for ${path}.`);
      return `${kind}/${examples[kind]}`;
    });
    await page.evaluate((to) => {
      history.pushState(null, '', to);
      dispatchEvent(new PopStateEvent('popstate'));
    }, `/app${address}`);
    await loaded();
    faults.push(...(await seriousFaults(page, path)));
    for (const name of await page.getByRole('tab', { selected: false }).allInnerTexts()) {
      const tab = page.getByRole('tab', { name }).first();
      if (!(await tab.isVisible())) continue;
      await tab.click();
      await loaded();
      faults.push(...(await seriousFaults(page, `${path}, ${name}`)));
    }
  }

  const signIn = await visits.open(undefined, '/');
  await signIn.getByLabel('Password').waitFor();
  faults.push(...(await seriousFaults(signIn, 'signing in')));

  const phone = await openTask(visits, demo.manager, await startContract('On a phone'), {
    isPhone: true,
  });
  faults.push(...(await seriousFaults(phone, 'a task on a phone')));
  await click(phone, 'Reject');
  await dialog(phone).getByLabel('Reason').waitFor();
  faults.push(...(await seriousFaults(phone, 'the reject dialog')));
  assert.equal(faults.join('\n'), '');
});
