/** The step list. */
import assert from 'node:assert/strict';
import type { Locator, Page } from 'playwright-core';
import type { Box } from '../../src/domain/diagram/bpmn';
import {
  browserTest,
  button,
  card,
  click,
  confirm,
  dialog,
  fitsTheScreen,
  openTask,
  pick,
  sees,
} from '../harness/browser';
import { demo, startContract } from '../harness/models';
import { becomes, eventually } from '../harness/patience';
import { fetchInstance } from '../harness/server';
import { compare, enter, hasAll, publish } from './building';
import {
  addHere,
  addressOf,
  beginDraft,
  canvas,
  checks,
  choose,
  designer,
  listAddressOf,
  panel,
  savedFile,
  select,
  shape,
  showView,
  type,
} from './drawing';
import { act, addStep, beginList, list, overlap, step, titles } from './listing';
import { DEADLOCK, flows, line, requestModel, SOMETIMES, step as approval } from './models';

async function lists(page: Page, expected: string) {
  await eventually(async () => (await titles(page)) === expected).catch(() => undefined);
  assert.equal(await titles(page), expected);
}

const hasFocus = (target: Locator) => target.evaluate((each) => each === document.activeElement);

/** With Tab or Shift+Tab alone. */
async function tabTo(target: Locator) {
  const isAhead = await target.evaluate(
    (each) =>
      !!(
        (document.activeElement ?? each).compareDocumentPosition(each) &
        Node.DOCUMENT_POSITION_FOLLOWING
      ),
  );
  for (let presses = 0; !(await hasFocus(target)); presses++) {
    assert(presses < 60, `No key leads to ${String(target)}.`);
    await target.page().keyboard.press(isAhead ? 'Tab' : 'Shift+Tab');
  }
}

async function press(target: Locator) {
  await tabTo(target);
  await target.page().keyboard.press('Enter');
}

async function pressInMenu(opener: Locator, name: string) {
  const { keyboard } = opener.page();
  await press(opener);
  const entry = opener.page().getByRole('menuitem', { name, exact: true });
  for (let presses = 0; !(await hasFocus(entry)) && presses < 9; presses++)
    await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
}

async function typeInto(target: Locator, text: string) {
  await tabTo(target);
  await target.page().keyboard.type(text);
}

async function showByKeys(page: Page, name: string) {
  const tabs = page.locator('.designer-bar');
  await tabTo(tabs.getByRole('tab', { selected: true }));
  for (let presses = 0; !(await hasFocus(tabs.getByRole('tab', { name }))); presses++) {
    assert(presses < 6, `No key leads to ${name}.`);
    await page.keyboard.press('ArrowRight');
    await tabs.getByRole('tab', { selected: true }).and(page.locator(':focus')).waitFor();
  }
}

const setting = (page: Page, name: string) => panel(page).getByRole('combobox', { name }).first();

/** A new step has the focus in its name. */
async function nameByKeys(page: Page, name: string) {
  await eventually(() => hasFocus(panel(page).getByLabel('Name', { exact: true })));
  await page.keyboard.type(name);
}

async function askByKeys(page: Page, rule: string, picker: string, who: string) {
  await typeInto(setting(page, 'Who approves'), rule);
  await typeInto(setting(page, picker), who);
  await panel(page).locator('[aria-busy="false"]').getByRole('option', { name: who }).waitFor();
  await page.keyboard.press('Enter');
}

async function backToCard(page: Page, title: string) {
  await page.keyboard.press('Escape');
  await eventually(() => hasFocus(step(list(page), title).locator('.step-open')));
}

