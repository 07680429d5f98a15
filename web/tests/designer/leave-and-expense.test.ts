/** The two commonest approvals, built from nothing by clicking, and run through a reject. */
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import {
  browserTest,
  click,
  confirm,
  dialog,
  openTask,
  sees,
  seesNo,
  type Visits,
} from '../harness/browser';
import { demo } from '../harness/models';
import { admin, fetchInstance, openSteps, type Account } from '../harness/server';
import {
  addField,
  compare,
  createProcess,
  deselect,
  enter,
  fieldCard,
  group,
  mark,
  nameApprovers,
  publish,
  showFormTab,
  tick,
  useRecipe,
} from './building';
import {
  append,
  checks,
  choose,
  connect,
  designer,
  panel,
  select,
  showView,
  type,
} from './drawing';

/** After the manager, one more approval when a field is over a limit. Returns that step's id. */
async function addLargeRoute(page: Page, name: string, field: string, limit: string) {
  await showView(page, 'Diagram');
  const gateway = await append(page, 'Approval_1', 'exclusive');
  await page.keyboard.press('Escape');
  const step = await append(page, gateway, 'approval', name);
  await connect(page, step, 'End_1');
  await nameApprovers(page, step, `Demo ${name}`);
  await tick(page, 'The initiator');
  await select(page, gateway);
  await panel(page)
    .getByRole('button', { name: `To ${name}` })
    .click();
  await enter(await compare(panel(page), field, 'is over'), limit);
  await select(page, gateway);
  await panel(page).getByRole('button', { name: 'To Approved' }).click();
  await tick(page, 'When no other route applies');
  await sees(checks(page), 'Ready to publish');
  return step;
}

async function submit(page: Page) {
  await click(page, 'Submit');
  await sees(page, 'In review');
  return { id: page.url().split('/').at(-1) ?? '' };
}

async function decide(page: Page, action: string) {
  await click(page, action);
  await confirm(page);
}

async function rejectToStart(
  visits: Visits,
  who: Account,
  request: { id: string },
  sight: string[],
) {
  const page = await openTask(visits, who, request);
  await sees(page, ...sight);
  await click(page, 'Reject');
  await dialog(page).getByRole('radio', { name: 'Submit' }).check();
  await dialog(page).getByLabel('Reason').fill('Please make it less.');
  await confirm(page);
  return openTask(visits, demo.employee, request);
}

browserTest('leave counts half days across a holiday and a make-up day', async (visits) => {
  // Thursday and Friday are off, and Saturday is made up for them.
  const days = { '2027-09-30': 'off', '2027-10-01': 'off', '2027-10-02': 'work' };
  await admin.call('PUT', '/calendar', { days });
  const page = await visits.open(designer, '/designer');
  await createProcess(page, 'Holiday', 'A simple approval');
  await showView(page, 'Form');
  await addField(page, 'Date range', 'Dates');
  await choose(page, 'Taken in', 'Half days');
  await choose(page, 'Required', 'Yes');
  await type(page, 'Fewest days', '0.5');
  const director = await addLargeRoute(page, 'Director', 'Dates › Days', '3');
  await publish(page);

  const start = await visits.open(demo.employee, '/start/holiday');
  await start.getByLabel('Reason').fill('A wedding');
  await start.getByLabel('First day').fill('2027-09-28');
  await start.getByLabel('Begins in the').selectOption('afternoon');
  await start.getByLabel('Last day').fill('2027-10-04');
  await sees(start, '3.5 working days');
  const request = await submit(start);
  await decide(await openTask(visits, demo.manager, request), 'Approve');
  assert.deepEqual(await openSteps(request), [director]);

  const returned = await rejectToStart(visits, demo.director, request, ['3.5 working days']);
  await returned.getByLabel('Ends with the').selectOption('morning');
  await sees(returned, /^3 working days/);
  await decide(returned, 'Resubmit');
  await decide(await openTask(visits, demo.manager, request), 'Approve');
  const { status, variables } = await fetchInstance(request);
  assert.equal(status, 'completed');
  assert.deepEqual(variables.period1, {
    start: '2027-09-28',
    startHalf: 'pm',
    end: '2027-10-04',
    endHalf: 'am',
    days: 3,
  });
});

