import assert from 'node:assert/strict';
import {
  browserTest,
  card,
  click,
  confirm,
  fitsTheScreen,
  row,
  sees,
  seesNo,
} from '../harness/browser';
import { demo, publishLine } from '../harness/models';
import { becomes } from '../harness/patience';

await publishLine('claim', {
  steps: { check: 'flowable:assignee="demo-manager"' },
  form: [
    { type: 'textfield', key: 'purpose', label: 'Purpose', validate: { required: true } },
    { type: 'number', key: 'amount', label: 'Amount', defaultValue: 1 },
  ],
});

const unsent = async () =>
  (await demo.employee.call<{ items: object[] }>('GET', '/unsent-requests')).items;

browserTest('what is typed on a computer is submitted from a phone', async ({ open }) => {
  const page = await open(demo.employee, '/start/claim');
  await page.getByLabel('Amount').fill('199.10');
  await sees(page, 'Saved for later');

  const phone = await open(demo.employee, '/start', { isPhone: true });
  await sees(phone, 'Not sent yet');
  await fitsTheScreen(phone);
  await click(card(phone, 'Not sent yet'), 'Continue');
  await becomes(() => phone.getByLabel('Amount').inputValue(), '199.10');
  await phone.getByLabel('Purpose').fill('Taxi');
  await click(phone, 'Submit');
  await phone.waitForURL(/requests/);
  await sees(phone, 'Taxi', '199.10');
  assert.deepEqual(await unsent(), []);
});

browserTest('several wait side by side, and a form only looked at is none', async ({ open }) => {
  const page = await open(demo.employee, '/start/claim');
  await page.getByLabel('Purpose').click();
  await page.getByRole('link', { name: 'New request' }).click();
  for (const title of ['Hotel', 'Train']) {
    await page.getByRole('link', { name: 'claim', exact: true }).click();
    await becomes(() => page.getByLabel('Title in lists').inputValue(), '');
    await page.getByLabel('Title in lists').fill(title);
    await click(page, 'Save for later');
    await sees(card(page, 'Not sent yet'), title);
  }
  assert.equal((await unsent()).length, 2);
  await click(row(page, 'Hotel'), 'Discard');
  await confirm(page);
  await seesNo(page, 'Hotel');
  await click(row(page, 'Train'), 'Continue');
  await becomes(() => page.getByLabel('Title in lists').inputValue(), 'Train');
});
