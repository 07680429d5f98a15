/** The manual as the server gives it, and the pages' links to it. This server has no demo. */
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import type { Locator } from 'playwright-core';
import { browserTest, card, click, fitsTheScreen, sees } from '../harness/browser';
import { admin, SERVER_URL } from '../harness/server';
import { followDesignersGuide, followTutorial } from './tutorial';

const DOCS = new URL('../../../docs/', import.meta.url);
const PAGES = readdirSync(DOCS).filter((name) => name.endsWith('.md'));
const IN_BOTH_LANGUAGES = ['tutorial', 'guide-approvers', 'guide-designers', 'guide-admins'];

const allOf = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, found = '']) => found);

async function fetchText(path: string): Promise<string> {
  const response = await fetch(SERVER_URL + path);
  assert.equal(response.status, 200, path);
  return response.text();
}

test('every link and picture of the manual is on the server, for anybody', async () => {
  const texts = new Map([['/manual', await fetchText('/manual')]]);
  const broken: string[] = [];
  for (const [from, html] of texts) {
    if (!from.startsWith('/manual') || !html.startsWith('<!doctype')) continue;
    assert.doesNotMatch(html, /<img src="(?!\/manual\/)/, `${from} has a picture from elsewhere.`);
    for (const link of allOf(html, /<(?:a|img|link)[^>]* (?:href|src)="([/#][^"]*)"/g)) {
      const [, path = from, anchor] = /^([^#]+)?#?(.*)/.exec(decodeURI(link)) ?? [];
      if (!texts.has(path)) texts.set(path, await fetchText(path));
      if (anchor && !texts.get(path)?.includes(` id="${anchor}"`)) broken.push(`${from}: ${link}`);
    }
  }
  assert.deepEqual(broken, []);
  const unlisted = PAGES.filter((name) => !texts.has(`/manual/${name.slice(0, -'.md'.length)}`));
  assert.deepEqual(unlisted, [], 'No link leads to these.');
  assert.equal((await fetch(`${SERVER_URL}/manual/nothing`)).status, 404);
});

// The server shows a link to a file that it lacks as plain text, which would hide a misspelt one.
test('every file that the manual links to is in the repository', () => {
  for (const name of [...PAGES, '../README.md', '../README.zh.md', '../CHANGELOG.md']) {
    const page = new URL(name, DOCS);
    const links = allOf(readFileSync(page, 'utf8'), /\]\(([\w./-]+)[#)]/g);
    assert.deepEqual(
      links.filter((link) => !existsSync(new URL(link, page))),
      [],
      name,
    );
  }
});

test('what the tutorial and the guides set in bold, the pages say word for word', async () => {
  const folder = new URL('../../src/', import.meta.url);
  const source = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => readFileSync(new URL(file, folder), 'utf8'))
    .join('');
  for (const name of IN_BOTH_LANGUAGES.flatMap((each) => [each, `${each}.zh`])) {
    const html = await fetchText(`/manual/${name}`);
    const words = allOf(html, /<strong>(.*?)<\/strong>/gs).map((word) => word.replace('\n', ' '));
    assert(words.length > 20 && !html.includes('**'), name);
    const unknown = words.filter((word) => !source.includes(`'${word}'`));
    assert.deepEqual(unknown, [], name);
  }
});

async function opens(link: Locator, title: string) {
  const [tab] = await Promise.all([link.page().context().waitForEvent('page'), link.click()]);
  await tab.getByRole('heading', { name: title, level: 1 }).waitFor();
  return tab;
}

browserTest('Help opens the guide to the page, in the reader’s language', async ({ open }) => {
  const phone = await open(undefined, '/', { language: 'zh-CN', isPhone: true });
  const manual = await opens(phone.getByRole('link', { name: '帮助' }), '手册');
  await manual.getByRole('link', { name: '入门教程' }).click();
  await manual.waitForURL('**/tutorial.zh');
  assert(await manual.evaluate('[...document.images].every((each) => each.naturalWidth > 0)'));
  await fitsTheScreen(manual);

  const page = await open(admin, '/started');
  const link = (name: string) => page.getByRole('link', { name, exact: true });
  await opens(link('Help'), 'Guide for applicants and approvers');
  await page.goto('/app/admin/start');
  await opens(link('Help'), 'Guide for admins and auditors');
  await opens(link('Tutorial'), 'Tutorial');
  await link('Processes').click();
  await click(page, '中文');
  await opens(link('帮助'), '流程设计者指南');
});

browserTest('the tutorial and the designers’ guide can be followed', async ({ open }) => {
  const page = await open(undefined, '/', { language: 'zh-CN' });
  const reader = {
    page,
    say: (_english: string, chinese: string) => chinese,
    look: () => Promise.resolve(),
  };
  await followTutorial(reader);
  await sees(card(page, '合计').locator('dl'), /^1$/, '请假天数', /^4$/);
  assert.match(await admin.text('/ledgers/annual-leave/accounts/zhangsan'), /"available":\s*6\b/);
  await followDesignersGuide(reader);
});
