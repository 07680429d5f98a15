import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import {
  browserTest,
  button,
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
import { demo, startExpense } from '../harness/models';
import { becomes } from '../harness/patience';
import { addUser, admin, PASSWORD, SERVER_URL } from '../harness/server';

async function chooseFile(page: Page, content: string | Buffer) {
  const file = { name: 'people.csv', mimeType: 'text/csv', buffer: Buffer.from(content) };
  await page.locator('input[type="file"]').setInputFiles(file);
}

async function statusWith(token: string): Promise<number> {
  const headers = { Authorization: `Bearer ${token}` };
  return (await fetch(`${SERVER_URL}/api/v1/me`, { headers })).status;
}

async function userIds(text: string): Promise<string[]> {
  const { items } = await admin.call<{ items: { id: string }[] }>('GET', `/users?q=${text}`);
  return items.map(({ id }) => id);
}

browserTest('departments are added, moved and deleted in their tree', async ({ open }) => {
  const page = await open(admin, '/admin/departments?id=demo-finance');
  await sees(page.getByRole('list', { name: 'Members' }), 'Demo Accountant', 'Demo CFO');
  await click(page, 'Delete');
  await dialog(page).locator('button[type="submit"]').click();
  await sees(dialog(page), 'still has people or departments in it');
  await click(dialog(page), 'Cancel');

  await click(page, 'Add a department below');
  await dialog(page).getByLabel('Name').fill('Tax/Customs');
  await pick(dialog(page), 'Head', 'Demo Accountant');
  await confirm(page);
  await sees(card(page, 'Tax/Customs'), 'Demo Accountant', 'Nobody is in this department');
  const saved = await admin.call<{ parent: string }>('GET', '/departments/Tax%2FCustoms');
  assert.equal(saved.parent, 'demo-finance');

  const tree = page.getByRole('list', { name: 'Departments' });
  await tree.getByRole('button', { name: /^Fold .*Finance/ }).click();
  await seesNo(tree, 'Tax/Customs');
  await page.getByRole('searchbox').fill('customs');
  await sees(tree, 'Tax/Customs');

  await click(page, 'Edit');
  await dialog(page)
    .getByRole('button', { name: /^Remove .*Finance/ })
    .click();
  await pick(dialog(page), 'Part of', 'Legal');
  await confirm(page);
  const moved = await admin.call<{ parent: string }>('GET', '/departments/Tax%2FCustoms');
  assert.equal(moved.parent, 'demo-legal');

  await click(page, 'Delete');
  await confirm(page);
  await seesNo(page, 'Tax/Customs');
});

browserTest('an import names each wrong row, and waits to be confirmed', async ({ open }) => {
  const page = await open(admin, '/admin/import');
  const head = 'Staff list\r\nId;Name;Manager;Department;Shoe size\r\n';
  await chooseFile(page, `${head}csv-a;A;csv-b;Lab;40\r\ncsv-b;B;csv-a;;41\r\n`);
  await sees(page, '2 errors', 'are left out: Shoe size');
  await sees(row(page, 'Lab'), /^Row 3$/, /^Department$/);
  await sees(row(page, 'csv-a'), /^Row 4$/, /^Manager$/);
  await becomes(() => button(page, 'Import now').count(), 0);

  await page.getByLabel('Add the departments that do not exist yet').check();
  await sees(page, '1 error.');
  await chooseFile(page, `${head}csv-a;<b>A</b>;csv-b;Lab;40\r\ncsv-b;B;;;41\r\n`);
  await sees(page, 'To add: 3.', '<b>A</b>');
  await sees(row(page, '<b>A</b>'), 'User to be added', /^B$/);
  assert.deepEqual(await userIds('csv-'), []);
  await click(page, 'Import now');
  await sees(page, 'Imported. Added: 3.');
  assert.deepEqual(await userIds('csv-'), ['csv-a', 'csv-b']);
});

browserTest('the Chinese template, and a file from Chinese Excel', async ({ open }) => {
  const page = await open(admin, '/admin/import', { language: 'zh-CN' });
  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: '下载模板' }).click();
  const template = await readFile(await (await downloading).path(), 'utf8');
  await chooseFile(page, `${template}gbk-a,张三,,,,,,,,,,审计员,在职\r\n`);
  await sees(page, '将新增 1 条', '张三', '审计员');
  await seesNo(page, '无法识别');

  // 账号,姓名 and gbk-b,李四
  await chooseFile(page, Buffer.from('d5cbbac52cd0d5c3fb0d0a67626b2d622cc0eecbc4', 'hex'));
  await sees(page, '该文件不是 UTF-8 编码');
  await page.getByLabel('文件格式').selectOption('GB18030');
  await sees(page, '李四');
  await click(page, '确认导入');
  await sees(page, '导入完成');
  assert.deepEqual(await userIds('gbk-'), ['gbk-b']);
});

