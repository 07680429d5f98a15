/** Moving in, on a server that has no demo. The tests build on each other. */
import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import type { Calendar, User } from '../../src/lib/api/types';
import { finish, submitted } from '../forms/filling';
import {
  browserTest,
  card,
  click,
  confirm,
  dialog,
  fitsTheScreen,
  pick,
  row,
  sees,
  seesNo,
} from '../harness/browser';
import { eventually } from '../harness/patience';
import { addUser, admin, fetchInstance, PASSWORD } from '../harness/server';

const PEOPLE = `Id,Name,Department,Manager
zhao,Zhao Min,Plant,
qian,Qian Wei,Office,zhao
sun,Sun Li,Plant,zhao
`;

async function signIn(page: Page, user: string, password = PASSWORD) {
  await page.getByLabel('User name').fill(user);
  await page.getByLabel('Password').fill(password);
  await click(page, 'Sign in');
}

async function choosePassword(page: Page, password: string) {
  const inputs = page.locator('input[type="password"]');
  await inputs.first().fill(password);
  await inputs.last().fill(password);
  await inputs.last().press('Enter');
}

/** RFC 6238, apart from the server's library. */
function codeOf(secret: string, stepsAhead: number): string {
  const bits = secret.replace(/./g, (letter) =>
    'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'),
  );
  const key = Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2)));
  const step = Buffer.alloc(8);
  step.writeUInt32BE(Math.floor(Date.now() / 30_000) + stepsAhead, 4);
  const hash = createHmac('sha1', key).update(step).digest();
  const number = hash.readUInt32BE(hash.readUInt8(19) & 15) & 0x7fffffff;
  return String(number % 1_000_000).padStart(6, '0');
}

browserTest('from a spreadsheet to a new person’s first approved request', async ({ open }) => {
  const page = await open(undefined, '/');
  await signIn(page, 'admin');
  await click(card(page, '1. Time zone'), 'Save');
  await sees(card(page, '1. Time zone'), 'Done');
  assert.equal((await admin.call<Calendar>('GET', '/calendar')).timeZone, 'Asia/Shanghai');

  await page.getByRole('link', { name: 'Import a spreadsheet' }).click();
  await page.getByLabel('Add the departments that do not exist yet').check();
  const file = { name: 'people.csv', mimeType: 'text/csv', buffer: Buffer.from(PEOPLE) };
  await page.locator('input[type="file"]').setInputFiles(file);
  await click(page, 'Import now');
  await sees(page, 'Imported.');
  await page.getByRole('link', { name: 'Users', exact: true }).click();
  await sees(row(page, 'Sun Li'), 'Cannot sign in yet');
  await seesNo(row(page, 'Auditor'), 'Cannot sign in yet');

  await page.getByRole('link', { name: 'Get started' }).click();
  await click(page, 'Send links');
  await confirm(page);
  await sees(page, '3 people cannot be reached by mail or chat.');
  await click(page, 'Export links');
  const saved = page.waitForEvent('download');
  await confirm(page);
  const sheet = await readFile(await (await saved).path(), 'utf8');
  const linkOf = (id: string) =>
    new RegExp(`^"?${id}\\b.*/app(/password#[\\w-]+)`, 'm').exec(sheet)?.[1] ?? assert.fail(sheet);
  await sees(card(page, '3. Accounts'), 'Done');

  await page.getByRole('link', { name: 'Choose a template' }).click();
  await page.getByRole('button', { name: /^Leave/ }).click();
  await pick(dialog(page), 'HR', 'Qian Wei');
  await pick(dialog(page), 'General manager', 'Zhao Min');
  await confirm(page);

  const phone = await open(undefined, linkOf('sun'), { isPhone: true });
  await sees(phone, 'Welcome, Sun Li');
  await choosePassword(phone, '12345678');
  await sees(phone, 'This password is too common');
  await fitsTheScreen(phone);
  await choosePassword(phone, 'pear tram lantern');
  await phone.getByRole('link', { name: 'New request' }).click();
  await phone.getByRole('link', { name: /^Leave/ }).click();
  await phone.getByLabel('Kind of leave').selectOption('Unpaid leave');
  await phone.getByLabel('First day').fill('2031-03-03');
  await phone.getByLabel('Last day').fill('2031-03-04');
  await phone.getByLabel('Reason').fill('Moving house');
  const request = await submitted(phone);

  const manager = await open(undefined, linkOf('zhao'));
  await choosePassword(manager, 'quiet river stamp');
  await manager.getByRole('link', { name: /Sun Li: Unpaid leave/ }).click();
  await finish(manager);
  assert.equal((await fetchInstance(request)).status, 'completed');

  const again = await open(undefined, linkOf('sun'));
  await sees(again, 'This link has been used');
  await again.getByRole('link', { name: 'Back to sign-in' }).click();
  await click(again, 'Forgot password');
  await again.getByLabel('User name or e-mail address').fill('sun');
  await click(again, 'Send me a link');
  await sees(again, 'If that account can be reached');
});

browserTest('a language is remembered with the account', async ({ open }) => {
  const page = await open(undefined, '/', { language: 'zh-CN' });
  await addUser('wu');
  await page.getByLabel('用户名').fill('wu');
  await page.getByLabel('密码').fill(PASSWORD);
  await click(page, '登录');
  const isSaved = (language: string) =>
    eventually(async () => (await admin.call<User>('GET', '/users/wu')).language === language);
  await isSaved('zh-CN');

  const elsewhere = await open(undefined, '/');
  await signIn(elsewhere, 'wu');
  await click(elsewhere, 'English');
  await isSaved('en');
});

browserTest('a second factor is set up, asked for, and required of admins', async ({ open }) => {
  const page = await open(await addUser('zhou', { roles: ['admin'] }), '/account');
  await click(page, 'Turn on');
  const secret = await dialog(page).locator('code').innerText();
  await dialog(page).getByLabel('Code from the app').fill(codeOf(secret, 0));
  await confirm(page);
  await sees(card(page, 'Two-step verification'), /^On$/);

  const later = await open(undefined, '/admin/accounts');
  await signIn(later, 'zhou');
  await later.getByLabel('Code from the app').fill(codeOf(secret, 9));
  await click(later, 'Confirm');
  await sees(later, 'The code is wrong');
  await later.getByLabel('Code from the app').fill(codeOf(secret, 1));
  await click(later, 'Confirm');
  await click(later, 'More for Qian Wei');
  await later.getByRole('menuitem', { name: 'Show a link' }).click();
  await sees(dialog(later), '/app/password#');
  await click(dialog(later), 'Close');
  await later.getByLabel('Require two-step verification of admins').click();
  await later.locator('input:checked').waitFor();

  const other = await open(admin, '/admin/accounts', { language: 'zh-CN', isPhone: true });
  const own = await other.locator('code').innerText();
  await fitsTheScreen(other);
  await other.getByLabel('验证码', { exact: true }).fill(codeOf(own, 0));
  await click(other, '确定');
  await click(other, 'zhou的更多操作');
  await other.getByRole('menuitem', { name: '解除两步验证' }).click();
  await confirm(other);
  await fitsTheScreen(other);
  await later.reload();
  await sees(later, 'Sign in to Backflow');
});
