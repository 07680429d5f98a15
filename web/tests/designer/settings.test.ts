/** Each setting of the properties panel, from the click to the engine. */
import assert from 'node:assert/strict';
import {
  addHere,
  addressOf,
  beginDraft,
  checks,
  choose,
  designer,
  openSection,
  panel,
  savedFile,
  select,
  type,
} from './drawing';
import { hasAll, publish, tick } from './building';
import { line, SOMETIMES } from './models';
import { browserTest, click, pick, sees } from '../harness/browser';
import { demo } from '../harness/models';
import { becomes } from '../harness/patience';
import { openSteps } from '../harness/server';

browserTest(
  'approvers, policies, limits and actions are set in business words',
  async ({ open }) => {
    const page = await open(designer, addressOf(await beginDraft({ xml: line('settings') })));
    await pick(panel(page), 'People who may start it', 'Demo Employee');
    await choose(page, 'After the request is sent again', 'Straight back to the rejecter');

    await select(page, 'manager');
    await choose(page, 'Who approves', 'Each manager up to a level');
    await type(page, 'Up to level', '2');
    await openSection(page, 'When rejected to here');
    await choose(page, 'Ask this approver again when', 'One of these fields changes');
    await tick(page, 'Purpose', false);
    await openSection(page, 'Special cases and copies');
    await choose(page, 'If nobody is found', 'Ask these people');
    await pick(panel(page), 'People to ask instead', 'Demo HR');
    await choose(page, 'If the approver is the initiator', 'Ask their manager');
    await choose(page, 'If they have approved an earlier step', 'Pass automatically');
    await openSection(page, 'Time limit');
    await type(page, 'Time allowed', '3');
    await choose(page, 'When the time is up', 'Hand it to their manager');
    await openSection(page, 'Allowed actions');
    await tick(page, 'Transfer', false);

    await select(page, 'boss');
    await tick(page, 'The initiator');
    await tick(page, 'The previous step', false);
    hasAll(
      await savedFile(page),
      ...['candidateStarterUsers="demo-employee"', 'bf:resume="carry"', 'bf:recheck="amount"'],
      ...['bf:approvers="managerChain"', 'bf:approverLevel="2"', 'isSequential="true"'],
      ...['bf:onNobody="people"', 'bf:fallback="demo-hr"', 'bf:onSelf="manager"'],
      ...['bf:onRepeat="pass"', 'bf:timeLimit="P3D"', 'bf:onTimeLimit="escalate"'],
      ...['bf:disable="transfer"', 'bf:rejectTo="initiator"'],
    );
    await publish(page);

    await assert.rejects(demo.lawyer.start('settings', { amount: 1 }), /403/);
    const request = await demo.employee.start('settings', { amount: 1, purpose: 'Pens' });
    await assert.rejects(demo.manager.act('transfer', request, { user: 'demo-hr' }), /disabled/);
    await demo.manager.act('approve', request);
    await demo.director.act('approve', request);
    const { id } = await demo.ceo.taskIn(request);
    const { items } = await demo.ceo.call<{ items: { id: string }[] }>(
      'GET',
      `/tasks/${id}/reject-targets`,
    );
    await demo.ceo.act('reject', request, {
      comment: 'Which?',
      targets: items.map((each) => each.id),
    });
    await demo.employee.act('approve', request, { variables: { purpose: 'Blue pens' } });
    assert.deepEqual(await openSteps(request), ['boss (round 2)']);
  },
);

browserTest('a condition is made of a field, a comparison and a value', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: SOMETIMES })));
  await select(page, 'size');
  await panel(page).getByRole('button', { name: 'Amount is over 5000' }).click();
  await choose(page, 'Comparison', 'is at least');
  await click(page, 'Add a comparison');
  const added = panel(page).locator('.comparison').last();
  await added.getByLabel('Field').selectOption({ label: 'Purpose' });
  await added.getByLabel('Value').fill("Bob's car");
  await added.getByLabel('Value').blur();
  await choose(page, 'How the comparisons combine', 'Any of these holds');
  hasAll(
    await savedFile(page),
    `=amount &gt;= 5000 or purpose = "Bob's car"`,
    'name="Amount is at least 5000 or Purpose is',
  );
  await publish(page);

  const request = await demo.employee.start('sometimes', { amount: 1, purpose: "Bob's car" });
  await demo.hr.act('approve', request);
  await demo.manager.act('approve', request);
  assert.deepEqual(await openSteps(request), ['finance']);
});

browserTest('events, services, calls and sub-processes have their settings', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: line('events') })));
  const add = async (at: string, entry: string) => {
    const id = await addHere(page, at, entry);
    await page.keyboard.press('Escape');
    return id;
  };
  const late = await add('manager', 'When time runs out');
  await tick(page, 'It cancels the step', false);
  await choose(page, 'It fires', 'On certain days');
  await add(late, 'End with a signal');
  await type(page, 'Signal name', 'slow');
  await tick(page, 'Only within this request');
  await type(page, 'Signal name', 'late');

  const paid = await add('boss', 'Wait for a message');
  await type(page, 'Message name', 'paid');
  await type(page, 'Match it by the variable', 'purpose');
  const call = await add(paid, 'Call a process');
  await type(page, 'Process to call', 'leave');
  await click(panel(page).getByRole('group', { name: 'Data sent' }), 'Add');
  await type(page, 'Variable or formula', 'purpose');
  await type(page, 'Stored as', 'reason');
  const service = await add(call, 'Service task');
  await type(page, 'Topic', 'ship');
  await tick(page, 'This step cannot be taken back');
  const failure = await add(service, 'When it fails');
  await type(page, 'Error code', 'LOST');
  await add(failure, 'End all branches');
  await choose(page, 'The request ends as', 'Refused');
  await sees(checks(page), 'Ready to publish');

  await add(service, 'Sub-process');
  await panel(page).getByText('May leave it').click();
  await openSection(page, 'Repeating');
  await choose(page, 'This step runs', 'For each item, one after another');
  await type(page, 'Or this many times', '2');
  hasAll(
    await savedFile(page),
    ...['cancelActivity="false"', '0 0 9 ? * MON-FRI', 'name="paid"'],
    'name="late" flowable:scope="processInstance"',
    ...['bf:correlateBy="purpose"', 'calledElement="leave"', 'source="purpose" target="reason"'],
    ...['bf:topic="ship"', 'bf:barrier="true"', 'errorCode="LOST"', 'bf:outcome="refused"'],
    ...['terminateEventDefinition', 'bf:rejectScope="open"', '>2</loopCardinality>'],
  );
});

browserTest('a draft does not count as saved while the server writes a rule', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: line('quorum') })));
  await select(page, 'manager');
  let answer!: () => void;
  const held = new Promise<void>((resolve) => (answer = resolve));
  await page.route('**/models/quorums', (route) => held.then(() => route.continue()));
  await choose(page, 'With several approvers', 'A share must approve');
  await page.getByText('Draft saved').waitFor({ state: 'hidden' });
  answer();
  await type(page, 'At least this percentage', '75');
  hasAll(await savedFile(page), 'bf:onReject="vote"', 'nrOfInstances * 75');

  await page.reload();
  await select(page, 'manager');
  await becomes(() => panel(page).getByLabel('At least this percentage').inputValue(), '75');
});
