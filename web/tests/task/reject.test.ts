import assert from 'node:assert/strict';
import {
  browserTest,
  button,
  card,
  click,
  confirm,
  dialog,
  fitsTheScreen,
  openTask,
  sees,
  seesNo,
} from '../harness/browser';
import { demo, publishLine, startContract, startExpense } from '../harness/models';
import { becomes } from '../harness/patience';
import { fetchInstance, openSteps, type Account } from '../harness/server';

browserTest(
  'submit, reject from a branch, resubmit, finish, and find both rounds',
  async ({ open }) => {
    async function openFromInbox(account: Account) {
      const inbox = await open(account, '/');
      await inbox.getByRole('link', { name: 'Fleet lease' }).click();
      await card(inbox, 'Timeline').waitFor();
      return inbox;
    }
    async function approve(account: Account) {
      const task = await openFromInbox(account);
      await click(task, 'Approve');
      await confirm(task);
      await task.close();
    }

    const applicant = await open(demo.employee, '/start');
    await applicant.getByRole('link', { name: 'Contract' }).click();
    await applicant.getByLabel('Title 合同名称').fill('Ten vans');
    await applicant.getByLabel('Title in lists').fill('Fleet lease');
    await applicant.getByLabel('Other party').fill('Example Motors');
    await applicant.getByLabel('Amount').fill('90000');
    await applicant.getByLabel('Main terms').fill('Three years.');
    await click(applicant, 'Submit');
    await sees(applicant, 'In review');
    const request = { id: applicant.url().split('/').at(-1) ?? '' };
    await approve(demo.manager);
    await approve(demo.accountant);

    const rejecter = await openFromInbox(demo.cfo);
    await click(rejecter, 'Reject');
    await becomes(
      () => dialog(rejecter).getByRole('radio', { name: 'Accounts' }).isChecked(),
      true,
    );
    await sees(dialog(rejecter), 'goes back to Demo Accountant', /“Legal review.*” stands/);
    await dialog(rejecter).getByRole('radio', { name: 'Draft' }).check();
    await sees(
      dialog(rejecter),
      /“Legal review.*”: the open task is cancelled/,
      /“Manager.*“Accounts.* will be done again/,
    );
    await click(dialog(rejecter), 'Reject');
    await sees(dialog(rejecter), 'Please give a reason.');
    await dialog(rejecter).getByLabel('Reason').fill('Insurance is missing.');
    await confirm(rejecter);
    assert.deepEqual(await openSteps(request), ['start (round 2)']);

    const returned = await openFromInbox(demo.employee);
    await sees(
      returned.getByRole('note'),
      /Demo CFO.* returned this request at “Budget check/,
      'Insurance is missing.',
    );
    await returned.getByLabel('Amount').fill('96000');
    await click(returned, 'Resubmit');
    await confirm(returned);

    const secondLook = await openFromInbox(demo.manager);
    await sees(
      secondLook.getByRole('note').filter({ hasText: 'Changed since you last saw it' }),
      '¥90,000',
      '¥96,000',
    );
    await sees(card(secondLook, 'Timeline'), 'Round 2', /Given before Amount.* changed/);
    await becomes(
      () => secondLook.getByText('the request was rejected').count(),
      1,
      'Only Legal’s task.',
    );
    await click(secondLook, 'Show the progress');
    await secondLook.getByRole('tab', { name: 'Diagram' }).click();
    await secondLook.locator('.mark-active[data-element-id="manager"]').waitFor();
    await secondLook.locator('[data-element-id="accounts"]:not(.mark-finished)').waitFor();
    for (const account of [
      demo.manager,
      demo.lawyer,
      demo.accountant,
      demo.cfo,
      demo.director,
      demo.cfo,
      demo.ceo,
      demo.hr,
    ])
      await approve(account);
    assert.equal((await fetchInstance(request)).status, 'completed');
    await applicant.reload();
    await sees(applicant, 'This request has ended: Signed');

    const audit = await open(demo.auditor, '/audit/requests');
    await audit.getByRole('link', { name: 'Fleet lease' }).click();
    const roundsOf = (step: string) =>
      card(audit, 'Rounds')
        .locator('.audit-round')
        .filter({ has: audit.getByRole('heading', { name: step }) });
    await sees(roundsOf('Budget check').first(), 'Round 1', 'Rejected', 'Insurance is missing.');
    await sees(roundsOf('Budget check').last(), 'Round 2', 'Approved');
    await sees(
      roundsOf('Legal review').first(),
      'Cancelled tasks',
      /Operation \d+ · Demo CFO.* · Rejected/,
    );
    await sees(card(audit, 'Operations'), '¥96,000');
  },
);

