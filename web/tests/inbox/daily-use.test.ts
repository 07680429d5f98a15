/** What somebody who decides requests all day must not lose or misread. */
import assert from 'node:assert/strict';
import {
  browserTest,
  button,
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
import { demo, publishLine, startExpense } from '../harness/models';
import { becomes, eventually } from '../harness/patience';
import { addUser, PASSWORD } from '../harness/server';

browserTest('Back finds a long list as it was left', async ({ open }) => {
  const clerk = await addUser('clerk');
  await publishLine('filing', { steps: { file: 'flowable:assignee="clerk"' } });
  for (let number = 1; number <= 45; number++)
    await demo.employee.start('filing', {}, { name: `Folder ${number}.` });
  const page = await open(clerk, '/', { isPhone: true });
  await click(page, 'Show more');
  await page.getByLabel('Select Folder 9.').check();
  const box = await button(page, 'Approve 1 selected').boundingBox();
  assert(box && box.y >= 0, 'The batch button has scrolled away.');

  const link = page.getByRole('link', { name: 'Folder 8.' });
  await link.click({ trial: true });
  const scrolled = await page.evaluate<number>('scrollY');
  await link.click();
  await click(page, 'Approve');
  await confirm(page);
  await becomes(() => page.getByLabel('Select Folder 9.').isChecked(), true);
  await eventually(async () => (await page.evaluate<number>('scrollY')) === scrolled);
});

browserTest('a transfer is told rightly on every page', async (visits) => {
  const request = await startExpense('Passed along');
  const page = await openTask(visits, demo.manager, request);
  await click(page, 'Reject');
  await dialog(page).getByLabel('Reason').fill('Far too dear.');
  await page.keyboard.press('Escape');
  await click(page, 'Approve');
  await becomes(() => dialog(page).getByLabel('Comment').inputValue(), '');
  await page.keyboard.press('Escape');
  await chooseFromMore(page, 'Transfer');
  await pick(dialog(page), 'To', 'Demo HR');
  await confirm(page);
  await page.getByRole('link', { name: 'Done by me' }).click();
  await page.getByRole('tab', { name: 'Passed on' }).click();
  await sees(page, 'Passed along', 'With Demo HR');

  const trail = await visits.open(demo.auditor, `/audit/requests/${request.id}`);
  const asked = trail.locator('.audit-round .facts > div', { hasText: /^Asked/ }).last();
  await sees(asked, 'Demo Manager');
  await seesNo(asked, 'Demo HR');
});

browserTest('a refusal has names and local times, and a printout has dates', async (visits) => {
  const request = await startExpense('Too late');
  const page = await openTask(visits, demo.manager, request, { language: 'zh-CN' });
  await click(page, '同意');
  await demo.manager.act('approve', request);
  await dialog(page).locator('button[type="submit"]').click();
  await sees(dialog(page), /已结束：Demo Manager.* 于 \d{4}年\d+月\d+日 \d+:\d+ 同意/);

  await page.keyboard.press('Escape');
  await page.emulateMedia({ media: 'print' });
  await seesNo(page, /刚刚|分钟前/);
  const printed = await page
    .locator('.timeline time')
    .first()
    .evaluate((time) => getComputedStyle(time, '::after').content);
  assert.match(printed, /\d{4}年/);
});

browserTest('a recall and a resubmission read as such', async (visits) => {
  const request = await startExpense('Second thoughts');
  await demo.employee.call('POST', `/instances/${request.id}/recall`, { comment: 'A slip.' });
  const page = await visits.open(demo.employee, '/?q=thoughts', { language: 'zh-CN' });
  await sees(page.locator('.request-row'), '已撤回');
  await page.goto('/app/started?q=thoughts');
  await sees(page.locator('.request-row'), '已撤回');
  await page.getByRole('link', { name: 'Second thoughts' }).click();
  await sees(page.locator('.page-header'), '已撤回');
  await demo.employee.act('approve', request);
  await page.goto('/app/done?q=thoughts');
  await sees(page.locator('.request-row'), '已提交');
});

browserTest(
  'files and approvers outlive another language and signing in again',
  async ({ open }) => {
    await publishLine('choosing', { steps: { Check: 'bf:approvers="initiatorChoice"' } });
    const applicant = await addUser('applicant');
    const page = await open(applicant, '/start/choosing');
    await pick(page, 'Check', 'Demo HR');
    const file = { name: 'quote.txt', mimeType: 'text/plain', buffer: Buffer.from('12') };
    await page.locator('input[type=file]').setInputFiles(file);
    await click(page, '中文');
    await click(page, 'English');
    await sees(card(page, 'Choose the approvers'), 'Demo HR');

    await page.context().clearCookies();
    await page.getByLabel('Password').fill(PASSWORD);
    await page.locator('input[autocomplete="username"]').fill('applicant');
    await page.keyboard.press('Enter');
    await click(page, 'Submit');
    await sees(card(page, 'Timeline'), 'Demo HR', 'quote.txt');
  },
);

browserTest(
  'people in changed data are named, and a line’s file can be replaced',
  async (visits) => {
    const components = [{ type: 'filepicker', key: 'scan', label: 'Scan' }];
    await publishLine('outing', {
      steps: {
        first: 'flowable:assignee="demo-hr"',
        second: 'flowable:assignee="demo-cfo" bf:form="form"',
        third: 'flowable:assignee="demo-ceo"',
      },
      form: [
        { type: 'textfield', key: 'guest', label: 'Guest', properties: { picker: 'person' } },
        { type: 'dynamiclist', path: 'lines', label: 'Lines', components },
      ],
    });
    const request = await demo.employee.start('outing', {
      guest: 'demo-auditor',
      lines: [{}],
    });
    await demo.hr.act('approve', request);
    const task = await openTask(visits, demo.cfo, request);
    const file = { name: 'scan.txt', mimeType: 'text/plain', buffer: Buffer.from('1') };
    await task.locator('.lines input[type=file]').setInputFiles(file);
    await sees(task.locator('.is-table'), 'Replace');

    await demo.cfo.act('approve', request, { variables: { guest: 'demo-lawyer' } });
    await task.goto(`/app/requests/${request.id}`);
    await sees(task.locator('.changed-since'), 'Demo Auditor');
  },
);