browserTest('my substitute gets my new tasks while I am away', async ({ open }) => {
  const page = await open(demo.manager, '/', { isPhone: true });
  await page.goto('/app/account');
  await click(page, 'Name a substitute');
  await pick(dialog(page), 'Substitute', 'Demo Lawyer');
  await dialog(page).getByLabel('First day').fill('2099-02-01');
  await dialog(page).getByLabel('Last day').fill('2099-02-03');
  await confirm(page);
  await sees(card(page, 'Out of office'), 'Demo Lawyer', 'Planned', 'Feb 3, 2099');
  await fitsTheScreen(page);
  const saved = await demo.manager.call<Record<string, string>>('GET', '/me');
  assert.equal(Date.parse(saved.awayFrom ?? ''), Date.parse('2099-02-01T00:00+08:00'));
  assert.equal(Date.parse(saved.awayUntil ?? ''), Date.parse('2099-02-04T00:00+08:00'));
  assert.equal((await startExpense('Too early')).tasks[0]?.assignee, 'demo-manager');

  await click(page, 'Edit');
  await dialog(page).getByLabel('First day').fill('');
  await confirm(page);
  await sees(page, 'In force');
  assert.equal((await startExpense('While away')).tasks[0]?.assignee, 'demo-lawyer');
  const applicant = await open(demo.employee, '/start/claim');
  await sees(card(applicant, 'Expected route'), /Demo Lawyer.* acts for Demo Manager/);

  const overview = await open(admin, '/admin/substitutes');
  await sees(row(overview, 'Demo Manager'), 'Demo Lawyer', 'In force');
  await click(row(overview, 'Demo Manager'), 'End it');
  await sees(overview, 'Nobody has a substitute');
  assert.equal((await startExpense('Back again')).tasks[0]?.assignee, 'demo-manager');

  await click(overview, 'Name a substitute');
  await pick(dialog(overview), 'Who is away', 'Demo HR');
  await pick(dialog(overview), 'Substitute', 'Demo CEO');
  await confirm(overview);
  await sees(row(overview, 'Demo HR'), 'Demo CEO', 'Until it is ended');
});

browserTest('I change my password', async ({ open }) => {
  const page = await open(await addUser('forgetful'), '/account');
  await click(page, 'Change my password');
  await dialog(page).getByLabel('Current password').fill(PASSWORD);
  await dialog(page).getByLabel('New password', { exact: true }).fill('a new one');
  await dialog(page).getByLabel('New password again').fill('a new 1');
  await click(dialog(page), 'Confirm');
  await sees(dialog(page), 'The two new passwords differ.');
  await dialog(page).getByLabel('New password again').fill('a new one');
  await confirm(page);
  await admin.call('POST', '/login', { user: 'forgetful', password: 'a new one' });
});

browserTest('a token is shown once, works until revoked, and is on record', async ({ open }) => {
  const page = await open(admin, '/admin/service-accounts');
  await click(page, 'Add a service account');
  await dialog(page).getByLabel('Name').fill('Purchasing');
  await dialog(page).getByLabel('Id', { exact: true }).fill('purchasing');
  await confirm(page);
  await click(card(page, 'Purchasing'), 'Issue a token');
  await dialog(page).getByLabel('What it is for').fill('Orders');
  await dialog(page).locator('button[type="submit"]').click();
  const token = await dialog(page)
    .getByText(/^bflw_/)
    .innerText();
  assert.equal(await statusWith(token), 200);
  await click(dialog(page), 'Close');
  await seesNo(page, token);
  await click(row(page, 'Orders'), 'Revoke');
  await confirm(page);
  await sees(card(page, 'Purchasing'), 'It has no token yet.');
  assert.equal(await statusWith(token), 401);

  const record = await open(demo.auditor, '/audit/changes');
  await sees(row(record, 'User added').first(), 'purchasing', 'Service account');
  await record.getByLabel('Kind').selectOption('group');
  await sees(record, /Committee.* \(demo-committee\)/);
  await record.getByLabel('Kind').selectOption('token');
  await seesNo(record, 'User added');
  await sees(record, 'API token issued', 'API token revoked', 'Orders');
  await record.getByLabel('Until').fill('2001-01-01');
  await sees(record, 'Nothing matches');
});

browserTest('a new tenant signs in at its own address, until it is disabled', async ({ open }) => {
  const page = await open(admin, '/admin/tenants');
  await click(page, 'Add a tenant');
  await dialog(page).getByLabel('Name').fill('North branch');
  await dialog(page).getByLabel('Id', { exact: true }).fill('north');
  await dialog(page).getByLabel('Password of its user').fill(PASSWORD);
  await confirm(page);
  await click(row(page, 'North branch'), 'Edit');
  const address = await dialog(page).getByText('?tenant=north').innerText();

  const theirs = await open(undefined, '/');
  await theirs.goto(address);
  await theirs.getByLabel('User name').fill('admin');
  await theirs.getByLabel('Password').fill(PASSWORD);
  await click(theirs, 'Sign in');
  await theirs.getByRole('heading', { name: 'Get started' }).waitFor();
  await theirs.getByRole('link', { name: 'Departments' }).click();
  await sees(theirs, 'There are no departments yet');
  await becomes(() => theirs.getByRole('link', { name: 'Tenants' }).count(), 0);

  await dialog(page).getByLabel('Disabled').check();
  await confirm(page);
  await theirs.reload();
  await sees(theirs, 'Sign in to Backflow');
});

browserTest(
  'behind a sign-on proxy there is no password, and a stranger is told why',
  async ({ open }) => {
    const page = await open(undefined, '/account');
    await page.setExtraHTTPHeaders({ 'X-Forwarded-User': 'demo-hr' });
    await page.reload();
    await sees(card(page, 'Profile'), 'demo-hr');
    await page.locator('.account-button').click();
    await becomes(
      () => page.getByRole('menuitem').allInnerTexts(),
      ['My account', 'Third-party licences'],
    );

    await page.setExtraHTTPHeaders({ 'X-Forwarded-User': 'visitor@example.com' });
    await page.reload();
    await sees(page, 'You are signed in as “visitor@example.com”, who has no account');
  },
);
