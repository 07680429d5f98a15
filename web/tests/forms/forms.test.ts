import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { test } from 'node:test';
import { digitsOf, withThousands } from '../../src/domain/forms/numbers';
import {
  browserTest,
  button,
  card,
  click,
  confirm,
  dialog,
  openTask,
  pick,
  sees,
  seesNo,
} from '../harness/browser';
import {
  demo,
  flowsThrough,
  modelOf,
  publishClaim,
  publishLine,
  startExpense,
} from '../harness/models';
import { becomes } from '../harness/patience';
import { admin, fetchInstance, openSteps, publish } from '../harness/server';
import { submitted } from './filling';

test('numbers are read as people type them, and refused where that is unclear', () => {
  const rows = [
    ['199.10', '199.10'],
    [' 12,000.50 ', '12000.50'],
    ['１２０００。５', '12000.5'],
    ['1 200', '1200'],
    ['-.5', '-0.5'],
    ['+007.', '7'],
    ['1234567890123456789', '1234567890123456789'],
    ['1,5', undefined],
    ['0,500', undefined],
    ['1.200,50', undefined],
    ['12 kg', undefined],
    ['-', undefined],
  ] as const;
  for (const [typed, digits] of rows) assert.equal(digitsOf(typed), digits, typed);
});

test('thousands are set apart, and no digit is lost', () => {
  const shown = ['999', '-1000', '1200.5000', '1234567890123456789'].map(withThousands);
  assert.deepEqual(shown, ['999', '-1,000', '1,200.5000', '1,234,567,890,123,456,789']);
});

browserTest('numbers keep their digits through a form, a reload and an edit', async (visits) => {
  const form = [
    { type: 'number', key: 'price', label: 'Price' },
    { type: 'number', key: 'order', label: 'Order' },
    { type: 'datetime', subtype: 'date', key: 'due', dateLabel: 'Due' },
    {
      type: 'dynamiclist',
      path: 'lines',
      label: 'Lines',
      isRepeating: true,
      defaultRepetitions: 2,
      components: [{ type: 'number', key: 'cost', label: 'Cost' }],
    },
  ];
  await publishLine('exact', {
    form,
    steps: { check: 'flowable:assignee="demo-hr" bf:form="form"' },
  });
  const page = await visits.open(demo.employee, '/start/exact');
  await page.getByLabel('Price').fill('1,5');
  await click(page, 'Submit');
  await sees(page.getByRole('alert'), /Price.*number/);
  await page.getByLabel('Price').fill('1,199.10');
  await page.getByLabel('Order').fill('1234567890123456789');
  await page.getByLabel('Due').fill('2027-02-01');
  await page.getByLabel('Cost').first().fill('0.10');
  await page.getByLabel('Cost').last().fill('2.50');
  await page.reload();
  await becomes(() => page.getByLabel('Order').inputValue(), '1234567890123456789');
  const request = await submitted(page);
  await sees(card(page, 'Details'), '1199.10', '1234567890123456789', '2027-02-01', '0.10');

  const task = await openTask(visits, demo.hr, request);
  await task.getByLabel('Cost').last().fill('3.00');
  await click(task, 'Approve');
  await confirm(task);
  const stored = await admin.text(`/instances/${request.id}`);
  for (const exact of [
    '"price":1199.10',
    '"order":1234567890123456789',
    '[{"cost":0.10},{"cost":3.00}]',
  ])
    assert(stored.includes(exact), `${exact} in ${stored}`);
});

browserTest('a step shows its fields as hidden, read-only or editable', async (visits) => {
  const form = ['Salary', 'Role', 'Desk'].map((label) => ({
    type: 'textfield',
    key: label.toLowerCase(),
    label,
  }));
  const seat = 'flowable:assignee="demo-hr" bf:form="form" bf:hidden="salary" bf:writes="desk"';
  await publishLine('hiring', { form, steps: { seat } });
  const request = await demo.employee.start('hiring', { salary: 'secret', role: 'Clerk' });
  const page = await openTask(visits, demo.hr, request);
  await page.getByLabel('Desk').fill('By the window');
  await sees(page, 'Clerk');
  await becomes(() => page.getByLabel('Role').count(), 0);
  await seesNo(page, 'Salary');
  await click(page, 'Approve');
  await confirm(page);
  const { variables } = await fetchInstance(request);
  assert.deepEqual([variables.salary, variables.desk], ['secret', 'By the window']);
});

