/** A purchase with its suppliers, budget, matrix and number: built by clicking, and run to its voiding. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import type { Page } from 'playwright-core';
import { finish, submitted } from '../forms/filling';
import {
  browserTest,
  card,
  chooseFromMore,
  click,
  confirm,
  dialog,
  openTask,
  pick,
  row,
  sees,
} from '../harness/browser';
import { demo } from '../harness/models';
import { admin, fetchInstance } from '../harness/server';
import { addField, createProcess, publish, tick } from './building';
import { append, choose, designer, openSection, panel, select, showView, type } from './drawing';

const MATRIX = `Amount\tApprovers
< 10,000\tDemo Director 总监
≥ 10,000\tDemo CFO 财务总监`;

const SUPPLIERS = 'Key,Name\nV1,示例文具\nV2,Example Printers\n';

async function addSuppliers(page: Page) {
  await click(page, 'Add a list');
  await dialog(page).getByLabel('Name', { exact: true }).fill('Sellers');
  await dialog(page).getByLabel('Id', { exact: true }).fill('sellers');
  await confirm(page);
  await page
    .getByRole('link', { name: 'Import', exact: true })
    .and(page.locator('.button'))
    .first()
    .click();
  const file = { name: 'sellers.csv', mimeType: 'text/csv', buffer: Buffer.from(SUPPLIERS) };
  await page.locator('input[type=file]').setInputFiles(file);
  await click(page, 'Import now');
  await sees(page, 'Imported. Added: 2.');
}

async function addBudget(page: Page) {
  await click(page, 'Add a ledger');
  await dialog(page).getByLabel('Name').fill('Office budget');
  await dialog(page).getByLabel('Id').fill('office');
  await confirm(page);
  await page.getByRole('link', { name: 'Office budget' }).click();
  await click(page, 'Grant');
  await dialog(page).getByLabel('Whose').selectOption('A department');
  await pick(dialog(page), 'Account', 'Sales');
  await dialog(page).getByLabel('Amount').fill('20,000');
  await confirm(page);
  await sees(row(page, 'Sales'), '20,000');
}

async function buildProcess(page: Page) {
  await createProcess(page, 'Buying', 'A simple approval');
  await openSection(page, 'Title and number');
  await type(page, 'Serial number', 'PO-{0000}');
  await showView(page, 'Form');
  await addField(page, 'Drop-down', 'Supplier', 'supplier');
  await choose(page, 'Options come from', 'List: Sellers');
  await addField(page, 'Money', 'Amount', 'amount');
  await choose(page, 'Required', 'Yes');
  await addField(page, 'Files', 'Quotation');

  await showView(page, 'Tables');
  await click(page, 'Paste from a spreadsheet');
  await dialog(page).getByLabel('Cells').fill(MATRIX);
  await confirm(page);
  await showView(page, 'Diagram');
  await page.locator('.designer-canvas').click({ position: { x: 300, y: 20 } });
  await openSection(page, 'Balances and budgets');
  await click(panel(page), 'Draw from a ledger');
  await choose(page, 'Ledger', 'Office budget');
  await choose(page, 'Whose account', 'The applicant’s department’s');
  await choose(page, 'How much', 'Amount');
  await select(page, await append(page, 'Approval_1', 'approval', 'By the matrix'));
  await choose(page, 'Who approves', 'A decision table');
  await choose(page, 'Table', 'Approval matrix');
  await tick(page, 'The initiator');
  await publish(page);
}

async function budget() {
  const { reserved, spent } = await admin.call<{ reserved: number; spent: number }>(
    'GET',
    '/ledgers/office/accounts/demo-sales',
  );
  return { reserved, spent };
}

browserTest('a purchase is built, rejected, approved, exported and voided', async (visits) => {
  const { open } = visits;
  await addSuppliers(await open(designer, '/lists'));
  const settings = await open(admin, '/admin/ledgers');
  await addBudget(settings);
  await buildProcess(await open(designer, '/designer'));
  await settings.goto('/app/admin/processes');
  await click(row(settings, 'Buying'), 'Access');
  await pick(card(settings, 'Readers'), 'People', 'Demo Accountant');
  await confirm(settings);

  const page = await open(demo.employee, '/start/buying');
  await page.getByLabel('Reason').fill('=1+1 打印纸');
  await pick(page, 'Supplier', '示例文具');
  await page.getByLabel('Amount').fill('12000');
  const quotation = { name: 'quotation.txt', mimeType: 'text/plain', buffer: Buffer.from('12000') };
  await page.locator('.form-field input[type=file]').setInputFiles(quotation);
  await sees(page, /Office budget.*20,000 available/, 'Demo CFO', 'quotation.txt');
  const request = await submitted(page);
  await sees(page, 'PO-0001');
  await demo.manager.act('approve', request);

  const cfo = await openTask(visits, demo.cfo, request);
  await sees(cfo, '示例文具');
  await click(cfo, 'Reject');
  await dialog(cfo).getByRole('radio', { name: 'Submit' }).check();
  await dialog(cfo).getByLabel('Reason').fill('Buy less.');
  await confirm(cfo);
  assert.deepEqual(await budget(), { reserved: 12000, spent: 0 });
  const returned = await openTask(visits, demo.employee, request);
  await returned.getByLabel('Amount').fill('8000.50');
  await finish(returned, 'Resubmit');
  await demo.manager.act('approve', request);
  await finish(await openTask(visits, demo.director, request));
  assert.deepEqual(await budget(), { reserved: 0, spent: 8000.5 });

  const records = await open(demo.accountant, '/records/buying');
  await sees(card(records, 'Totals'), '8,000.50');
  const download = records.waitForEvent('download');
  await records.getByRole('link', { name: 'Export to Excel' }).click();
  const sheet = execFileSync('unzip', [
    '-p',
    await (await download).path(),
    'xl/worksheets/sheet1.xml',
  ]).toString();
  for (const cell of ['>PO-0001</t>', '>=1+1 打印纸</t>', '>示例文具</t>', '<v>8000.5</v>'])
    assert.ok(sheet.includes(cell), `${cell} is not in ${sheet}`);

  await page.goto(`/app/requests/${request.id}/change`);
  await sees(page, 'quotation.txt', /Office budget.*20,000 available/);
  await page.goto(`/app/requests/${request.id}`);
  await chooseFromMore(page, 'Ask to void');
  await dialog(page).getByLabel('Reason').fill('The supplier has closed.');
  await confirm(page);
  const { amendment } = await fetchInstance(request);
  assert.ok(amendment);
  await demo.manager.act('approve', amendment);
  await finish(await openTask(visits, demo.director, amendment));
  await page.reload();
  await sees(page, 'This request is void');
  assert.deepEqual(await budget(), { reserved: 0, spent: 0 });
  await records.reload();
  await sees(row(records, 'PO-0001'), 'Void');
  await sees(card(records, 'Totals'), /^0$/);
});
