import assert from 'node:assert/strict';
import {
  browserTest,
  chooseFromMore,
  click,
  confirm,
  dialog,
  openTask,
  sees,
  seesNo,
} from '../harness/browser';
import { demo, flowsThrough, modelOf } from '../harness/models';
import { admin, publish, SERVER_URL } from '../harness/server';

await publish(
  modelOf(
    'meeting',
    `<startEvent id="start" flowable:initiator="initiator"/>
    <serviceTask id="book" name="Book the room" bf:topic="book-room"/>
    <userTask id="lead" name="Manager" flowable:assignee="demo-manager"/>
    <endEvent id="end"/>
    <boundaryEvent id="undone" attachedToRef="book"><compensateEventDefinition/></boundaryEvent>
    <serviceTask id="release" name="Release the room" bf:topic="release-room" isForCompensation="true"/>
    ${flowsThrough('start', 'book', 'lead', 'end')}
    <association sourceRef="undone" targetRef="release"/>`,
  ),
);

async function asWorker(route: string, body: object) {
  const answer = await fetch(`${SERVER_URL}/external-job-api/acquire/jobs${route}`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${admin.token}`, 'Content-Type': 'application/json' },
    body: JSON.stringify({ workerId: 'rooms', ...body }),
  });
  assert(answer.ok);
  return answer;
}

async function work(topic: string, outcome = 'complete') {
  const taken = await asWorker('', { topic, lockDuration: 'PT10M' });
  const [job] = (await taken.json()) as { id: string }[];
  assert(job, `There is no job for ${topic}.`);
  await asWorker(`/${job.id}/${outcome}`, { retries: 0 });
  return job.id;
}

browserTest(
  'a reject names the release, and the request waits until it is done',
  async (visits) => {
    const request = await demo.employee.start('meeting');
    await work('book-room');
    const task = await openTask(visits, demo.manager, request);
    await click(task, 'Reject');
    await sees(dialog(task), '“Release the room” will run, to undo what was done outside.');
    await dialog(task).getByRole('textbox').fill('Take the small room');
    await confirm(task);

    await demo.employee.act('approve', request);
    const dead = await work('release-room', 'fail');
    const page = await visits.open(demo.employee, `/requests/${request.id}`);
    await sees(page, '“Release the room” has failed', 'The request waits at “Book the room”');

    await admin.call('POST', `/jobs/${dead}/retry`);
    await work('release-room');
    await work('book-room');
    await page.reload();
    await sees(page, '“Book the room” was undone by “Release the room”');
    await seesNo(page, 'is being undone');

    await chooseFromMore(page, 'Cancel the request');
    await sees(dialog(page), '“Release the room” will then run');
    await dialog(page).getByRole('textbox').fill('The meeting is off');
    await confirm(page);
    await sees(page, 'cancelled this request', 'Now: “Release the room”.');
    await work('release-room');

    const trail = await visits.open(admin, `/audit/requests/${request.id}`);
    await sees(trail.locator('.audit-step'), 'Book the room', 'Release the room');
  },
);

browserTest(
  'a voiding tells its approvers what it undoes, and the progress shows it',
  async (visits) => {
    const request = await demo.employee.start('meeting');
    await work('book-room');
    await demo.manager.act('approve', request);
    const voiding = await demo.employee.call<typeof request>(
      'POST',
      `/instances/${request.id}/void`,
      { comment: 'It is off' },
    );
    const task = await openTask(visits, demo.manager, voiding);
    await sees(task, 'If this is approved, “Release the room” will run');
    await demo.manager.act('approve', voiding);

    const page = await visits.open(demo.employee, `/requests/${request.id}`);
    const booking = page.locator('.step-card', { hasText: 'Book the room' });
    await sees(page, 'Now: “Release the room”.');
    await click(page, 'Show the progress');
    await sees(booking, 'Being undone');
    await work('release-room');
    await page.reload();
    await click(page, 'Show the progress');
    await sees(booking, 'Undone');
    await sees(page.locator('.step-card', { hasText: 'Manager' }), 'Done');
  },
);

browserTest('a recall and a take-back each name what they would undo', async (visits) => {
  const undone = (id: string, name: string) => `<serviceTask id="${id}" bf:topic="${id}"/>
    <boundaryEvent id="${id}-undone" attachedToRef="${id}"><compensateEventDefinition/></boundaryEvent>
    <serviceTask id="un${id}" name="${name}" bf:topic="un${id}" isForCompensation="true"/>
    <association sourceRef="${id}-undone" targetRef="un${id}"/>`;
  await publish(
    modelOf(
      'party',
      `<startEvent id="start" flowable:initiator="initiator"/>
      <userTask id="apply" flowable:assignee="\${initiator}"/>
      <userTask id="lead" flowable:assignee="demo-manager"/>
      <userTask id="head" flowable:assignee="demo-director"/><endEvent id="end"/>
      ${undone('note', 'Strike the note')}${undone('hall', 'Free the hall')}${undone('food', 'Cancel the food')}
      ${flowsThrough('start', 'note', 'apply', 'hall', 'lead', 'food', 'head', 'end')}`,
    ),
  );
  const request = await demo.employee.start('party');
  await work('note');
  await demo.employee.act('approve', request);
  await work('hall');
  await demo.manager.act('approve', request);
  await work('food');

  const applicant = await visits.open(demo.employee, `/requests/${request.id}`);
  await click(applicant, 'Recall to amend');
  await sees(dialog(applicant), /^“Cancel the food” and “Free the hall” will then run/);
  const lead = await visits.open(demo.manager, `/requests/${request.id}`, { language: 'zh-CN' });
  await click(lead, '拿回');
  await sees(dialog(lead), '随后将执行“Cancel the food”，撤销');
  await confirm(lead);
  await sees(lead, '当前：“Cancel the food”。');
});

browserTest('a person undoes a step of a request that has ended, in Chinese', async (visits) => {
  await publish(
    modelOf(
      'keys',
      `<startEvent id="start" name="申请" flowable:initiator="initiator"/>
      <userTask id="give" name="发放钥匙" flowable:assignee="demo-hr"/>
      <userTask id="lead" name="主管审批" flowable:assignee="demo-manager"/>
      <endEvent id="end"/>
      <boundaryEvent id="undone" attachedToRef="give"><compensateEventDefinition/></boundaryEvent>
      <userTask id="fetch" name="收回钥匙" flowable:assignee="demo-hr" isForCompensation="true"/>
      ${flowsThrough('start', 'give', 'lead', 'end')}
      <association sourceRef="undone" targetRef="fetch"/>`,
    ),
  );
  const request = await demo.employee.start('keys');
  await demo.hr.act('approve', request);
  await demo.manager.act('refuse', request, { comment: '不需要' });
  const page = await openTask(visits, demo.hr, request, { language: 'zh-CN' });
  await sees(page, '当前：“收回钥匙”。');
  await click(page, '提交');
  await confirm(page);
  const told = await visits.open(demo.employee, `/requests/${request.id}`, { language: 'zh-CN' });
  await sees(told, '已执行“收回钥匙”，撤销了“发放钥匙”');
});
