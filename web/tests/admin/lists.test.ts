/** Lists, from their page to a request that names a supplier. */
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { addField, hasAll, publish, showFormTab, tick } from '../designer/building';
import {
  addressOf,
  beginDraft,
  choose,
  designer,
  panel,
  savedFile,
  select,
  showView,
} from '../designer/drawing';
import { field, submitted } from '../forms/filling';
import {
  browserTest,
  click,
  confirm,
  dialog,
  fitsTheScreen,
  openTask,
  pick,
  row,
  sees,
  seesNo,
} from '../harness/browser';
import { demo, flowsThrough, modelOf, publishLine } from '../harness/models';
import { admin } from '../harness/server';

function chooseFile(page: Page, text: string) {
  const file = { name: 'rows.csv', mimeType: 'text/csv', buffer: Buffer.from(text) };
  return page.locator('input[type=file]').setInputFiles(file);
}

browserTest('a list is made on its page, and filled by hand and from a file', async ({ open }) => {
  const page = await open(designer, '/lists');
  await click(page, 'Add a list');
  await dialog(page).getByLabel('Name', { exact: true }).fill('Vendors');
  await dialog(page).getByLabel('Id', { exact: true }).fill('vendors');
  for (const [heading, type] of [
    ['Unit price', 'Number'],
    ['Buyer', 'Person'],
  ] as const) {
    await click(page, 'Add a column');
    await dialog(page).getByLabel('Heading').last().fill(heading);
    await dialog(page).getByLabel('Type').last().selectOption(type);
  }
  await confirm(page);
  await click(page, 'Add a row');
  await dialog(page).getByLabel('Key').fill('V1');
  await dialog(page).getByLabel('Name').fill('Acme');
  await dialog(page).getByLabel('Unit price').fill('1,200.50');
  await confirm(page);
  await sees(row(page, 'Acme'), '1,200.50');

  await page
    .getByRole('link', { name: 'Import', exact: true })
    .and(page.locator('.button'))
    .click();
  await chooseFile(page, 'Key,Name,Unit price,Buyer\nV2,华为,ten,demo-cfo\n');
  await sees(page, '“ten” is not a number.');
  await chooseFile(page, 'Key,Name,Unit price,Buyer\nV1,Acme,1300,\nV2,华为,10.10,demo-cfo\n');
  await sees(page, 'To add: 1. To change: 1.');
  await click(page, 'Import now');
  await sees(page, 'Imported. Added: 1.');
  for (const address of ['/lists', '/lists/vendors']) {
    const phone = await open(designer, address, { isPhone: true, language: 'zh-CN' });
    await sees(phone, 'Vendors');
    await fitsTheScreen(phone);
  }
});

browserTest('a form offers its rows, and a step asks the person in one', async ({ open }) => {
  const xml = modelOf(
    'vendor-order',
    `<extensionElements><bf:form id="f">{"type": "default", "components": []}</bf:form></extensionElements>
    <startEvent id="start" name="Submit" bf:form="f"/><userTask id="buyer" name="Buyer" bf:approvers="manager"/><endEvent id="end"/>
    ${flowsThrough('start', 'buyer', 'end')}`,
  );
  const page = await open(designer, addressOf(await beginDraft({ xml })));
  await showFormTab(page, 'Fields');
  await addField(page, 'Drop-down', 'Vendor', 'vendor');
  await choose(page, 'Options come from', 'List: Vendors');
  await addField(page, 'Short text', 'Invoice', 'invoice');
  await tick(page, 'No other request or line may have the same value');
  await addField(page, 'Formula', 'Price', 'price');
  await click(panel(page), 'Edit the formula');
  await dialog(page).getByRole('button', { name: 'Vendor › Unit price' }).click();
  await confirm(page);
  await showView(page, 'Diagram');
  await select(page, 'buyer');
  await choose(page, 'Who approves', 'The person named in a list');
  await choose(page, 'Field and column', 'Vendor › Buyer');
  hasAll(await savedFile(page), 'bf:approvers="people"', ', vendor).buyer');
  await publish(page);

  const form = await open(demo.employee, '/start/vendor-order', { isPhone: true });
  await pick(form, 'Vendor', '华为');
  await form.getByLabel('Invoice').fill('INV-1');
  await sees(field(form, 'Price'), '10.1');
  const request = await submitted(form);
  await admin.call('PUT', '/lists/vendors/rows/V2', { name: 'Renamed', unit_price: 99 });
  await sees(field(await openTask({ open }, demo.cfo, request), 'Vendor'), '华为');
  const trail = await open(demo.auditor, `/audit/requests/${request.id}`);
  await trail.getByText('What it read (1)').click();
  await sees(trail, 'List vendors, row V2');
  await seesNo(trail, 'Renamed');
  await sees(trail.locator('.audit-operation ins'), '华为');

  await form.goto('/app/start/vendor-order');
  await pick(form, 'Vendor', 'Acme');
  await form.getByLabel('Invoice').fill('INV-1');
  await click(form, 'Submit');
  await sees(form, 'Another request already has “INV-1” as its “Invoice”.');
});

browserTest('an expense links to its approved trip', async ({ open }) => {
  const steps = { boss: 'flowable:assignee="demo-manager"' };
  await publishLine('journey', { steps });
  await publishLine('journey-costs', {
    steps,
    form: [{ type: 'select', key: 'trip', label: 'Trip', request: 'journey' }],
  });
  const trip = await demo.employee.start('journey', {}, { name: 'Berlin fair' });
  await demo.manager.act('approve', trip);
  const form = await open(demo.employee, '/start/journey-costs');
  await pick(form, 'Trip', 'Berlin');
  const page = await openTask({ open }, demo.manager, await submitted(form));
  await page.getByRole('link', { name: 'Berlin fair' }).click();
  await page.waitForURL(`**/requests/${trip.id}`);
});

browserTest('grants come from a file', async ({ open }) => {
  await admin.call('PUT', '/ledgers/days-off', { name: '年假' });
  const page = await open(admin, '/admin/ledgers/days-off/import', { language: 'zh-CN' });
  await chooseFile(page, '账户,天数,备注\ndemo-employee,10.5,2027\nP-1,2,\n');
  await sees(page, '将新增 2 条记录，合计 12.5。', '新账户');
  await click(page, '确认导入');
  await sees(page, '导入完成');
  const account = await admin.call<{ available: number }>(
    'GET',
    '/ledgers/days-off/accounts/demo-employee',
  );
  assert.equal(account.available, 10.5);
});