browserTest(
  'an imported model gets plain fields, and its own decision as buttons',
  async (visits) => {
    const when = (condition: string) =>
      `<conditionExpression>\${${condition}}</conditionExpression>`;
    const body = `<startEvent id="start"/><userTask id="review" name="Review" flowable:assignee="demo-manager"/>
    <exclusiveGateway id="verdict"/><exclusiveGateway id="size" default="small"/>
    <userTask id="sign" name="Sign" flowable:assignee="demo-ceo"/><endEvent id="end"/><endEvent id="dropped"/>
    ${flowsThrough('start', 'review', 'verdict')}${flowsThrough('sign', 'end')}
    <sequenceFlow id="yes" name="Go ahead" sourceRef="verdict" targetRef="size">${when("outcome == 'go'")}</sequenceFlow>
    <sequenceFlow id="no" name="Drop it" sourceRef="verdict" targetRef="dropped">${when("outcome == 'drop'")}</sequenceFlow>
    <sequenceFlow id="large" sourceRef="size" targetRef="sign">${when('total > 100')}</sequenceFlow>
    <sequenceFlow id="small" sourceRef="size" targetRef="end"/>`;
    await publish(modelOf('imported', body), 'import');

    const page = await visits.open(demo.employee, '/start/imported');
    await page.getByLabel('total').fill('250');
    const request = await submitted(page);
    const task = await openTask(visits, demo.manager, request);
    await button(task, 'Drop it').waitFor();
    await becomes(() => button(task, 'Approve').count(), 0);
    await click(task, 'Go ahead');
    await confirm(task);
    assert.deepEqual(await openSteps(request), ['sign']);
    assert.deepEqual((await fetchInstance(request)).variables, { total: 250, outcome: 'go' });
  },
);

browserTest('the expected route follows the form while it is filled in', async ({ open }) => {
  await publishClaim();
  const page = await open(demo.employee, '/start/claim');
  const route = card(page, 'Expected route');
  await page.getByLabel('Amount').fill('9000');
  await sees(route, 'Demo Manager', 'Committee vote', 'Demo CEO', 'Payment');
  await page.getByLabel('Amount').fill('90');
  await seesNo(route, 'Committee vote');
  await sees(route, 'Payment');
});

browserTest('the initiator picks approvers, and others when it comes back', async (visits) => {
  const form = [
    { type: 'textfield', key: 'mentor', label: 'Mentor', properties: { picker: 'person' } },
  ];
  const steps = {
    peer: 'bf:approvers="initiatorChoice"',
    mentoring: 'bf:approvers="field" bf:approverValue="mentor"',
  };
  await publishLine('choosing', { form, steps });
  const page = await visits.open(demo.employee, '/start/choosing');
  await pick(page, 'Mentor', 'Demo HR');
  await click(page, 'Submit');
  await sees(page, 'Choose who approves this step.');
  await pick(page, 'peer', 'Demo Lawyer');
  await sees(card(page, 'Expected route'), 'Demo Lawyer', 'Demo HR');
  const request = await submitted(page);
  await demo.lawyer.act('reject', request, { comment: 'Not my field.' });

  const returned = await openTask(visits, demo.employee, request);
  await sees(card(returned, 'Choose the approvers'), 'Demo Lawyer');
  await pick(returned, 'peer', 'Demo CFO');
  await click(returned, 'Resubmit');
  await sees(dialog(returned), 'Demo CFO');
  await confirm(returned);
  assert.equal((await demo.cfo.act('approve', request)).tasks[0]?.assignee, 'demo-hr');
});

browserTest('a click before the form is computed sends what was typed', async (visits) => {
  const request = await startExpense('Slow line');
  await demo.manager.act('reject', request, { comment: 'Too little.' });
  const page = await openTask(visits, demo.employee, request);
  await page.getByLabel('Amount').fill('950');

  const clicks = new EventEmitter();
  const clicked = once(clicks, 'click');
  await page.route('**/compute', (route) => clicked.then(() => route.continue()));
  await page.reload();
  await click(page, 'Resubmit');
  clicks.emit('click');
  await confirm(page);
  assert.equal((await fetchInstance(request)).variables.amount, 950);
});

browserTest('an ended request is made again, from what it held', async ({ open }) => {
  const refused = await startExpense('Conference', 4000);
  await demo.manager.act('refuse', refused, { comment: 'Next quarter.' });
  const page = await open(demo.employee, `/requests/${refused.id}`);
  await sees(page.getByRole('alert'), /Demo Manager.* refused this request/, 'Next quarter.');
  await click(page, 'Request again');
  await page.getByLabel('Amount').fill('3500');
  const { id, variables } = await fetchInstance(await submitted(page));
  assert.notEqual(id, refused.id);
  assert.deepEqual([variables.purpose, variables.amount], ['Conference', 3500]);
  await sees(page.getByRole('heading', { level: 1 }), 'Conference');
});
