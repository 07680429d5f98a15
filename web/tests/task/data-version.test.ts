/** A decision is for the data that its person saw, and the past reads as it was. */
import assert from 'node:assert/strict';
import {
  browserTest,
  card,
  click,
  confirm,
  dialog,
  fitsTheScreen,
  isTold,
  openTask,
  sees,
} from '../harness/browser';
import { demo, publishLine } from '../harness/models';
import { becomes } from '../harness/patience';
import { addUser, admin, fetchInstance } from '../harness/server';

const form = [
  { type: 'number', key: 'amount', label: 'Amount' },
  { type: 'textfield', key: 'note', label: 'Note' },
];

/** Two approvers in a row, who are named after the process. */
async function office(key: string) {
  const [first, second] = [await addUser(`${key}-first`), await addUser(`${key}-second`)];
  const steps = {
    first: `flowable:assignee="${first.id}" bf:form="form" bf:writes="note"`,
    second: `flowable:assignee="${second.id}" bf:form="form" bf:rejectTo="initiator"`,
  };
  await publishLine(key, { form, steps });
  const start = (name: string) => demo.employee.start(key, { amount: 500 }, { name });
  return { first, second, start };
}

const setAmount = ({ id }: { id: string }, amount: number) =>
  admin.call('PATCH', `/instances/${id}/variables`, { amount });

const attach = ({ id }: { id: string }) =>
  demo.employee.call('POST', `/instances/${id}/attachments?name=contract.pdf`, 'terms');

browserTest(
  'a page whose data has moved on shows how, and keeps what was typed',
  async (visits) => {
    const { first, start } = await office('moving');
    const request = await start('Chairs');
    const page = await openTask(visits, first, request, { isPhone: true });
    await page.getByLabel('Note').fill('Checked the quote');
    await click(page, 'Approve');
    await dialog(page).getByLabel('Comment').fill('Fine by me');
    await setAmount(request, 50000);
    await attach(request);
    await click(dialog(page), 'Approve');
    await isTold(page, 'Not sent: the request has changed');
    const news = page.getByRole('note').filter({ hasText: 'Changed while you had this page open' });
    await sees(news, /^500$/, /^50,?000$/, 'Attached: contract.pdf');
    await fitsTheScreen(page);
    assert.equal((await first.taskIn(request)).activityId, 'first');
    await becomes(() => page.getByLabel('Note').inputValue(), 'Checked the quote');

    await click(page, 'Approve');
    await sees(dialog(page), 'Changed while you had this page open');
    await becomes(() => dialog(page).getByLabel('Comment').inputValue(), 'Fine by me');
    await confirm(page);
    const { amount, note } = (await fetchInstance(request)).variables;
    assert.deepEqual([amount, note], [50000, 'Checked the quote']);
  },
);

browserTest('a page that refreshes by itself says what changed', async (visits) => {
  const { first, start } = await office('fresh');
  const request = await start('Desks');
  const page = await openTask(visits, first, request);
  await setAmount(request, 700);
  await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
  await sees(page, 'Changed while you had this page open');
  await sees(card(page, 'Details'), '700');
  await click(page, 'Approve');
  await confirm(page);
});

browserTest('an approval is shown beside what it was given for', async ({ open }) => {
  const { first, second, start } = await office('past');
  const request = await start('Lamps');
  await attach(request);
  const task = await first.taskIn(request);
  await first.act('approve', request);
  await second.act('reject', request, { comment: 'Too few' });
  await demo.employee.act('approve', request, { variables: { amount: 50000 } });
  await attach(request);

  const done = await open(first, '/done');
  await sees(done, 'Amount changed afterwards', '1 file attached afterwards');
  await becomes(() => done.locator('.request-summary').innerText(), 'Amount 500');

  await done.getByRole('link', { name: 'Lamps' }).click();
  const marks = ['Amount was 500', 'Given before contract.pdf was attached'];
  await sees(card(done, 'Timeline'), ...marks);
  const files = card(done, 'Attachments').locator('div:has(> small)');
  assert.match(await files.first().innerText(), /Demo Employee.* · .*:\d\d.*No\. 1 of this name$/);
  await sees(files.last(), 'No. 2 of this name', 'Attached after an approval');

  await done.getByRole('link', { name: 'See what was approved' }).click();
  await sees(done, 'Changed afterwards', 'Attached: contract.pdf');
  assert(done.url().endsWith(task.id));
  await sees(card(done, 'Details'), /^500$/);

  const printout = await open(admin, `/audit/requests/${request.id}`);
  await printout.emulateMedia({ media: 'print' });
  await sees(printout, ...marks);
});

browserTest('a batch lists what it approves, and leaves out my own request', async ({ open }) => {
  const { first, second, start } = await office('many');
  await publishLine('mine', {
    steps: { check: `flowable:assignee="${second.id}" bf:rejectTo="initiator"` },
  });
  const own = await first.start('mine', {}, { name: 'My trip' });
  await second.act('reject', own, { comment: 'Amend it' });
  await start('Pens');
  const paper = await start('Paper');

  const page = await open(first, '/');
  await sees(page, 'My trip');
  await page.getByLabel('Select all').check();
  await click(page, 'Approve 2 selected');
  await sees(dialog(page), 'Pens', 'Paper', 'Amount 500', 'Your own requests are left out');
  await setAmount(paper, 50000);
  await click(dialog(page), 'Approve');
  await sees(dialog(page), '1 approved, 1 not', 'It changed after it was listed', /^50,?000$/);
  assert.equal((await fetchInstance(own)).status, 'returned');
  assert.equal((await first.taskIn(paper)).activityId, 'first');
});