browserTest('the contract approval is built by keyboard, and runs', async (visits) => {
  const page = await visits.open(designer, '/designer');
  await press(button(page, 'New process'));
  await typeInto(dialog(page).getByLabel('Name'), 'Deal');
  await page.keyboard.press('Enter');
  await list(page).waitFor();
  await showByKeys(page, 'Form');
  await press(button(page.locator('.palette'), 'Money'));
  for (const [name, text] of [
    ['Label', 'Amount'],
    ['Variable', 'amount'],
  ] as const) {
    await tabTo(panel(page).getByLabel(name, { exact: true }).and(page.locator('.input')));
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.type(text);
  }
  await showByKeys(page, 'Steps');
  const add = (after: string, kind: string) =>
    pressInMenu(button(list(page), `Add a step after ${after}`), kind);
  async function addApproval(after: string, name: string, ...who: [string, string, string]) {
    await add(after, 'Approval');
    await nameByKeys(page, name);
    await askByKeys(page, ...who);
  }

  await add('Manager approves', 'Parallel branches');
  await nameByKeys(page, 'Reviews');
  await backToCard(page, 'Reviews');
  for (const [was, name, who] of [
    ['Approval', 'Legal', 'Demo Lawyer'],
    ['Approval 2', 'Accounts', 'Demo Accountant'],
  ] as const) {
    await press(step(list(page), was).locator('.step-open'));
    await nameByKeys(page, name);
    await askByKeys(page, 'Named', 'People', who);
    await backToCard(page, name);
  }
  await add('Accounts', 'Branches by condition');
  await nameByKeys(page, 'Large');
  await typeInto(setting(page, 'Field'), 'Amount');
  await typeInto(setting(page, 'Comparison'), 'is over');
  await typeInto(panel(page).getByLabel('Value', { exact: true }), '10000');
  await backToCard(page, 'Condition 1');
  await sees(step(list(page), 'Condition 1'), 'Amount is over 10000');
  await press(step(list(page), 'Approval').locator('.step-open'));
  await nameByKeys(page, 'Budget');
  await askByKeys(page, 'Named', 'People', 'Demo CFO');
  await backToCard(page, 'Budget');

  await addApproval('Reviews', 'Seal', 'Named', 'People', 'Demo HR');
  await backToCard(page, 'Seal');
  await addApproval('Seal', 'Board', 'Named', 'People', 'Demo CEO');
  await typeInto(setting(page, 'People'), 'Demo Director');
  await panel(page)
    .locator('[aria-busy="false"]')
    .getByRole('option', { name: 'Director' })
    .waitFor();
  await page.keyboard.press('Enter');
  await typeInto(setting(page, 'With several approvers'), 'All');
  await sees(step(list(page), 'Board'), 'All must approve');
  await typeInto(panel(page).getByLabel('Description'), 'Check the term of notice.');
  await backToCard(page, 'Board');
  await pressInMenu(button(list(page), 'Actions for Board'), 'Move up');
  await add('Seal', 'Copy');
  await nameByKeys(page, 'Tell the auditor');
  await typeInto(setting(page, 'Send a copy to'), 'Demo Auditor');
  await panel(page).locator('[aria-busy="false"]').getByRole('option').first().waitFor();
  await page.keyboard.press('Enter');
  await lists(
    page,
    'Submit, Manager approves, Reviews, Branch 1, Legal, Branch 2, Accounts, Branches by condition, ' +
      'Condition 1, Budget, Otherwise, Board, Seal, Tell the auditor, Approved',
  );
  await sees(checks(page), 'Ready to publish');
  await press(button(page, 'Publish'));
  await button(dialog(page), 'Publish version 1').click({ trial: true });
  await press(button(dialog(page), 'Publish version 1'));
  await sees(page, 'In use');

  const request = await demo.employee.start('deal', { reason: 'Servers', amount: 20000 });
  for (const account of [demo.manager, demo.lawyer, demo.accountant, demo.cfo])
    await account.act('approve', request);
  const phone = await openTask(visits, demo.ceo, request, { isPhone: true });
  await sees(phone, 'Check the term of notice.');
  await phone.locator('.page-header [aria-expanded]').click();
  const progress = card(phone, 'Progress');
  await sees(step(progress, 'Budget'), 'Done', 'Demo CFO');
  await sees(progress.locator('[aria-current="step"]'), 'Board', 'Demo CEO', 'Demo Director');
  await sees(step(progress, 'Seal'), 'To come', 'Demo HR');
  await fitsTheScreen(phone);
  for (const account of [demo.ceo, demo.director, demo.hr]) await account.act('approve', request);
  assert.equal((await fetchInstance(request)).status, 'completed');
  const small = await demo.employee.start('deal', { reason: 'Pens', amount: 20 });
  for (const account of [demo.manager, demo.accountant]) await account.act('approve', small);
  await demo.lawyer.act('refuse', small, { comment: 'Not needed' });
  const trail = await visits.open(demo.auditor, `/audit/requests/${small.id}`);
  await sees(step(trail, 'Large'), 'Not taken');
  await sees(step(trail, 'Legal'), 'Refused');
});

browserTest(
  'each kind of step can be published as it comes, and a copy arrives',
  async ({ open }) => {
    const page = await open(designer, '/designer');
    await beginList(page, 'Everything');
    for (const kind of [
      'Automatic step',
      'Wait',
      'Parallel branches',
      'Branches by condition',
      'Fill in',
      'Copy',
    ])
      await addStep(page, 'Manager approves', kind);
    await sees(step(list(page), 'Copy'), 'Choose who gets a copy');
    await sees(step(list(page), 'Wait'), '1 day');
    await addStep(page, 'Submit', 'Copy');
    await pick(panel(page), 'Send a copy to', 'Demo Lawyer');
    await sees(checks(page), 'Ready to publish');
    await publish(page);

    const request = await demo.employee.start('everything', { reason: 'A trial' });
    await demo.manager.act('approve', request);
    const filling = await openTask({ open }, demo.employee, request);
    await click(filling, 'Submit');
    await confirm(filling);
    await sees(await open(demo.lawyer, `/requests/${request.id}`), 'A trial');
  },
);

