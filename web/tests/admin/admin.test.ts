import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import {
  browserTest,
  button,
  card,
  chooseFromMore,
  click,
  confirm,
  dialog,
  fitsTheScreen,
  isTold,
  pick,
  sees,
  seesNo,
} from '../harness/browser';
import { demo, publishLine, startContract, startExpense } from '../harness/models';
import { becomes } from '../harness/patience';
import { Account, addUser, admin, fetchInstance, openSteps, PASSWORD } from '../harness/server';

browserTest('an auditor filters requests, and exports what was found', async ({ open }) => {
  const page = await open(demo.auditor, '/audit/requests');
  await sees(page, 'Dentist');
  await page.getByRole('combobox', { name: 'Process' }).selectOption('contract');
  await seesNo(page, 'Dentist');
  await pick(page, 'Person involved', 'Demo Director');
  await seesNo(page, 'Warehouse lease');
  await sees(page, 'Support agreement');

  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export CSV' }).click();
  const text = await readFile(await (await downloading).path(), 'utf8');
  assert.match(text, /^\uFEFF.*\r\n.*Support agreement 维保协议.*\r\n$/);

  await page.getByLabel('Started until').fill('2001-01-01');
  await sees(page, 'Nothing matches');
  await click(page, 'Clear the filters');
  await sees(page, 'Dentist');
});

browserTest(
  'a trail shows the tree and the rejects, and prints without the menu',
  async ({ open }) => {
    const page = await open(demo.auditor, '/audit/requests');
    await page.getByRole('link', { name: 'Warehouse lease' }).click();
    await sees(card(page, 'Execution tree'), 'Legal review', 'Accounts');
    await card(page, 'Progress').getByRole('tab', { name: 'Diagram' }).click();
    await page.locator('.diagram .reject-arrow').first().waitFor({ state: 'attached' });
    await becomes(() => button(page, 'Reassign').count(), 0, 'An auditor only reads.');

    await page.emulateMedia({ media: 'print' });
    await seesNo(page, 'Started by me');
    await sees(page, 'The deposit is missing from the total.');
  },
);

browserTest('a move is previewed, and an unsafe one is held back', async ({ open }) => {
  const request = await startContract('To be moved');
  await demo.manager.act('approve', request);
  await admin.call('POST', `/instances/${request.id}/waive`, {
    control: 'reviewed',
    comment: 'A standard text.',
  });
  const page = await open(demo.admin, `/audit/requests/${request.id}`);
  await chooseFromMore(page, 'Move to another step');
  await dialog(page).getByLabel('Reason').fill('Agreed elsewhere.');
  await dialog(page).getByRole('checkbox', { name: 'Legal review' }).uncheck();
  await pick(dialog(page), 'Put it at', 'Company seal');
  await sees(dialog(page), 'Move it even so');
  await becomes(() => button(dialog(page), 'Move').isDisabled(), true);

  await dialog(page).getByRole('checkbox', { name: 'Legal review' }).check();
  await sees(
    dialog(page).getByRole('group', { name: 'What will happen' }),
    'Legal review',
    'Accounts',
    'Demo HR',
  );
  assert.deepEqual(await openSteps(request), ['accounts', 'legal']);
  await confirm(page);
  assert.deepEqual(await openSteps(request), ['seal']);
  await sees(card(page, 'Operations'), 'Agreed elsewhere.');
});

browserTest('a request is suspended and resumed', async ({ open }) => {
  const request = await startExpense('On hold');
  const page = await open(demo.admin, `/audit/requests/${request.id}`);
  await chooseFromMore(page, 'Suspend');
  await confirm(page);
  await sees(page.locator('.page-header'), 'Suspended');
  await sees(
    await open(demo.employee, `/requests/${request.id}`),
    'An admin has suspended this request',
  );
  await chooseFromMore(page, 'Resume');
  await confirm(page);
  assert.equal((await fetchInstance(request)).status, 'in-review');
});

