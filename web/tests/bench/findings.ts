/** How soon the designer shows new findings on a model of 200 nodes. docs/designer.md says how to
 * run it. Each edit removes or restores one step's approvers, so the findings always change. */
import { loadavg } from 'node:os';
import { addressOf, beginDraft, checks, choose, designer, select } from '../designer/drawing';
import { flows, requestModel, step } from '../designer/models';
import { launchChromium, openPage } from '../harness/chromium';

const BLOCKS = 33;
const EDITS = 40;

/** Six nodes: a step, and two branches with three steps between them. */
function block(number: number): string {
  const [lead, fork, left, upper, lower, join] = [
    'lead',
    'fork',
    'left',
    'upper',
    'lower',
    'join',
  ].map((name) => `${name}${number}`) as [string, string, string, string, string, string];
  return [
    ...[lead, left, upper, lower].map((id) => step(id, 'demo-manager', 'bf:rejectTo="any"')),
    `<parallelGateway id="${fork}" bf:rejectScope="both"/><parallelGateway id="${join}"/>`,
    flows(`${number > 0 ? `join${number - 1}` : 'start'} ${lead} ${fork} ${left} ${join}`),
    flows(`${fork} ${upper} ${lower} ${join}`),
  ].join('\n');
}

/** Runs in the page. It ends at the first frame that follows the change to the findings. */
const timedClick = (label: string) => `new Promise((resolve) => {
  performance.clearResourceTimings();
  const editedAt = performance.now();
  const observer = new MutationObserver(() => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => {
      const now = performance.now();
      const asked = performance.getEntriesByType('resource').find(({ name }) => name.endsWith('/validate'));
      resolve({ server: asked.duration, sinceRequest: now - asked.startTime, sinceEdit: now - editedAt });
    }));
  });
  const status = document.querySelector('.findings-drawer [role="status"]');
  observer.observe(status, { childList: true, characterData: true, subtree: true });
  document.querySelector('[aria-label="${label}"]').click();
})`;

const blocks = Array.from({ length: BLOCKS }, (_each, number) => block(number));
const xml = requestModel('large', ...blocks, flows(`join${BLOCKS - 1} end`));
const browser = await launchChromium();
const address = addressOf(await beginDraft({ xml }));
const page = await openPage(browser, { account: designer, address, faults: [] });
await checks(page).getByText('Ready to publish').waitFor();
await page.locator('.designer-canvas svg').first().focus();
await page.keyboard.press('Control+f');
await page.keyboard.type('Lower20');
await page.locator('.djs-search-result').first().click();
await select(page, 'lower20');
await choose(page, 'Who approves', 'Choose…');
await checks(page).getByText('1 error').waitFor();

const samples: Record<string, number>[] = [];
for (let edit = 0; edit < EDITS; edit++) {
  await page.getByText('Draft saved').waitFor();
  samples.push(await page.evaluate(timedClick(edit % 2 === 0 ? 'Undo' : 'Redo')));
}
await browser.close();

console.log(
  `${BLOCKS * 6 + 2} nodes, ${EDITS} edits, load average ${loadavg()[0]?.toFixed(1) ?? ''}`,
);
for (const name of ['server', 'sinceRequest', 'sinceEdit']) {
  const times = samples.map((each) => Math.round(each[name] ?? 0)).sort((a, b) => a - b);
  const at = (share: number) => times[Math.ceil(share * EDITS) - 1] ?? 0;
  console.log(`${name}: median ${at(0.5)} ms, 95% ${at(0.95)} ms, slowest ${at(1)} ms`);
}
