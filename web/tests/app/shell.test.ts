import assert from 'node:assert/strict';
import { test } from 'node:test';
import { browserTest, click, sees } from '../harness/browser';
import { becomes } from '../harness/patience';
import { addUser, PASSWORD, SERVER_URL } from '../harness/server';

const reader = await addUser('reader', { name: 'Plain Reader' });

test('pages come with a strict policy, gzipped only for those who accept it', async () => {
  const get = (encoding: string) =>
    fetch(`${SERVER_URL}/app/tasks/1`, { headers: { 'Accept-Encoding': encoding } });
  const [packed, plain, declined] = await Promise.all([
    get('br, gzip'),
    get('identity'),
    get('gzip;q=0'),
  ]);

  assert.equal(packed.headers.get('Content-Encoding'), 'gzip');
  assert.equal(plain.headers.get('Content-Encoding'), null);
  assert.equal(declined.headers.get('Content-Encoding'), null);
  assert.equal(await packed.text(), await plain.text());
  const policy = plain.headers.get('Content-Security-Policy') ?? '';
  assert.match(policy, /default-src 'none'; script-src 'self';/);
  assert.doesNotMatch(policy, /unsafe|\*|https?:/);
  assert.equal((await fetch(`${SERVER_URL}/assets/nothing.js`)).status, 404);
});

browserTest('the account menu leads to the licences of the libraries', async ({ open }) => {
  const page = await open(reader, '/started');
  await page.getByRole('button', { name: 'Plain Reader' }).click();
  const [tab] = await Promise.all([
    page.waitForEvent('popup'),
    page.getByRole('menuitem', { name: 'Third-party licences' }).click(),
  ]);
  await tab.waitForURL('**/licences.txt');

  const text = await (await fetch(tab.url())).text();
  assert.match(text, /^preact [\d.]+\n=+\n\nThe MIT License.*\s+Copyright .* Jason Miller/m);
  assert.match(text, /^bpmn-js [\d.]+\n=+\n\nCopyright .* Camunda/m);
  assert.match(text, /^bpmn-auto-layout [\d.]+\n=+\n\nCopyright .*\s+Permission is hereby/m);
  assert.match(text, /SIL OPEN FONT LICENSE/);
  assert.doesNotMatch(text, /^eslint /m);
});

browserTest('signing in by keyboard leads to the page that was asked for', async ({ open }) => {
  const page = await open(undefined, '/started');
  await page.getByLabel('User name').fill('reader');
  await page.getByLabel('Password').fill('not the password');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').waitFor();

  await page.getByLabel('Password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Started by me' }).waitFor();
  assert.equal(await page.evaluate('document.cookie'), '', 'The cookie is HttpOnly.');

  await click(page, 'Plain Reader');
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await sees(page, 'Sign in to Backflow');
});

browserTest(
  'the chosen language lasts, and a page for admins says why it is closed',
  async ({ open }) => {
    const page = await open(reader, '/admin/users');
    await sees(page, 'This page needs a role that you do not have');
    await click(page, '中文');
    await page.reload();
    await sees(page, '您没有访问此页面的权限');
    await becomes(() => page.getByRole('link', { name: '用户', exact: true }).count(), 0);
  },
);