browserTest('on a phone, in Chinese, a request is rejected and submitted again', async (visits) => {
  const phone = { language: 'zh-CN', isPhone: true } as const;
  const request = await startExpense('高铁票');
  const manager = await visits.open(demo.manager, '/', phone);
  await sees(manager, '高铁票');
  await fitsTheScreen(manager);
  await manager.getByRole('link', { name: '高铁票' }).tap();
  await button(manager, '驳回').tap();
  await sees(dialog(manager), '驳回之后');
  await fitsTheScreen(manager);
  await dialog(manager).getByLabel('原因').fill('请补充发票');
  await confirm(manager);
  await manager.getByRole('heading', { name: '待办' }).waitFor();

  const applicant = await openTask(visits, demo.employee, request, phone);
  await sees(applicant, '驳回了此申请', '请补充发票');
  await applicant.getByLabel('用途').fill('');
  await button(applicant, '重新提交').tap();
  await sees(applicant, '请填写“Purpose 用途”。');
  await fitsTheScreen(applicant);
  await applicant.getByLabel('用途').fill('高铁票，发票已附');
  await button(applicant, '重新提交').tap();
  await confirm(applicant);
  assert.deepEqual(await openSteps(request), ['manager (round 2)']);
});

async function contractAtTheBoard(name: string) {
  const request = await startContract(name);
  for (const account of [demo.manager, demo.lawyer, demo.accountant, demo.cfo])
    await account.act('approve', request);
  return request;
}

browserTest('from after a join, both branches can be reopened together', async (visits) => {
  const request = await contractAtTheBoard('Both branches');
  const page = await openTask(visits, demo.ceo, request);
  await click(page, 'Reject');
  await becomes(
    () => dialog(page).getByRole('radio', { name: 'Before the branches' }).isChecked(),
    true,
  );
  await dialog(page).getByRole('radio', { name: 'Legal review' }).check();
  await sees(
    dialog(page),
    /“Budget check.*” stand/,
    /the tasks of .*Demo Director.* are cancelled/,
  );
  await dialog(page).getByRole('checkbox', { name: 'Budget check' }).check();
  await seesNo(dialog(page), /“Budget check.*” stand/);
  await dialog(page).getByLabel('Reason').fill('Look again.');
  await confirm(page);
  assert.deepEqual(await openSteps(request), ['budget (round 2)', 'legal (round 2)']);
});

browserTest('the rejecter chooses who signs again', async (visits) => {
  const request = await contractAtTheBoard('Fewer signers');
  for (const account of [demo.director, demo.cfo, demo.ceo]) await account.act('approve', request);
  const page = await openTask(visits, demo.hr, request);
  await click(page, 'Reject');
  await dialog(page).getByRole('checkbox', { name: 'Demo Director' }).uncheck();
  await dialog(page).getByRole('checkbox', { name: 'Demo CEO' }).uncheck();
  await dialog(page).getByLabel('Reason').fill('One signature is missing.');
  await confirm(page);
  const { tasks } = await fetchInstance(request);
  assert.deepEqual(
    tasks.map(({ assignee }) => assignee),
    ['demo-cfo'],
  );
});

browserTest('on a vote, and on a withdrawal, the dialog says so', async (visits) => {
  const expense = await startExpense('Large claim', 9000);
  for (const account of [demo.manager, demo.accountant]) await account.act('approve', expense);
  const voter = await openTask(visits, demo.ceo, expense);
  await click(voter, 'Reject');
  await sees(dialog(voter), 'This step is a vote');
  await dialog(voter).getByLabel('Reason').fill('Too much.');
  await confirm(voter);
  assert.deepEqual(await openSteps(expense), ['committee', 'committee']);

  const panel = 'bf:approvers="group" bf:approverValue="demo-committee" bf:onReject="withdraw"';
  await publishLine('leaving', { steps: { panel }, countersigns: ['panel'] });
  const request = await demo.employee.start('leaving');
  const signer = await openTask(visits, demo.ceo, request);
  await click(signer, 'Reject');
  await sees(dialog(signer), 'You leave this countersign');
  await dialog(signer).getByLabel('Reason').fill('Not my field.');
  await confirm(signer);
  assert.deepEqual(await openSteps(request), ['panel', 'panel']);
});

