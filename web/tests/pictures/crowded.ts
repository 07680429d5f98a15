/** The admins' pages and a request's page, with long names and hundreds of rows. */
import type { Page } from 'playwright-core';
import { demo, publishLine } from '../harness/models';
import { admin, PASSWORD } from '../harness/server';
import { onEveryDevice, press, takePictures } from './camera';

const LONG = '华东区域供应链与国际物流事业部上海浦东分公司 East China Supply Chain and Logistics';
const YEAR = new Date().getFullYear();

const csv = (header: string, count: number, line: (n: number) => string) =>
  [header, ...Array.from({ length: count }, (_, n) => line(n + 1))].join('\n');
const upload = (text: string) => (page: Page) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: `${LONG}.csv`, mimeType: 'text/csv', buffer: Buffer.from(text) });
const people = (prefix: string) =>
  csv('id,name,email,manager,groups', 300, (n) => {
    const name = n % 3 === 1 ? `Maximiliana Featherstonehaugh-Cholmondeley ${n}` : `欧阳晓明${n}`;
    return `${prefix}${n},${name},${prefix}${n}@logistics.east-china.example.com,demo-manager,`;
  });

await admin.call('POST', '/users/import', people('e'));
await admin.call('POST', '/tenants', { id: 'east-china', name: LONG, adminPassword: PASSWORD });
await admin.call('PUT', '/lists/vendors', {
  name: `供应商 ${LONG}`,
  columns: [
    { id: 'name', type: 'text', name: 'Name' },
    { id: 'price', type: 'number', name: 'Price' },
    { id: 'since', type: 'date', name: 'Since' },
    { id: 'buyer', type: 'person', name: 'Buyer' },
    { id: 'active', type: 'boolean', name: 'Active' },
  ],
});
const vendors = (price: number) =>
  csv('Key,Name,Price,Since,Buyer,Active', 300, (n) =>
    [`V${n}`, n % 3 === 1 ? LONG : '华为', n * price, '2026-03-04', `e${n}`, n % 2 === 0].join(),
  );
await admin.call('POST', '/lists/vendors/import', vendors(1200.5));
await admin.call('PUT', '/ledgers/trips', { name: `差旅预算 ${LONG}` });
const grants = csv('Account,Amount,Comment', 300, (n) => `e${n},${n * 10000.5},${LONG}`);
await admin.call('POST', '/ledgers/trips/import', grants);

const form = [
  { type: 'textfield', key: 'reason', label: 'Reason 事由' },
  { type: 'number', key: 'amount', label: 'Amount 金额', appearance: { prefixAdorner: '¥' } },
  { type: 'datetime', subtype: 'date', key: 'day', label: 'Day 日期' },
];
const step = 'flowable:assignee="demo-manager"';
await publishLine('trip', { steps: { Check: step }, form });
const start = (n: number) =>
  demo.employee.start(
    'trip',
    { reason: n % 3 ? 'Lunch' : LONG, amount: n * 1234.5, day: '2026-02-01' },
    n % 4 ? { name: n % 2 ? `${LONG} ${n}` : `Trip ${n}` } : {},
  );
for (let n = 0; n < 200; n++) await start(n);
const recalled = await start(201);
await demo.manager.act('transfer', recalled, { user: 'e1', comment: LONG });
await demo.employee.call('POST', `/instances/${recalled.id}/attachments?name=${LONG}.pdf`, '%PDF');
await demo.employee.call('POST', `/instances/${recalled.id}/copy`, {
  users: Array.from({ length: 40 }, (_, n) => `e${n + 2}`),
});
await demo.employee.call('POST', `/instances/${recalled.id}/recall`, { comment: LONG });
await publishLine('trip', { steps: { Review: step }, form });

const holidays = `Date,Type,Name\n${YEAR}-10-01,holiday,国庆节\n${YEAR}-10-10,workday,国庆节`;
async function importHolidays(page: Page) {
  await upload(holidays)(page);
  const confirming = page.getByRole('button', { name: /Import now|确认导入/ });
  await confirming.evaluate((button) => button.scrollIntoView({ block: 'center' }));
}

const scenes = [
  { name: 'calendar', address: '/admin/calendar', prepare: importHolidays },
  { name: 'import', address: '/admin/import', prepare: upload(people('n')) },
  { name: 'tenants', address: '/admin/tenants' },
  { name: 'migration', address: '/admin/processes/trip', prepare: press(/Dry run|试运行/) },
  { name: 'list', address: '/lists/vendors' },
  { name: 'list-import', address: '/lists/vendors/import', prepare: upload(vendors(1300)) },
  { name: 'ledger', address: '/admin/ledgers/trips' },
  { name: 'records', address: '/records/trip' },
  { name: 'request', address: `/requests/${recalled.id}`, account: demo.employee },
];
await takePictures(
  onEveryDevice(
    scenes.map((scene) => ({
      account: admin,
      height: 1300,
      ...scene,
      name: `crowded-${scene.name}`,
    })),
  ),
);
