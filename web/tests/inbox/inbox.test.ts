import assert from 'node:assert/strict';
import {
  browserTest,
  button,
  card,
  chooseFromMore,
  click,
  confirm,
  dialog,
  fitsTheScreen,
  openTask,
  sees,
  seesNo,
} from '../harness/browser';
import { demo, publishClaim, publishLine, startContract, startExpense } from '../harness/models';
import { becomes } from '../harness/patience';
import { addUser, admin, fetchInstance } from '../harness/server';

const SCRIPT_BYTES_MAX = 100_000;

browserTest('a visitor enters the demo in one click', async ({ open }) => {
  const page = await open(undefined, '/', { isPhone: true });
  await sees(page, 'Demo Admin');
  await fitsTheScreen(page);
  await page.getByRole('button', { name: 'Demo Manager' }).click();
  await sees(page, 'Dentist');
});

browserTest('the inbox loads under 100 kB of gzipped script', async ({ open }) => {
  const page = await open(demo.manager, '/');
  await sees(page, 'Dentist', '0.5 working days');
  const scripts = await page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith('.js'))
      .map(({ encodedBodySize }) => encodedBodySize),
  );
  const total = scripts.reduce((sum, bytes) => sum + bytes, 0);
  console.log(`The inbox loaded ${total} bytes of gzipped script, in ${scripts.length} files.`);
  assert(total > 0 && total < SCRIPT_BYTES_MAX, `${total} bytes`);
});

browserTest(
  'new tasks appear by themselves, and lists are searched and paged',
  async ({ open }) => {
    const clerk = await addUser('clerk');
    await publishLine('filing', { steps: { file: 'flowable:assignee="clerk"' } });
    const page = await open(clerk, '/');
    await sees(page, 'You are all caught up');
    for (let number = 1; number <= 35; number++)
      await demo.employee.start('filing', {}, { name: `Folder ${number}.` });

    const rows = page.locator('.request-row');
    await sees(page, 'Folder 35.');
    await becomes(() => rows.count(), 30);
    await click(page, 'Show more');
    await sees(page, 'Folder 1.');
    await becomes(() => rows.count(), 35);

    await page.keyboard.press('/');
    await page.keyboard.insertText('folder 17');
    await seesNo(page, 'Folder 35.');
    await rows.getByRole('link').click();
    await click(page, 'Approve');
    await confirm(page);
    await sees(page, 'Nothing matches');
    await page.getByRole('link', { name: 'Done by me' }).click();
    await sees(rows, 'Folder 17.', 'Approved');

    const started = await open(demo.employee, '/started');
    await started.getByRole('searchbox').fill('Folder');
    await started.getByLabel('Status').selectOption('Completed');
    await sees(started, 'Folder 17.');
    await seesNo(started, 'Folder 35.');
  },
);

browserTest('a group’s task is claimed and released', async (visits) => {
  const request = await startContract('For the legal team');
  await demo.manager.act('approve', request);
  const page = await openTask(visits, demo.lawyer, request);
  await click(page, 'Claim');
  await seesNo(page, 'waits for any one of several people');
  assert.equal((await demo.lawyer.taskIn(request)).assignee, 'demo-lawyer');
  await chooseFromMore(page, 'Release to the group');
  await button(page, 'Claim').waitFor();
  assert.equal((await demo.lawyer.taskIn(request)).assignee, null);
});

browserTest(
  'a double click acts once, and so does a retry after a lost answer',
  async ({ open }) => {
    await publishLine('once', { steps: { check: 'flowable:assignee="demo-hr"' } });
    const count = async () =>
      (await admin.call<{ items: unknown[] }>('GET', '/instances?view=all&key=once')).items.length;

    const page = await open(demo.employee, '/start/once');
    await button(page, 'Submit').dblclick();
    await sees(page, 'In review');
    assert.equal(await count(), 1);

    await page.goto('/app/start/once');
    await page.route(
      '**/api/v1/instances',
      async (route) => {
        await route.fetch();
        await route.abort();
      },
      { times: 1 },
    );
    await click(page, 'Submit');
    await sees(page, 'The server did not answer.');
    await click(page, 'Submit');
    await sees(page, 'In review');
    assert.equal(await count(), 2);
  },
);

browserTest('markup in a name, a title, a field or a comment stays text', async (visits) => {
  const markup = (word: string) => `<img src=x onerror=alert(1)><b>${word}</b>{name}`;
  const author = await addUser('author', { name: markup('Name'), manager: 'demo-manager' });
  const variables = { purpose: markup('Purpose'), category: 'other', amount: 1 };
  await publishClaim();
  const request = await author.start('claim', variables, { name: markup('Title') });

  const inbox = await visits.open(demo.manager, '/');
  await sees(inbox, markup('Title'), markup('Name'), markup('Purpose'));
  const task = await openTask(visits, demo.manager, request);
  await click(task, 'Reject');
  await sees(dialog(task), `goes back to ${markup('Name')}`);
  await dialog(task).getByLabel('Reason').fill(markup('Reason'));
  await confirm(task);
  const returned = await openTask(visits, author, request);
  await sees(card(returned, 'Timeline'), markup('Reason'));
  await becomes(() => returned.getByLabel('Purpose').inputValue(), markup('Purpose'));
  const audit = await visits.open(demo.auditor, `/audit/requests/${request.id}`);
  await sees(audit, markup('Title'), markup('Name'), markup('Purpose'), markup('Reason'));

  for (const page of [inbox, task, returned, audit])
    await becomes(() => page.locator('b, img[src="x"]').count(), 0);
});

browserTest('a task is approved by keyboard alone', async ({ open }) => {
  const request = await startExpense('No mouse');
  const page = await open(demo.manager, '/?q=No+mouse');
  async function tabTo(name: string) {
    await sees(page, name);
    for (let presses = 0; presses < 40; presses++) {
      await page.keyboard.press('Tab');
      if ((await page.evaluate('document.activeElement.textContent')) === name) return;
    }
    assert.fail(`Tab never reached “${name}”.`);
  }
  await tabTo('No mouse');
  await page.keyboard.press('Enter');
  await card(page, 'Timeline').waitFor();
  await tabTo('Approve');
  await page.keyboard.press('Enter');
  await dialog(page).waitFor();
  await page.keyboard.type('Fine.');
  await page.keyboard.press('Control+Enter');
  await dialog(page).waitFor({ state: 'detached' });
  assert.equal((await fetchInstance(request)).tasks[0]?.activityId, 'accounts');
  assert.match(await admin.text(`/instances/${request.id}/audit`), /"comment":"Fine\."/);
});
