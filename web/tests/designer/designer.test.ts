/** Drawing, checking and publishing. */
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import {
  addHere,
  addressOf,
  append,
  beginDraft,
  canvas,
  checks,
  choose,
  connect,
  designer,
  panel,
  placeFromPalette,
  savedFile,
  select,
  shape,
  type,
} from './drawing';
import { createProcess, nameApprovers } from './building';
import { DEADLOCK, FORK_WITHOUT_POLICIES, SOMETIMES } from './models';
import { browserTest, button, chooseFromMore, click, dialog, sees } from '../harness/browser';
import { demo } from '../harness/models';
import { becomes } from '../harness/patience';
import { fetchInstance, openSteps } from '../harness/server';

const marked = async (page: Page, mark: string) =>
  Promise.all(
    (await canvas(page).locator(`.mark-${mark}`).all()).map((each) =>
      each.getAttribute('data-element-id'),
    ),
  );

browserTest(
  'a model with a fork and a countersign is refused, fixed and published',
  async ({ open }) => {
    const page = await open(designer, '/designer');
    await createProcess(page, 'Purchase', 'An empty diagram');
    const fork = await append(page, 'Start_1', 'parallel');
    const legal = await append(page, fork, 'approval', 'Legal');
    const board = await append(page, fork, 'countersign', 'Board');
    const join = await append(page, legal, 'parallel');
    await connect(page, board, join);
    await append(page, join, 'end');
    await nameApprovers(page, legal, 'Demo Lawyer');
    await nameApprovers(page, board, 'Demo CFO', 'Demo CEO', 'Demo Director');

    await click(page, 'Publish');
    await sees(dialog(page), '2 errors block publishing');
    await becomes(() => button(dialog(page), 'Publish version 1').isDisabled(), true);
    await dialog(page)
      .getByRole('button', { name: /“Board”/ })
      .click();
    await shape(page, board).and(page.locator('.selected')).waitFor();
    await choose(page, 'With several approvers', 'More than half must approve');
    await sees(checks(page), '1 error');
    await checks(page).locator('.finding > .button').click();
    await sees(checks(page), 'Ready to publish');

    await click(page, 'Publish');
    await dialog(page).getByLabel('What has changed').fill('The first version');
    await click(dialog(page), 'Publish version 1');
    await sees(page, 'In use', 'The first version');

    const request = await demo.employee.start('purchase');
    assert.deepEqual(await openSteps(request), [legal, board, board, board].sort());
    await demo.cfo.act('approve', request);
    await demo.ceo.act('approve', request);
    assert.deepEqual(await openSteps(request), [legal], 'two of three settle the vote');
    await demo.lawyer.act('approve', request);
    assert.equal((await fetchInstance(request)).status, 'completed');
  },
);

browserTest('the fixes are those of the server, and can be undone', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: FORK_WITHOUT_POLICIES })));
  await sees(checks(page), '2 errors', '“All routes” (after “Submit”)');
  assert.doesNotMatch(await checks(page).innerText(), /bf:/);
  await canvas(page).locator('[data-container-id="fork"] .diagram-badge').click();
  await sees(panel(page), 'Rejecting in the branches');
  await click(checks(page), 'Fix 2 as proposed');
  await sees(checks(page), 'Ready to publish');
  const file = await savedFile(page);
  assert.match(file, /id="fork"[^>]* bf:rejectScope="both"/);
  assert.match(file, /id="board"[^>]* bf:onReject="group"/);
  await page.keyboard.press('Control+z');
  await sees(checks(page), '2 errors');
});

browserTest('the run that leads to a deadlock can be stepped through', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: DEADLOCK })));
  await click(checks(page), 'Show how');
  await sees(page, 'The request reaches “Submit”.');
  while (await button(page, 'Next step').isEnabled()) await click(page, 'Next step');
  await shape(page, 'join').and(page.locator('.mark-fault')).waitFor();
  const passed = await marked(page, 'passed');
  assert.notEqual(passed.includes('legal'), passed.includes('finance'), 'one branch is taken');

  await select(page, 'join');
  await page.locator('.djs-context-pad [data-action="replace"]').click();
  await page.locator('.djs-popup').getByText('One route').click();
  await sees(checks(page), 'Ready to publish');
});

browserTest(
  'a selected step shows where it can reject to, and why not elsewhere',
  async ({ open }) => {
    const page = await open(designer, addressOf(await beginDraft({ xml: SOMETIMES })));
    await select(page, 'boss');
    await shape(page, 'manager').and(page.locator('.mark-target')).waitFor();
    assert.deepEqual(await marked(page, 'sometimes'), ['finance']);
    const rows = panel(page).locator('.target-table li');
    await sees(rows.filter({ hasText: 'Clerk' }), 'Never', /“Clerk”/);

    await panel(page).getByRole('combobox', { name: 'And to these steps' }).click();
    await panel(page).getByRole('listbox').getByRole('option').first().waitFor();
    const offered = await panel(page).getByRole('listbox').locator('.grow').allTextContents();
    assert.deepEqual(offered.sort(), ['Finance', 'Manager', 'Submit']);

    await chooseFromMore(page, 'Reject targets of all steps');
    const cells = dialog(page)
      .getByRole('row')
      .filter({ has: button(page, 'Boss') })
      .getByRole('cell');
    await sees(cells.nth(1), 'Manager');
    await sees(cells.nth(2), 'Finance');
    await sees(cells.nth(3), 'Clerk');
  },
);

browserTest('steps and branches go in between, by mouse or by keyboard', async ({ open }) => {
  const page = await open(designer, '/designer');
  await createProcess(page, 'Travel', 'A simple approval');
  await sees(checks(page), 'Ready to publish');
  const finance = await append(page, 'Approval_1', 'approval', 'Finance');
  await sees(checks(page), '1 error');
  assert.match(await savedFile(page), new RegExp(`sourceRef="${finance}" targetRef="End_1"`));

  await select(page, 'Start_1');
  await page.keyboard.press('a');
  await page.locator('.djs-popup-search input').pressSequentially('two parallel');
  await page.locator('.djs-popup .entry').nth(1).waitFor({ state: 'detached' });
  await page.locator('.djs-popup .entry.selected', { hasText: 'Two parallel' }).waitFor();
  await page.keyboard.press('Enter');
  await sees(checks(page), '4 errors');
  await click(page, 'Undo');
  await sees(checks(page), '1 error');

  await addHere(page, finance, 'When time runs out');
  await sees(panel(page), 'It cancels the step');
  await placeFromPalette(page, 'Service task', canvas(page), { x: 0.5, y: 0.2 });
  await page.keyboard.press('Escape');
  await type(page, 'Topic', 'book');
  const file = await savedFile(page);
  assert.match(file, new RegExp(`boundaryEvent[^>]* attachedToRef="${finance}"`));
  assert.match(file, /serviceTask[^>]* bf:topic="book"/);
});

browserTest('markup in a name stays text, in Chinese too', async ({ open }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const draft = await beginDraft({ xml: FORK_WITHOUT_POLICIES });
  const page = await open(designer, addressOf(draft), { language: 'zh-CN' });
  await select(page, 'board');
  await type(page, '名称', markup);
  await sees(checks(page), `“${markup}”`, '2 个错误');
  await select(page, 'legal');
  await page.keyboard.press('Control+f');
  await page.locator('.djs-search-input input').pressSequentially('img');
  await page.locator('.djs-search-result').first().waitFor();
  await becomes(() => page.locator('.designer img[src="x"]').count(), 0);
});
