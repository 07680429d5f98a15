import assert from 'node:assert/strict';
import {
  browserTest,
  button,
  card,
  chooseFromMore,
  click,
  confirm,
  dialog,
  isTold,
  openTask,
  pick,
  row,
  sees,
} from '../harness/browser';
import { demo, publishLine } from '../harness/models';
import { becomes } from '../harness/patience';
import { addUser, fetchInstance } from '../harness/server';

const holders = async (request: { id: string }) =>
  (await fetchInstance(request)).tasks.map(({ assignee }) => assignee);

const signedBy = (people: string) => ({
  steps: { sign: `bf:approvers="people" bf:approverValue="${people}" bf:onReject="group"` },
  countersigns: ['sign'],
});

browserTest('the timeline says who is asked in the initiator’s place', async (visits) => {
  await publishLine('own', { steps: { sign: 'flowable:assignee="demo-employee"' } });
  const page = await openTask(visits, demo.manager, await demo.employee.start('own'));
  await sees(card(page, 'Timeline'), /acts for .* \(their own request\)/);
  await chooseFromMore(page, 'Transfer');
  await pick(dialog(page), 'To', 'Demo Employee');
  await click(dialog(page), 'Transfer');
  await sees(dialog(page), /^Demo Employee.* started this request, and so cannot decide “sign”/);
});

browserTest('a step that lets the initiator approve is no submission', async (visits) => {
  await publishLine('asks', { steps: { a: 'flowable:assignee="demo-employee" bf:onSelf="ask"' } });
  const page = await openTask(visits, demo.employee, await demo.employee.start('asks'));
  await button(page, 'Approve').waitFor();
  await becomes(() => button(page, 'Submit').count(), 0);
});

browserTest('a transfer asks before it gives a second vote', async (visits) => {
  await publishLine('pair', signedBy('demo-employee,demo-hr,demo-cfo'));
  const request = await demo.employee.start('pair');
  const page = await openTask(visits, demo.hr, request);
  await sees(card(page, 'Timeline'), 'is left out (their own request)');
  await chooseFromMore(page, 'Transfer');
  await pick(dialog(page), 'To', 'Demo CFO');
  await click(dialog(page), 'Transfer');
  await sees(dialog(page), 'already has a vote in this round');
  assert.deepEqual(await holders(request), ['demo-hr', 'demo-cfo']);
  await dialog(page).getByLabel('a second vote').check();
  await confirm(page);
  assert.deepEqual(await holders(request), ['demo-cfo', 'demo-cfo']);
});

browserTest('a hand-over asks before it gives a second vote', async ({ open }) => {
  await addUser('going', { name: 'Soon Gone' });
  await publishLine('trio', signedBy('going,demo-hr,demo-cfo'));
  const request = await demo.employee.start('trio');
  const page = await open(demo.admin, '/admin/users?q=going');
  await click(row(page, 'Soon Gone'), 'Hand over');
  await pick(page, 'Successor', 'Demo CFO');
  await click(page, 'Hand over');
  await sees(page, '1 task was not handed over', 'already has a vote in this round');
  assert.deepEqual(await holders(request), ['going', 'demo-hr', 'demo-cfo']);
  await page.getByLabel('a second vote').check();
  await click(page, 'Hand over');
  await isTold(page, 'Handed over');
  assert.deepEqual(await holders(request), ['demo-cfo', 'demo-hr', 'demo-cfo']);
});
