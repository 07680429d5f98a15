import assert from 'node:assert/strict';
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
import { demo, publishLine } from '../harness/models';
import { addUser, admin } from '../harness/server';

const KINDS = [
  { value: 't', label: 'Travel' },
  { value: 'm', label: 'Meals' },
];

await publishLine('spending', {
  steps: { check: 'flowable:assignee="demo-manager"' },
  form: [
    { type: 'textfield', key: 'reason', label: 'Reason' },
    { type: 'select', key: 'kind', label: 'Kind', values: KINDS },
    { type: 'number', key: 'amount', label: 'Amount', appearance: { prefixAdorner: '¥' } },
    { type: 'datetime', subtype: 'date', key: 'day', label: 'Day' },
  ],
});
for (const [reason, kind, amount, day] of [
  ['去上海拜访客户', 't', 1200.5, '2026-01-31'],
  ['Lunch', 'm', 80, '2026-02-01'],
  ['Flight', 't', 3000, '2026-02-10'],
])
  await demo.employee.start('spending', { reason, kind, amount, day }, { name: reason });

browserTest(
  'a reader is named, filters and groups the records, keeps the view and exports',
  async ({ open }) => {
    const reader = await addUser('fang', { name: 'Fang Fang' });
    const settings = await open(demo.admin, '/admin/processes');
    await click(row(settings, 'spending'), 'Access');
    await pick(card(settings, 'Readers'), 'People', 'Fang Fang');
    await confirm(settings);

    const page = await open(reader, '/records');
    await page.getByRole('link', { name: 'spending' }).click();
    await sees(card(page, 'Totals'), '¥4,280.5');
    await page.getByLabel('Add a condition on a field').selectOption('Amount');
    await page.getByLabel('Amount', { exact: true }).fill('1,000');
    await seesNo(page, 'Lunch');
    await page.getByLabel('Group by').selectOption('Day, by month');
    await sees(row(page, 'February 2026'), '¥3,000');
    await click(page, 'Save this view');
    await dialog(page).getByLabel('Name').fill('Large ones');
    await confirm(page);

    await page.goto('/app/records/spending');
    await page.getByRole('searchbox').fill('上海');
    await seesNo(page, 'Flight');
    await click(page, 'Large ones');
    await sees(page, 'Flight', 'January 2026');
    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Export to Excel' }).click();
    assert.equal((await download).suggestedFilename(), 'spending.xlsx');
    await page.setViewportSize({ width: 375, height: 800 });
    await fitsTheScreen(page);
  },
);

browserTest('a recalled request is not shown or found as a returned one', async ({ open }) => {
  const slip = await demo.employee.start('spending', {}, { name: 'A slip' });
  await demo.employee.call('POST', `/instances/${slip.id}/recall`, { comment: 'Too early' });
  const page = await open(demo.admin, '/records/spending?status=recalled');
  await sees(row(page, 'A slip'), 'Recalled');
  await page.getByLabel('Status').first().selectOption('Returned');
  await sees(page, 'Nothing matches');

  const own = await open(demo.employee, `/requests/${slip.id}`);
  await sees(own, 'is waiting for you');
  await seesNo(own, 'Urge');
});

browserTest('an owner with no role reassigns a task', async ({ open }) => {
  const owner = await addUser('guan', { name: 'Guan Yu' });
  await admin.call('PUT', '/processes/spending/access', { owners: { users: ['guan'] } });
  const page = await open(owner, '/records/spending');
  await page.getByRole('link', { name: 'Lunch' }).click();
  await page.getByRole('link', { name: 'Manage' }).click();
  await click(page, 'Reassign');
  await pick(dialog(page), 'To', 'Guan Yu');
  await confirm(page);
  await sees(card(page, 'Open tasks'), 'Guan Yu');
});
