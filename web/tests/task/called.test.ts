import assert from 'node:assert/strict';
import { browserTest, click, confirm, sees, seesNo } from '../harness/browser';
import { demo, flowsThrough, modelOf, publishLine } from '../harness/models';
import { openSteps, publish } from '../harness/server';

browserTest('an approver in a called process works there, and sees no caller', async (visits) => {
  await publishLine('vetting', {
    form: [{ type: 'textfield', key: 'who', label: 'Candidate' }],
    steps: { vet: 'flowable:assignee="demo-lawyer" bf:form="form" bf:writes="none"' },
  });
  await publish(
    modelOf(
      'hiring',
      `<startEvent id="start" flowable:initiator="initiator"/>
      <userTask id="lead" name="Agree the pay" flowable:assignee="demo-manager"/>
      <callActivity id="call" name="Vetting" calledElement="vetting">
        <extensionElements><flowable:in source="who" target="who"/></extensionElements>
      </callActivity>
      <userTask id="sign" name="Sign the offer" flowable:assignee="demo-hr"/>
      <endEvent id="end"/>${flowsThrough('start', 'lead', 'call', 'sign', 'end')}`,
    ),
  );
  const request = await demo.employee.start(
    'hiring',
    { who: 'Ann Example', salary: 'Swordfish' },
    { name: 'Swordfish offer' },
  );
  await demo.manager.act('approve', request, { comment: 'Swordfish is fair' });

  const page = await visits.open(demo.lawyer, '/');
  await page
    .getByRole('link', { name: /vetting/ })
    .first()
    .click();
  await sees(page, 'Ann Example');
  await seesNo(page, /Swordfish|Agree the pay/);
  await click(page, 'Approve');
  await confirm(page);
  assert.deepEqual(await openSteps(request), ['sign']);

  await page.getByRole('link', { name: 'Done by me' }).click();
  await page
    .getByRole('link', { name: /vetting/ })
    .first()
    .click();
  await sees(page, 'Ann Example');
  await seesNo(page, /Swordfish|Agree the pay|Sign the offer/);
});
