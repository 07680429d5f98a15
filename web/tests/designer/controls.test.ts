import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import {
  browserTest,
  button,
  card,
  chooseFromMore,
  click,
  confirm,
  dialog,
  fitsTheScreen,
  pick,
  row,
  sees,
  seesNo,
} from '../harness/browser';
import { demo, publishClaim, startExpense } from '../harness/models';
import {
  addressOf,
  beginDraft,
  checks,
  designer,
  listAddressOf,
  panel,
  savedFile,
  showView,
} from './drawing';
import { becomes } from '../harness/patience';
import { compare, enter } from './building';
import { addStep, step } from './listing';

const control = (page: Page, name: string) => page.getByRole('listitem', { name, exact: true });

/** A draft of a published process, with one change to its file. */
async function draftOf(key: string, from: string | RegExp, to: string) {
  const { xml } = await beginDraft({ key });
  assert.notEqual(xml.replace(from, to), xml);
  return addressOf(await beginDraft({ xml: xml.replace(from, to) }));
}

browserTest('a control of the demo is broken, played and mended', async ({ open }) => {
  const page = await open(designer, listAddressOf(await beginDraft({ key: 'contract' })));
  const large = control(page, 'Large contracts 大额合同');
  await showView(page, 'Controls');
  await sees(large, 'Proved', 'Amount 合同金额 is over 50000');

  await showView(page, 'Form');
  await page.getByRole('tab', { name: 'Who sees what' }).click();
  await page
    .getByRole('combobox', { name: /Amount.*Board signs|Board signs.*Amount/ })
    .selectOption('editable');
  await showView(page, 'Controls');
  await sees(
    large,
    'Can be broken',
    '“Large contracts 大额合同” can be broken like this',
    /Board signs.*Amount/,
  );
  await click(page, 'Publish');
  await becomes(() => button(dialog(page), 'Publish version 2').isDisabled(), true);

  await click(dialog(page), 'Play it');
  await sees(page.locator('.trial-panel'), 'The engine stops the next step', /Large contracts/);
  await sees(
    card(page, 'What has happened'),
    /^The initiator started the request/,
    /finished “Budget check/,
  );
  await seesNo(page, /^(A|B|[MH]\d)( finished.*)?$/);

  await showView(page, 'Steps');
  await checks(page)
    .getByRole('button', { name: /Large contracts/ })
    .click();
  await large.getByRole('button', { name: /read-only/ }).click();
  await sees(large, 'Proved');
});

browserTest('controls are written with pickers, kept, and waived', async ({ open }) => {
  await publishClaim();
  const page = await open(
    designer,
    await draftOf('claim', 'process id="claim"', 'process id="ruled"'),
  );
  await showView(page, 'Controls');
  await click(page, 'Require an approval');
  const first = control(page, 'Control 1');
  await pick(first, 'Who must have approved', 'Committee');
  await sees(first, 'Can be broken');
  await click(first, 'any request is made');
  const when = first.getByRole('group', { name: 'When it applies' });
  await when.getByRole('combobox').nth(0).selectOption('amount');
  await when.getByRole('combobox').nth(1).selectOption('over');
  await when.getByLabel('Value').fill('5000');
  await click(when, 'Done');
  await first.getByLabel('Before which step').selectOption('payment');
  await sees(first, 'is over 5000', 'Proved');
  await click(page, 'Require different people');
  const second = control(page, 'Control 2');
  await pick(second, 'Steps that need different people', 'Manager');
  await pick(second, 'Steps that need different people', 'Accounts');
  await sees(second, 'Proved');
  assert.match(
    await savedFile(page),
    /when="=amount (&gt;|&#62;) 5000" approvedBy="committee" before="payment"/,
  );
  await click(page, 'Publish');
  await confirm(page);

  const request = await demo.employee.start('ruled', {
    purpose: 'Fair',
    category: 'travel',
    amount: 9000,
  });
  const trail = await open(demo.admin, `/audit/requests/${request.id}`);
  await click(card(trail, 'Controls').getByRole('group', { name: 'Control 1' }), 'Waive');
  await dialog(trail).getByLabel('Reason').fill('The board agreed by letter.');
  await confirm(trail);
  const own = await open(demo.employee, `/requests/${request.id}`, { isPhone: true });
  await sees(
    card(own, 'Controls'),
    'Waived',
    /Demo Admin.* waived it/,
    'The board agreed by letter.',
  );
  await becomes(() => button(own, 'Waive').count(), 0);
  await fitsTheScreen(own);
});

browserTest('a new limit is shown by its cases and on past requests', async ({ open }) => {
  await startExpense('Small claim', 900);
  await startExpense('Middling claim', 7000);
  const address = await draftOf('claim', /amount &gt; 5000/, 'amount &gt; 10000');
  const page = await open(demo.admin, address);
  await showView(page, 'Controls');
  await sees(row(page, 'is over 10,000'), 'Committee');
  await seesNo(row(page, 'is up to 10,000'), 'Committee');
  await click(page, 'Replay past requests');
  await sees(page, '1 of 2 requests would have gone differently');
  await sees(row(page, 'Middling claim'), /No longer goes to .*Demo CFO.* at “Committee/);

  await chooseFromMore(page, 'Compare with the published version');
  const changes = dialog(page).getByRole('complementary');
  await sees(
    changes,
    /is over 5,000 and up to 10,000 no longer reach “Committee/,
    /Amount.* is over 10000/,
  );
  await becomes(() => changes.getByRole('listitem').count(), 1);
  const route = card(page, 'This draft').locator(
    '.djs-connection.mark-changed > .djs-visual > path',
  );
  assert.equal(await route.evaluate((path) => getComputedStyle(path).stroke), 'rgb(217, 119, 6)');

  const limited = await open(designer, address);
  await click(limited, 'Publish');
  await click(dialog(limited), 'Replay past requests');
  await sees(dialog(limited), '2 requests were left out');
  await seesNo(dialog(limited), 'Middling claim');
});

browserTest(
  'a comparison lists added branches once, and not also where they meet',
  async ({ open }) => {
    const page = await open(designer, listAddressOf(await beginDraft({ key: 'contract' })));
    await addStep(page, 'Draft 提交合同', 'Branches by condition');
    await enter(await compare(panel(page), 'Amount 合同金额', 'is over'), '9000');
    await sees(step(page, 'Condition 1').first(), /is over 9000/);
    await chooseFromMore(page, 'Compare with the published version');
    const names = dialog(page).getByRole('complementary').getByRole('listitem').locator('strong');
    await names.first().waitFor();
    await becomes(
      async () => (await names.allTextContents()).sort().join(', '),
      'Approval, Branches by condition, Branches by condition → Approval',
    );
  },
);
