import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import {
  browserTest,
  card,
  chooseFromMore,
  click,
  confirm,
  dialog,
  openTask,
  pick,
  sees,
  seesNo,
} from '../harness/browser';
import { demo, publishClaim, publishLine, startExpense } from '../harness/models';
import { becomes } from '../harness/patience';
import { addUser, fetchInstance, openSteps } from '../harness/server';

browserTest(
  'before resubmitting, the applicant sees who is asked again and why',
  async (visits) => {
    const request = await startExpense('Carried');
    await demo.manager.act('approve', request);
    const rejecter = await openTask(visits, demo.accountant, request);
    await click(rejecter, 'Reject');
    await dialog(rejecter).getByRole('radio', { name: 'Claim' }).check();
    await sees(dialog(rejecter), /“Manager.* only if what they approved changes/);
    await dialog(rejecter).getByLabel('Reason').fill('Add a note.');
    await confirm(rejecter);

    const page = await openTask(visits, demo.employee, request);
    const stepAhead = (name: string) =>
      dialog(page)
        .getByRole('listitem')
        .filter({ has: page.getByRole('heading', { name }) });
    await page.getByLabel('Amount').fill('1900');
    await click(page, 'Resubmit');
    await sees(stepAhead('Manager'), 'Will be asked', /Amount.* changed since they approved/);
    await click(dialog(page), 'Cancel');

    await page.getByLabel('Amount').fill('900');
    await page.getByLabel('Note').fill('Two nights.');
    await click(page, 'Resubmit');
    await sees(stepAhead('Manager'), 'Approval carries over');
    await sees(stepAhead('Accounts'), 'They rejected it');
    await confirm(page);
    assert.deepEqual(await openSteps(request), ['accounts (round 2)']);
    await sees(
      card(await openTask(visits, demo.accountant, request), 'Timeline'),
      'Approval carried over',
    );
  },
);

browserTest('a signer is added before me, and another is added and removed', async (visits) => {
  const request = await startExpense('More signers');
  const page = await openTask(visits, demo.manager, request);
  await chooseFromMore(page, 'Add a signer');
  await pick(dialog(page), 'Signers', 'Demo Lawyer');
  await confirm(page);
  await sees(card(page, 'Timeline'), 'Waits for their turn');

  const signer = await openTask(visits, demo.lawyer, request);
  await click(signer, 'Approve');
  await confirm(signer);

  await page.reload();
  await chooseFromMore(page, 'Add a signer');
  await pick(dialog(page), 'Signers', 'Demo HR');
  await dialog(page).getByRole('radio', { name: 'Beside me' }).check();
  await confirm(page);
  await demo.hr.taskIn(request);
  await sees(card(page, 'Timeline'), 'Demo HR');
  await chooseFromMore(page, 'Remove a signer');
  await dialog(page).getByRole('radio', { name: 'Demo HR' }).check();
  await confirm(page);
  const changes = [/Demo Lawyer.* was added as a signer/, /Demo HR.* was removed as a signer/];
  await sees(card(page, 'Timeline'), ...changes);
  await click(page, 'Approve');
  await confirm(page);
  assert.deepEqual(await openSteps(request), ['accounts']);

  const trail = await visits.open(demo.auditor, `/audit/requests/${request.id}`);
  await sees(card(trail, 'Rounds'), ...changes);
});

browserTest('an approval is taken back, until the next person has acted', async ({ open }) => {
  const request = await startExpense('Second thoughts');
  await demo.manager.act('approve', request);
  const page = await open(demo.manager, '/done');
  await page.getByRole('link', { name: 'Second thoughts' }).click();
  await click(page, 'Take back my approval');
  await confirm(page);
  await sees(page, 'is waiting for you');
  assert.deepEqual(await openSteps(request), ['manager (round 2)']);

  await demo.manager.act('approve', request);
  await demo.accountant.act('approve', request);
  await page.reload();
  await sees(card(page, 'Timeline'), 'Payment', 'Waiting');
  await seesNo(page, 'Take back my approval');
});

browserTest('a file is attached, and the approver downloads the same bytes', async (visits) => {
  const request = await startExpense('With a receipt');
  const buffer = Buffer.from([0x25, 0x50, 0x44, 0x46, 0, 255, 10]);
  const page = await visits.open(demo.employee, `/requests/${request.id}`);
  const choosing = page.waitForEvent('filechooser');
  await click(page, 'Attach a file');
  await (await choosing).setFiles({ name: '发票 #1.pdf', mimeType: 'application/pdf', buffer });
  await sees(card(page, 'Attachments'), '发票 #1.pdf', '7 B');

  const task = await openTask(visits, demo.manager, request);
  const downloading = task.waitForEvent('download');
  await task.getByRole('link', { name: '发票 #1.pdf' }).click();
  const download = await downloading;
  assert.equal(download.suggestedFilename(), '发票 #1.pdf');
  assert.deepEqual(await readFile(await download.path()), buffer);
});