browserTest('an expense has an invoice for each line, and its total routes it', async (visits) => {
  const page = await visits.open(designer, '/designer');
  await createProcess(page, 'Costs', 'A simple approval');
  await showView(page, 'Form');
  await addField(page, 'Line items', 'Lines');
  await type(page, 'Fewest lines', '1');
  for (const [kind, label] of [
    ['Money', 'Price'],
    ['Number', 'Count'],
  ] as const) {
    await addField(page, kind, label);
    await choose(page, 'Required', 'Yes');
  }
  await addField(page, 'Formula', 'Amount');
  await choose(page, 'It gives', 'Money');
  await useRecipe(page, 'Price × Count', '200');
  await addField(page, 'Files', 'Invoice');
  await choose(page, 'It takes', 'Pictures and PDFs');
  await choose(page, 'Required', 'Yes');
  await deselect(page);
  await addField(page, 'Formula', 'Total', 'total');
  await choose(page, 'It gives', 'Money');
  await tick(page, 'Show it in Chinese capitals');
  await useRecipe(page, 'Total of Lines › Amount', '1400');
  await fieldCard(page, 'Invoice').click();
  await addField(page, 'Short text', 'Account');
  const cfo = await addLargeRoute(page, 'CFO', 'Total', '5000');
  await showFormTab(page, 'Who sees what');
  await mark(page, 'Lines › Account', 'Submit', 'Hidden');
  await mark(page, 'Lines › Account', 'Manager approves', 'Editable');
  await publish(page);

  const start = await visits.open(demo.employee, '/start/costs');
  const lineIn = (form: Page, index: number) => group(form, 'Lines').locator('tbody').nth(index);
  const attach = async (form: Page, index: number, name: string) => {
    const file = { name, mimeType: 'application/pdf', buffer: Buffer.from(`%PDF-1.4 ${name}`) };
    await lineIn(form, index).locator('input[type="file"]').setInputFiles(file);
    await sees(lineIn(form, index), name);
  };
  await start.getByLabel('Reason').fill('A trade fair');
  await click(start, 'Add a row');
  for (const [index, price, count] of [
    [0, '1666.70', '3'],
    [1, '0.10', '2'],
  ] as const) {
    await lineIn(start, index).getByLabel('Price').fill(price);
    await lineIn(start, index).getByLabel('Count').fill(count);
  }
  await sees(start, '¥5,000.30', '伍仟元叁角');
  await seesNo(start, 'Account');
  await attach(start, 0, 'hotel.pdf');
  await click(start, 'Submit');
  await sees(lineIn(start, 1), /Invoice.* required/);
  await attach(start, 1, 'copies.pdf');
  const request = await submit(start);

  const first = await openTask(visits, demo.manager, request);
  await lineIn(first, 0).getByLabel('Account').fill('6601');
  await decide(first, 'Approve');
  assert.deepEqual(await openSteps(request), [cfo]);
  const sight = ['¥5,000.30', 'hotel.pdf', 'copies.pdf', '6601'];
  const returned = await rejectToStart(visits, demo.cfo, request, sight);
  await lineIn(returned, 0).getByLabel('Count').fill('2');
  await attach(returned, 0, 'refund.pdf');
  await sees(returned, '¥3,333.60');
  await seesNo(returned, '6601');
  await decide(returned, 'Resubmit');

  await decide(await openTask(visits, demo.manager, request), 'Approve');
  const { status, variables } = await fetchInstance(request);
  assert.equal(status, 'completed');
  assert.equal(variables.total, 3333.6);
  assert.match(JSON.stringify(variables.items1), /6601/);
});
