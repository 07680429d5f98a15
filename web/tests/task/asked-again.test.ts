/** Who is asked again after a no, and what a take-back leaves. */
import assert from 'node:assert/strict';
import { browserTest, card, click, confirm, dialog, openTask, sees } from '../harness/browser';
import { demo, publishLine, startContract } from '../harness/models';
import { becomes } from '../harness/patience';
import { fetchInstance } from '../harness/server';

const holders = async (request: { id: string }) =>
  (await fetchInstance(request)).tasks.map(({ assignee }) => assignee).sort();

const PANEL = 'bf:approvers="people" bf:approverValue="demo-hr,demo-cfo,demo-ceo"';

browserTest('“straight back to me” reaches who got the task by transfer', async (visits) => {
  const request = await startContract('Back after a transfer');
  await demo.manager.act('transfer', request, { user: 'demo-hr' });
  const page = await openTask(visits, demo.hr, request);
  await click(page, 'Reject');
  await dialog(page).getByLabel('Straight back to me').check();
  await dialog(page).getByLabel('Reason').fill('Name the term');
  await confirm(page);

  const amending = await openTask(visits, demo.employee, request);
  await click(amending, 'Resubmit');
  await sees(dialog(amending), 'Who will be asked', 'Demo HR');
  await confirm(amending);
  assert.equal((await demo.hr.taskIn(request)).activityId, 'manager');
});

browserTest('a take-back leaves what the other signers have done', async ({ open }) => {
  const panel = `${PANEL} bf:onReject="group"`;
  await publishLine('undone', { steps: { panel }, countersigns: ['panel'] });
  const request = await demo.employee.start('undone');
  await demo.hr.act('approve', request);
  await demo.cfo.act('add-signer', request, { users: ['demo-lawyer'], position: 'before' });
  await demo.ceo.act('delegate', request, { user: 'demo-director' });

  const page = await open(demo.hr, `/requests/${request.id}`);
  await click(page, 'Take back my approval');
  await confirm(page);
  await sees(page, 'is waiting for you');
  await sees(card(page, 'Timeline'), 'Approved, then taken back', 'Took back their approval');
  assert.deepEqual(await holders(request), ['demo-cfo', 'demo-director', 'demo-hr', 'demo-lawyer']);
  const { tasks } = await fetchInstance(request);
  assert.deepEqual(
    tasks.filter(({ paused }) => paused).map(({ assignee }) => assignee),
    ['demo-cfo'],
  );

  await demo.hr.act('approve', request);
  const done = await open(demo.hr, '/done');
  const rows = done.getByRole('listitem').filter({ hasText: 'undone' });
  await sees(rows.last(), 'Approved, then taken back');
  await sees(rows.first(), /^Approved$/, 'Round 2');
});

browserTest(
  'a countersign that lies ahead is one step, with each signer’s reason',
  async (visits) => {
    const signers = 'demo-employee,demo-hr,demo-cfo,demo-ceo';
    const panel = `bf:approvers="people" bf:approverValue="${signers}" bf:onReject="group"
    bf:rejectTo="initiator" bf:resume="carry"`;
    await publishLine('ahead', { steps: { panel }, countersigns: ['panel'] });
    const request = await demo.employee.start('ahead');
    await demo.hr.act('approve', request);
    await demo.cfo.act('reject', request, { comment: 'Not yet' });

    const page = await openTask(visits, demo.employee, request);
    await click(page, 'Resubmit');
    await sees(dialog(page), 'Approval carries over', 'They rejected it', 'had not decided yet');
    await becomes(() => dialog(page).getByRole('heading', { name: 'panel' }).count(), 1);
    await becomes(() => dialog(page).getByText('is left out').count(), 1);
  },
);