browserTest('steps and branches are moved, copied, put in order and undone', async ({ open }) => {
  const page = await open(designer, listAddressOf(await beginDraft({ xml: SOMETIMES })));
  const fork = 'Branches by condition, Condition 1';
  await lists(page, `Submit, Clerk, Manager, ${fork}, Finance, Otherwise, Boss, End`);
  await step(list(page), 'Boss').click();
  await step(list(page), 'Finance').and(page.locator('.is-sometimes')).waitFor();

  await act(page, 'Clerk', 'Move to another place');
  await click(list(page), 'Move here, after Otherwise');
  await act(page, 'Condition 1', 'Duplicate');
  await enter(await compare(panel(page), 'Amount', 'is over'), '9000');
  await sees(step(list(page), 'Condition 2'), 'Amount is over 9000');
  await act(page, 'Condition 2', 'Move left');
  const ordered = `Submit, Manager, ${fork}, Finance 2, Condition 2, Finance, Otherwise, Clerk, Boss, End`;
  await lists(page, ordered);
  await sees(step(list(page), 'Finance 2'), 'Demo CFO');
  assert.match(await savedFile(page), /> 9000[^]*> 5000|&gt; 9000[^]*&gt; 5000/);

  await act(page, 'Condition 1', 'Delete');
  await act(page, 'Condition 1', 'Delete');
  await lists(page, 'Submit, Manager, Clerk, Boss, End');
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  await lists(page, ordered);

  await step(list(page), 'Branches by condition').click();
  await click(panel(page), 'Try “Amount is over 9000” later');
  await sees(step(list(page), 'Condition 1'), 'Amount is over 5000');
});

browserTest('a model that is no list opens in the diagram, and says why', async ({ open }) => {
  const page = await open(designer, listAddressOf(await beginDraft({ xml: DEADLOCK })));
  await sees(page, 'does not fit the step list', 'do not part and meet as a pair');
  await click(page, 'Show where');
  await shape(page, 'join').and(page.locator('.selected')).waitFor();

  const looping = requestModel(
    'looping',
    approval('check', 'demo-hr'),
    '<exclusiveGateway id="again"/>',
    flows('start check again end'),
    flows('again check'),
  );
  const other = await open(designer, listAddressOf(await beginDraft({ xml: looping })));
  await sees(other, 'A route loops back at “Check”.');
  const place = async () =>
    /bpmnElement="check"[^]*?x="(\d+)" y="(\d+)"/.exec(await savedFile(other))?.slice(1);
  await select(other, 'check');
  await type(other, 'Name', 'Look');
  await eventually(async () => (await place()) !== undefined);
  const tidy = String(await place());
  await canvas(other).locator('.djs-container > svg').first().press('Shift+ArrowDown');
  await eventually(async () => String(await place()) !== tidy);
  await click(other, 'Tidy up');
  await eventually(async () => String(await place()) === tidy);
});

browserTest('a step that is added at a join follows it', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: SOMETIMES })));
  await addHere(page, 'merge', 'Approval');
  await page.keyboard.press('Enter');
  await showView(page, 'Steps');
  await sees(list(page), 'Choose who approves');
  assert.match(await titles(page), /Otherwise, Approval, Boss, End$/);
});

browserTest(
  'branches that are nested in the diagram make room for their names',
  async ({ open }) => {
    const page = await open(designer, addressOf(await beginDraft({ xml: SOMETIMES })));
    const fork = await addHere(page, 'finance', 'Two branches by a condition');
    await addHere(page, 'finance', 'Two parallel branches');
    await click(page, 'Show all');
    await select(page, fork);
    await panel(page).locator('.route-button').first().click();
    await type(page, 'Name', 'The amount is over what the budget of the department has left');
    await sees(canvas(page), 'left');
    const boxes = await canvas(page)
      .locator('.djs-shape .djs-hit')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON() as Box));
    assert(boxes.length > 15);
    assert(!boxes.some((a) => boxes.some((b) => a !== b && overlap(a, b))));
  },
);

browserTest('the canvas and the trial run outlast a look at another view', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: line('kept') })));
  await select(page, 'boss');
  const before = await shape(page, 'boss').boundingBox();
  await showView(page, 'Try it');
  const trial = page.locator('.trial-panel');
  await pick(trial, 'Start as', 'Demo Employee');
  await trial.getByLabel('Amount').fill('5');
  await click(trial, 'Start');
  await sees(trial, 'Demo Manager');
  await showView(page, 'Form');
  await showView(page, 'Diagram');
  await eventually(async () => (await shape(page, 'boss').boundingBox())?.x === before?.x);
  await choose(page, 'Who approves', 'The initiator’s manager');
  await showView(page, 'Try it');
  await sees(trial, 'In review', 'Demo Manager');
  hasAll(await savedFile(page), 'bf:approvers="manager"');
  await showView(page, 'Steps');
  await showView(page, 'Try it');
  await sees(page.locator('[aria-current="step"]'), 'Manager', 'Now');
});

browserTest('the variable that holds the initiator is shown by name', async ({ open }) => {
  const trail = await open(demo.auditor, `/audit/requests/${(await startContract('Named')).id}`);
  await sees(trail.locator('dt'), /^Initiator$/);
  await becomes(() => trail.getByText(/^(initiator|demo-employee)$/).count(), 0);

  const page = await open(designer, listAddressOf(await beginDraft({ key: 'contract' })));
  await addStep(page, 'Draft 提交合同', 'Branches by condition');
  await compare(panel(page), 'Initiator', 'is');
  await becomes(
    () =>
      panel(page)
        .getByRole('option', { name: /^initiator$/ })
        .count(),
    0,
  );
});