browserTest('a file that is chosen with the form is attached on submitting', async ({ open }) => {
  await publishClaim();
  const page = await open(demo.employee, '/start/claim');
  await page.getByLabel('Purpose').fill('Taxi');
  await page.getByLabel('Category').selectOption('Travel 差旅');
  await page.getByLabel('Amount').fill('1200.50');
  const files = ['receipt.txt', 'wrong.txt'].map((name) => ({
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from(name),
  }));
  await page.locator('input[type="file"]').setInputFiles(files);
  await click(page, 'Remove wrong.txt');
  await click(page, 'Submit');
  await sees(page, 'In review', 'Travel', '¥1,200.50');
  await becomes(
    () => card(page, 'Attachments').getByRole('link').allTextContents(),
    ['receipt.txt'],
  );
});

browserTest('refusing warns that it is final, and ends the request', async (visits) => {
  const request = await startExpense('Not this');
  const page = await openTask(visits, demo.manager, request);
  await chooseFromMore(page, 'Refuse for good');
  await sees(dialog(page), 'cannot be resubmitted');
  await dialog(page).getByLabel('Reason').fill('Private spending.');
  await confirm(page);
  assert.equal((await fetchInstance(request)).status, 'refused');
});

browserTest('a task is transferred, delegated and handed back', async (visits) => {
  const request = await startExpense('Passed around');
  for (const [holder, action, name] of [
    [demo.manager, 'Transfer', 'Demo Director'],
    [demo.director, 'Delegate', 'Demo HR'],
  ] as const) {
    const page = await openTask(visits, holder, request);
    await chooseFromMore(page, action);
    await pick(dialog(page), 'To', name);
    await confirm(page);
  }
  const page = await openTask(visits, demo.hr, request);
  await sees(page, /Demo Director.* asks you to look at this/);
  await click(page, 'Hand back');
  await confirm(page);
  assert.equal((await fetchInstance(request)).tasks[0]?.assignee, 'demo-director');
});

browserTest('the initiator urges, comments, copies, recalls and cancels', async ({ open }) => {
  const request = await startExpense('In a hurry');
  const page = await open(demo.employee, `/requests/${request.id}`);
  await click(page, 'Urge');
  await confirm(page);
  await sees(card(page, 'Timeline'), 'Urged', 'Payment');
  await sees((await open(demo.manager, '/?q=hurry')).locator('.request-row'), 'Urged', '¥900');

  await chooseFromMore(page, 'Comment');
  await dialog(page).getByRole('textbox').fill('The train leaves on Monday.');
  await confirm(page);
  await chooseFromMore(page, 'Copy to readers');
  await pick(dialog(page), 'Readers', 'Demo Lawyer');
  await confirm(page);
  const reader = await open(demo.lawyer, '/copied');
  await reader.getByRole('link', { name: 'In a hurry' }).click();
  await sees(reader, 'The train leaves on Monday.');

  await click(page, 'Recall to amend');
  await confirm(page);
  await sees(page, 'recalled this request to amend it');
  assert.deepEqual(await openSteps(request), ['start (round 2)']);
  await page.getByRole('link', { name: 'Open the task' }).click();
  await page.getByLabel('Amount').waitFor();
  await chooseFromMore(page, 'Cancel the request');
  await dialog(page).getByLabel('Reason').fill('The trip is off.');
  await confirm(page);
  assert.equal((await fetchInstance(request)).status, 'cancelled');
});

browserTest('several tasks are approved at once, with a result for each', async ({ open }) => {
  const signer = await addUser('signer');
  await publishLine('routine', { steps: { sign: 'flowable:assignee="signer"' } });
  await publishLine('weighty', {
    steps: { sign: 'flowable:assignee="signer" bf:disable="batch"' },
  });
  for (const [key, name] of [
    ['routine', 'Pens'],
    ['routine', 'Paper'],
    ['weighty', 'A building'],
  ] as const)
    await demo.employee.start(key, {}, { name });

  const page = await open(signer, '/');
  await page.getByLabel('Select all').check();
  await click(page, 'Approve 3 selected');
  await click(dialog(page), 'Approve');
  await sees(dialog(page), '2 approved, 1 not');
  await sees(dialog(page).getByRole('listitem').filter({ hasText: 'A building' }), 'Not approved');
  await page.keyboard.press('Escape');
  await seesNo(page, 'Pens');
  await becomes(() => page.locator('.request-row a').allTextContents(), ['A building']);
});

browserTest(
  'the timeline says why a step passed by itself, and what a time limit did',
  async ({ open }) => {
    const steps = {
      own: 'flowable:assignee="demo-employee" bf:onSelf="pass"',
      slow: 'flowable:assignee="demo-manager" bf:timeLimit="PT1S" bf:onTimeLimit="escalate"',
    };
    await publishLine('patient', { steps: { first: 'flowable:assignee="demo-hr"', ...steps } });
    const request = await demo.employee.start('patient');
    const director = await open(demo.director, '/?q=patient');
    await demo.hr.act('approve', request);
    await director.getByRole('link', { name: 'patient' }).click();
    await sees(
      card(director, 'Timeline'),
      'it is their own request',
      '“slow” is overdue: it went to the manager',
    );
  },
);