browserTest('a failed vote is nobody’s reject, and gives the reasons against', async ({ open }) => {
  for (const [policy, outcome] of [
    ['initiator', 'was returned'],
    ['refuse', 'is refused'],
  ] as const) {
    const panel = `bf:approvers="people" bf:approverValue="demo-cfo,demo-ceo" bf:onReject="vote" bf:onFail="${policy}"
      bf:passCondition="\${nrOfRejected == 0}"`;
    await publishLine(`vote-${policy}`, { steps: { panel }, countersigns: ['panel'] });
    const request = await demo.employee.start(`vote-${policy}`);
    await demo.cfo.act('reject', request, { comment: 'Over the budget.' });
    await demo.ceo.act('approve', request, { comment: 'A fine idea.' });

    const page = await open(demo.employee, `/requests/${request.id}`);
    const title = `The vote failed at “panel”, so this request ${outcome}`;
    const notice = page.locator('.notice', { hasText: title });
    await sees(notice, /Demo CFO.* voted against/, 'Over the budget.');
    await seesNo(notice, 'A fine idea.');
    await sees(card(page, 'Timeline'), 'The vote failed');
  }
});

browserTest(
  'after a move to a newer version, the new step waits, and can reject',
  async (visits) => {
    const first = 'flowable:assignee="demo-manager"';
    await publishLine('renamed', { steps: { first, old: 'flowable:assignee="demo-hr"' } });
    const request = await demo.employee.start('renamed');
    await demo.manager.act('approve', request);
    await publishLine('renamed', { steps: { first, fresh: 'flowable:assignee="demo-hr"' } });
    await demo.admin.call('POST', `/instances/${request.id}/migrate`, {
      mapping: { old: 'fresh' },
    });

    const page = await openTask(visits, demo.hr, request);
    const round = card(page, 'Timeline').getByRole('listitem').filter({ hasText: 'fresh' });
    await sees(round, 'Demo HR', 'Waiting');
    await click(page, 'Reject');
    await dialog(page).getByLabel('Reason').fill('The new rules need a quote.');
    await confirm(page);
    assert.deepEqual(await openSteps(request), ['start (round 2)']);
  },
);

browserTest('an added signer who rejects straight back is asked again', async (visits) => {
  const request = await contractAtTheBoard('Asked again');
  await demo.ceo.act('add-signer', request, { users: ['demo-hr'], position: 'beside' });
  const page = await openTask(visits, demo.hr, request);
  await click(page, 'Reject');
  await dialog(page).getByRole('radio', { name: 'Draft' }).check();
  await dialog(page).getByRole('radio', { name: 'Straight back to me' }).check();
  await dialog(page).getByLabel('Reason').fill('Staff are not covered.');
  await confirm(page);
  await demo.employee.act('approve', request);
  await sees(await openTask(visits, demo.hr, request), 'asked again after saying no');
});

browserTest('with no target, the dialog gives the server’s reason', async (visits) => {
  const steps = {
    pay: 'flowable:assignee="demo-manager" bf:barrier="true"',
    file: 'flowable:assignee="demo-hr"',
  };
  await publishLine('paid', { steps });
  const request = await demo.employee.start('paid');
  await demo.manager.act('approve', request);
  const { id } = await demo.hr.taskIn(request);
  const { reason } = await demo.hr.call<{ reason: string }>('GET', `/tasks/${id}/reject-targets`);

  const page = await openTask(visits, demo.hr, request);
  await click(page, 'Reject');
  await sees(dialog(page), 'cannot be sent back from here', reason);
  await becomes(() => button(dialog(page), 'Reject').count(), 0);
});

browserTest('a stale page says who got there first, and keeps what was typed', async (visits) => {
  const request = await contractAtTheBoard('Two at once');
  const page = await openTask(visits, demo.ceo, request);
  await click(page, 'Reject');
  await dialog(page).getByLabel('Reason').fill('A long and careful reason.');
  await demo.director.act('reject', request, { comment: 'I was quicker.' });

  await click(dialog(page), 'Reject');
  await sees(dialog(page).getByRole('alert'), /director/i);
  await becomes(() => dialog(page).getByLabel('Reason').inputValue(), 'A long and careful reason.');
  await page.reload();
  await sees(page, /Demo Director.* got there first/, 'A long and careful reason.');
});