browserTest('a stuck task is found and reassigned', async ({ open }) => {
  await publishLine('orphan', { steps: { sign: 'bf:approvers="manager" bf:onNobody="admin"' } });
  const request = await demo.ceo.start('orphan', {}, { name: 'Nobody above' });
  const page = await open(demo.admin, '/admin/stuck');
  await click(page.getByRole('row', { name: 'Nobody above' }), 'Reassign');
  await pick(dialog(page), 'To', 'Demo CFO');
  await confirm(page);
  await sees(page, 'No task is stuck');
  assert.equal((await fetchInstance(request)).tasks[0]?.assignee, 'demo-cfo');
});

browserTest(
  'a group and a user are added, and an id that is taken is refused',
  async ({ open }) => {
    const page = await open(demo.admin, '/admin/groups');
    await click(page, 'Add a group');
    await dialog(page).getByLabel('Name').fill('Night shift');
    await dialog(page).getByLabel('Id').fill('night');
    await confirm(page);

    await page.getByRole('link', { name: 'Users' }).click();
    await click(page, 'Add a user');
    await dialog(page).getByLabel('Name', { exact: true }).fill('New Starter');
    await dialog(page).getByLabel('User name').fill('demo-hr');
    await click(dialog(page), 'Save');
    await sees(dialog(page), '“demo-hr” exists already.');
    await dialog(page).getByLabel('User name').fill('starter');
    await dialog(page).getByLabel('Password').fill(PASSWORD);
    await pick(dialog(page), 'Groups', 'Night shift');
    await dialog(page).getByLabel('Auditor').check();
    await confirm(page);
    await sees(page.getByRole('row', { name: 'New Starter' }), 'Night shift', 'Auditor');

    const starter = await Account.signIn('starter');
    const { roles, groups } = await starter.call<{ roles: string[]; groups: string[] }>(
      'GET',
      '/me',
    );
    assert.deepEqual([roles, groups], [['auditor'], ['night']]);
  },
);

browserTest('a leaver’s tasks are handed over at once', async ({ open }) => {
  await addUser('leaver');
  await publishLine('theirs', { steps: { sign: 'flowable:assignee="leaver"' } });
  const requests = [await demo.employee.start('theirs'), await demo.employee.start('theirs')];
  await admin.call('PUT', '/users/leaver', { hasLeft: true });
  const page = await open(demo.admin, '/admin/users?q=leaver');
  await click(page, 'Hand over');
  await sees(page, 'Open tasks (2)');
  await pick(page, 'Successor', 'Demo HR');
  await click(page, 'Hand over');
  await isTold(page, 'Handed over');
  for (const request of requests)
    assert.equal((await fetchInstance(request)).tasks[0]?.assignee, 'demo-hr');
});

browserTest(
  'the dashboard gives each step’s reject rate, and leads to its requests',
  async ({ open }) => {
    await publishLine('counted', { steps: { check: 'flowable:assignee="demo-hr"' } });
    for (const action of ['approve', 'approve', 'approve', 'reject'])
      await demo.hr.act(action, await demo.employee.start('counted'), { comment: 'Counted.' });
    const page = await open(demo.auditor, '/audit/dashboard');
    await page.getByRole('combobox', { name: 'Process' }).selectOption('counted');
    await page
      .getByRole('row', { name: /^check/ })
      .getByRole('link', { name: '25%' })
      .click();
    await sees(page, 'Now at');
    await becomes(() => page.getByRole('row').count(), 2, 'The headings, and the one rejected.');
  },
);

browserTest('the admin’s pages fit a phone', async ({ open }) => {
  const { id } = await startContract(
    'A title that is long enough to need more than one line on a phone',
  );
  const page = await open(demo.admin, '/', { isPhone: true });
  const pages = {
    '/audit/requests': 'Dentist',
    [`/audit/requests/${id}`]: 'Execution tree',
    '/audit/dashboard': 'Average wait',
    '/admin/users': 'Demo CEO',
    '/admin/groups': 'Committee',
  };
  for (const [address, text] of Object.entries(pages)) {
    await page.goto(`/app${address}`);
    await page.getByText(text).first().waitFor({ state: 'attached' });
    await fitsTheScreen(page);
  }
});
