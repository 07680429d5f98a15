/** A budget, from its ledger and its draw to the voucher, a change and a voiding. */
import assert from 'node:assert/strict';
import { publish } from '../designer/building';
import { addressOf, beginDraft, designer, openSection, panel } from '../designer/drawing';
import {
  browserTest,
  chooseFromMore,
  click,
  confirm,
  dialog,
  fitsTheScreen,
  openTask,
  pick,
  row,
  sees,
} from '../harness/browser';
import { demo, publishLine } from '../harness/models';
import { admin, fetchInstance } from '../harness/server';

const money = { type: 'number', decimalDigits: 2, properties: { kind: 'money' } };
await publishLine('travel', {
  steps: { manager: 'flowable:assignee="demo-manager" bf:form="form" bf:writes="none"' },
  form: [
    { type: 'textfield', key: 'purpose', label: 'Purpose' },
    { ...money, key: 'cost', label: 'Cost', properties: { kind: 'money', capitals: 'true' } },
    {
      type: 'dynamiclist',
      path: 'legs',
      label: 'Legs',
      components: [
        { type: 'textfield', key: 'to', label: 'To' },
        { ...money, key: 'fare', label: 'Fare' },
      ],
    },
  ],
});

const account = () => admin.call<{ spent: number }>('GET', '/ledgers/trips/accounts/demo-employee');
const idIn = (url: string) => ({ id: url.split('/').at(-1) ?? '' });

async function approvedTrip() {
  const legs = [{ to: 'Suzhou', fare: 39.5 }];
  const variables = { purpose: 'Trade fair', cost: 1005.3, legs };
  const trip = await demo.employee.start('travel', variables, { businessKey: 'CL-0007' });
  return demo.manager.act('approve', trip, { comment: 'Take the train' });
}

browserTest('a budget is granted, drawn from, and shown while typing', async ({ open }) => {
  const ledgers = await open(admin, '/admin/ledgers');
  await click(ledgers, 'Add a ledger');
  await dialog(ledgers).getByLabel('Name').fill('Travel budget');
  await dialog(ledgers).getByLabel('Id').fill('trips');
  await confirm(ledgers);
  await ledgers.getByRole('link', { name: 'Travel budget' }).click();
  await click(ledgers, 'Grant');
  await pick(dialog(ledgers), 'Account', 'Demo Employee');
  await dialog(ledgers).getByLabel('Amount').fill('5,000');
  await confirm(ledgers);
  await sees(row(ledgers, 'Demo Employee'), '5,000');

  const editor = await open(designer, addressOf(await beginDraft({ key: 'travel' })));
  await openSection(editor, 'Balances and budgets');
  await click(panel(editor), 'Draw from a ledger');
  await panel(editor).getByRole('combobox', { name: 'Ledger' }).selectOption('Travel budget');
  await publish(editor);

  const form = await open(demo.employee, '/start/travel', { isPhone: true });
  await sees(form, 'Travel budget: 5,000 available');
  await form.getByLabel('Cost').fill('5000.01');
  await sees(form, 'This request needs 5,000.01, which is more.');
  await fitsTheScreen(form);
  await form.getByLabel('Cost').fill('200');
  await click(form, 'Submit');
  await form.waitForURL(/requests/);

  await ledgers.reload();
  await sees(row(ledgers, 'Demo Employee'), '4,800');
  await click(ledgers, 'Entries');
  await sees(dialog(ledgers), '+200', '+5,000');
});

browserTest('a completed request is changed, and the change is voided', async (visits) => {
  const trip = await approvedTrip();
  const page = await visits.open(demo.employee, `/requests/${trip.id}`);
  await chooseFromMore(page, 'Ask to change');
  await sees(page, 'Travel budget: 4,800 available');
  await page.getByLabel('Cost').fill('1200');
  await click(page, 'Submit');
  await dialog(page).getByLabel('Reason').fill('One more night');
  await confirm(page);
  await sees(page, 'This is a change to an earlier request', 'Suzhou');
  const change = await demo.manager.act('approve', idIn(page.url()));
  assert.equal((await account()).spent, 1200);

  await page.reload();
  await chooseFromMore(page, 'Ask to void');
  await dialog(page).getByLabel('Reason').fill('The fair is off');
  await confirm(page);
  await sees(page, 'A request to void this one is in review');
  const task = await openTask(
    visits,
    demo.manager,
    (await fetchInstance(change)).amendment ?? trip,
  );
  await sees(task, 'The fair is off', 'Open the original');
  await click(task, 'Approve');
  await confirm(task);

  await page.reload();
  await sees(page, 'This request is void', 'Agreed, so this request is void');
  assert.equal((await account()).spent, 0);
});

browserTest('the voucher has what accounts need, on one sheet of A5', async ({ open }) => {
  const { id } = await approvedTrip();
  const page = await open(demo.employee, `/requests/${id}`, { language: 'zh-CN' });
  await chooseFromMore(page, '打印审批单', '更多');
  const voucher = page.locator('.voucher');
  await sees(voucher, 'CL-0007', '部门', 'Suzhou', '壹仟零伍元叁角');
  await sees(row(page, 'Take the train'), 'Demo Manager', '已同意', /\d{4}年\d+月\d+日/);
  await page.getByLabel('纸张').selectOption('a5');
  await page.locator('.voucher[data-paper="a5"]').waitFor();
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString('latin1');
  const sheets = [...pdf.matchAll(/\/MediaBox \[0 0 ([\d.]+) ([\d.]+)/g)];
  const inMillimetres = (points?: string) => Math.round((Number(points) * 25.4) / 72);
  assert.deepEqual(
    sheets.map(([, width, height]) => [inMillimetres(width), inMillimetres(height)]),
    [[148, 210]],
  );
});
