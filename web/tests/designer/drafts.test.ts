/** Trying a draft, sharing it, and its files and versions. */
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import {
  addressOf,
  beginDraft,
  checks,
  choose,
  designer,
  savedFile,
  select,
  shape,
  showView,
  type,
} from './drawing';
import { FROM_FLOWABLE, line, TIGHT_LABEL, TWO_PROCESSES } from './models';
import {
  browserTest,
  button,
  card,
  chooseFromMore,
  click,
  confirm,
  dialog,
  pick,
  sees,
} from '../harness/browser';
import { demo } from '../harness/models';
import { becomes } from '../harness/patience';
import { publish } from '../harness/server';

browserTest(
  'a draft is tried as anybody, with a reject, and nothing is stored',
  async ({ open }) => {
    const page = await open(designer, addressOf(await beginDraft({ xml: line('tried') })));
    await showView(page, 'Try it');
    await pick(page, 'Start as', 'Demo Employee');
    await page.getByLabel('Amount').fill('120');
    await click(page, 'Start');
    await click(card(page, 'Manager'), 'Approve');
    await click(card(page, 'Boss'), 'Reject');
    await dialog(page).getByRole('textbox').fill('Too dear');
    await confirm(page);
    await sees(card(page, 'Manager'), 'Round 2');
    await sees(page, /Demo CEO.* rejected at “Boss”, back to “Manager”/, 'Too dear');
    await click(page, 'Undo a step');
    await click(card(page, 'Boss'), 'Approve');
    await sees(page, 'The request has ended');
    assert.doesNotMatch(await demo.admin.text('/instances?limit=1000'), /"tried"/);
  },
);

browserTest('the second of two designers is told, and loses nothing', async ({ open }) => {
  const address = addressOf(await beginDraft({ xml: line('shared') }));
  const first = await open(designer, address);
  const second = await open(demo.admin, address);
  await select(second, 'boss');
  await select(first, 'manager');
  await type(first, 'Name', 'Team lead');
  await savedFile(first);

  await type(second, 'Name', 'Chief');
  await sees(second, /Demo Designer.* has saved this draft since you opened it/);
  await click(second, 'Compare');
  await sees(dialog(second).getByRole('complementary'), 'Team lead', 'Chief');
  await second.keyboard.press('Escape');
  await click(second, 'Keep mine as a new draft');
  await second.waitForURL((url) => !url.pathname.endsWith(address));
  assert.match(await savedFile(second), /name="Chief"/);
  assert.doesNotMatch(await savedFile(first), /name="Chief"/);
});

browserTest('work that could not be saved survives a reload', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: line('offline') })));
  page.on('dialog', (question) => void question.accept());
  await select(page, 'manager');
  await page.context().setOffline(true);
  await type(page, 'Name', 'Team lead');
  await sees(page, 'Not saved');
  await page.context().setOffline(false);
  await page.reload();
  await sees(shape(page, 'manager'), 'Team lead');
  assert.match(await savedFile(page), /name="Team lead"/);
});

browserTest(
  'another engine’s file is laid out and reported on, and keeps other tools’ marks',
  async ({ open }) => {
    const page = await open(designer, '/designer');
    const file = { name: 'payment.bpmn20.xml', mimeType: 'text/xml' };
    await page
      .getByLabel('BPMN file')
      .setInputFiles({ ...file, buffer: Buffer.from('<definitions') });
    await sees(page, /Line 1/);
    await page
      .getByLabel('BPMN file')
      .setInputFiles({ ...file, buffer: Buffer.from(FROM_FLOWABLE) });
    await sees(card(page, 'Needs a person'), /“Book”/);
    await card(page, 'Assumed').waitFor();
    await card(page, 'Needs a person').getByRole('button', { name: '“Book”' }).click();
    await shape(page, 'book').and(page.locator('.selected')).waitFor();
    await sees(checks(page), 'Ready to publish');
    assert.equal(
      new URL(page.url()).searchParams.get('imported'),
      null,
      'a reload does not open the report again',
    );

    await select(page, 'check');
    await type(page, 'Name', 'Check twice');
    const downloading = page.waitForEvent('download');
    await chooseFromMore(page, 'Export as BPMN');
    const exported = await readFile(await (await downloading).path(), 'utf8');
    assert.match(exported, /<process [^>]*tool:owner="Treasury"/);
    assert.match(exported, /name="Check twice"[^>]* tool:colour="red"/);
    assert.match(exported, /<tool:cost currency="CNY">\s*<tool:hours>2<\/tool:hours>/);
    assert.match(exported, /errorCode="NO_FUNDS"/);
    assert.match(exported, /BPMNShape [^>]*bpmnElement="check"/);
  },
);

browserTest(
  'two versions are compared, and a stale draft is not published unasked',
  async ({ open }) => {
    await publish(line('versioned'));
    const stale = await beginDraft({ key: 'versioned' });
    const page = await open(designer, '/designer/models/versioned');
    await click(page, 'Edit');
    await page.waitForURL((url) => url.pathname.endsWith(stale.id));
    await select(page, 'boss');
    await page.getByRole('checkbox', { name: 'The initiator', exact: true }).check();

    await publish(line('versioned').replace('name="Manager"', 'name="Team lead"'));
    await click(page, 'Publish');
    await sees(dialog(page), /Version 2 .* is in use/);
    await becomes(() => button(dialog(page), 'Publish version 3').isDisabled(), true);
    await dialog(page).getByLabel('Replace it all the same').check();
    await confirm(page);

    await click(page, 'Compare version 3 with the one before');
    const changes = dialog(page).getByRole('complementary');
    await sees(changes, 'Team lead', 'May reject to', /The previous step.*The initiator/);
    await card(page, 'Version 3').last().locator('[data-element-id="boss"].mark-changed').waitFor();
  },
);

browserTest('each process of a file can be reached and mended', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: TWO_PROCESSES })));
  await shape(page, 'BuyingCheck').waitFor();
  await checks(page).getByRole('button', { name: '“Check Paying”' }).click();
  await shape(page, 'PayingCheck').and(page.locator('.selected')).waitFor();
  await choose(page, 'Who approves', 'The initiator’s manager');
  await sees(checks(page), 'Ready to publish');

  await page.getByLabel('Processes in this file').selectOption('Buying');
  await shape(page, 'BuyingCheck').waitFor();
  await type(page, 'Name', 'Purchase');
  const file = await savedFile(page);
  assert.match(file, /id="Buying" name="Purchase"/);
  assert.match(file, /BPMNShape [^>]*bpmnElement="PayingCheck"/);
});

browserTest('a name that another tool has measured is not cut in two', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: TIGHT_LABEL })));
  const lines = shape(page, 'start_label').locator('tspan');
  await lines.first().waitFor();
  await becomes(() => lines.allTextContents(), ['received']);
});
