/** The form's designer, from the click to what the server enforces. */
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { browserTest, button, click, confirm, dialog, pick, sees } from '../harness/browser';
import { demo, flowsThrough, modelOf } from '../harness/models';
import { becomes } from '../harness/patience';
import { openSteps, type Account } from '../harness/server';
import {
  addField,
  cell,
  compare,
  deselect,
  enter,
  fieldCard,
  group,
  hasAll,
  mark,
  publish,
  sheet,
  showFormTab,
  tick,
} from './building';
import {
  addressOf,
  beginDraft,
  choose,
  designer,
  openSection,
  panel,
  savedFile,
  select,
  showView,
  type,
} from './drawing';
import { line, SOMETIMES } from './models';

const editing = async (xml: string) => addressOf(await beginDraft({ xml }));
const labels = (page: Page) => sheet(page).getByRole('button').allTextContents();
const sometimes = (key: string) => SOMETIMES.replaceAll('"sometimes"', `"${key}"`);

const form = (id: string, ...components: object[]) =>
  `<bf:form id="${id}"><![CDATA[${JSON.stringify({ type: 'default', components })}]]></bf:form>`;
const text = (key: string, label: string, more = {}) => ({
  type: 'textfield',
  key,
  label,
  ...more,
});

/** Submit, Manager, Finance. */
function twoSteps(key: string, forms: string, [start, manager, finance]: string[]) {
  return modelOf(
    key,
    `<extensionElements>${forms}</extensionElements>
    <startEvent id="start" name="Submit" ${start ?? ''}/>
    <userTask id="manager" name="Manager" bf:approvers="manager" ${manager ?? ''}/>
    <userTask id="finance" name="Finance" bf:approvers="people" bf:approverValue="demo-cfo" ${finance ?? ''}/>
    <endEvent id="end"/>${flowsThrough('start', 'manager', 'finance', 'end')}`,
  );
}

async function grid(page: Page) {
  await showFormTab(page, 'Who sees what');
  const cells = await page.locator('.access-grid select').all();
  const entry = async (each: (typeof cells)[number]) =>
    `${(await each.getAttribute('aria-label')) ?? ''}: ${await each.inputValue()}`;
  return (await Promise.all(cells.map(entry))).sort();
}

async function editRoute(page: Page) {
  await showView(page, 'Diagram');
  await select(page, 'size');
  await panel(page).getByRole('button', { name: 'To Finance' }).click();
}

/** In SOMETIMES, whether the request takes the route with the condition. */
async function goesToFinance(who: Account, key: string, variables: object) {
  const request = await who.start(key, { amount: 1, ...variables });
  await demo.hr.act('approve', request);
  await demo.manager.act('approve', request);
  return (await openSteps(request)).includes('finance');
}

browserTest('a form is designed here, and the server enforces it', async ({ open }) => {
  const page = await open(designer, await editing(line('formed')));
  await showView(page, 'Form');
  await addField(page, 'Number', 'Days', 'days');
  await type(page, 'At least', '100');
  await type(page, 'At most', '10');
  await sees(panel(page), 'No value can meet both limits.');
  await sees(page.locator('.form-findings'), /Days/);
  await type(page, 'At least', '');
  await choose(page, 'Required', 'Yes');
  await click(page, 'Move up');
  assert.deepEqual(await labels(page), ['Amount', 'Days', 'Purpose']);
  await click(page, 'Undo');
  assert.deepEqual(await labels(page), ['Amount', 'Purpose', 'Days']);

  await showView(page, 'Diagram');
  await select(page, 'manager');
  await openSection(page, 'Form and fields');
  await mark(page, 'Days', 'Manager', 'Editable');
  await mark(page, 'Purpose', 'Manager', 'Hidden');
  await publish(page);

  await assert.rejects(demo.employee.start('formed', { amount: 1 }), /422.*Days/);
  await assert.rejects(demo.employee.start('formed', { amount: 1, days: 11 }), /422.*Days/);
  const request = await demo.employee.start('formed', { amount: 1, days: 5, purpose: 'Secret' });
  assert.doesNotMatch(await demo.manager.text(`/instances/${request.id}`), /Secret/);
  await assert.rejects(demo.manager.act('approve', request, { variables: { amount: 2 } }), /422/);
  const { variables } = await demo.manager.act('approve', request, { variables: { days: 4 } });
  assert.equal(variables.days, 4);
});

browserTest(
  'a field for an approver takes no variable and no mark of another',
  async ({ open }) => {
    const marks = ['bf:form="a"', 'bf:form="a" bf:writes="none" bf:hidden="text1"', 'bf:form="a"'];
    const page = await open(
      designer,
      await editing(twoSteps('own', form('a', text('text1', 'Account')), marks)),
    );
    await showView(page, 'Form');
    await addField(page, 'Short text', 'Remark');
    await showFormTab(page, 'Who sees what');
    await becomes(() => cell(page, 'Remark', 'Finance').inputValue(), 'readOnly');
    await mark(page, 'Remark', 'Manager', 'Editable');
    await publish(page);

    const request = await demo.employee.start('own', { text1: 'Secret' });
    assert.doesNotMatch(await demo.manager.text(`/instances/${request.id}`), /Secret/);
    await assert.rejects(
      demo.manager.act('approve', request, { variables: { text1: 'x' } }),
      /422/,
    );
    await demo.manager.act('approve', request, { variables: { text2: 'Fine' } });
    assert.match(await demo.cfo.text(`/instances/${request.id}`), /Secret.*Fine/s);
  },
);

browserTest('a hidden field stays hidden wherever it is dragged', async ({ open }) => {
  const lines = {
    type: 'dynamiclist',
    path: 'lines',
    label: 'Lines',
    components: [text('item', 'Item')],
  };
  const marks = ['bf:form="a"', 'bf:form="a" bf:writes="none" bf:hidden="account"', 'bf:form="a"'];
  const xml = twoSteps('dragged', form('a', text('account', 'Account'), lines), marks);
  const page = await open(designer, await editing(xml));
  await showView(page, 'Form');
  await fieldCard(page, 'Account').dragTo(fieldCard(page, 'Item'));
  await showFormTab(page, 'Who sees what');
  for (const access of ['Hidden', 'Editable', 'Read-only'])
    await mark(page, 'Lines', 'Manager', access);
  await becomes(() => cell(page, 'Lines › Account', 'Manager').inputValue(), 'hidden');

  await mark(page, 'Lines', 'Finance', 'Hidden');
  await showFormTab(page, 'Fields');
  await fieldCard(page, 'Item').click();
  await choose(page, 'It lies in', 'The form itself');
  await showFormTab(page, 'Who sees what');
  await becomes(() => cell(page, 'Item', 'Finance').inputValue(), 'hidden');
  await publish(page);

  const request = await demo.employee.start('dragged', {
    item: 'Pen',
    lines: [{ account: 'Secret' }],
  });
  const seen = await demo.manager.text(`/instances/${request.id}`);
  assert.match(seen, /Pen/);
  assert.doesNotMatch(seen, /Secret/);
});

browserTest('a first form keeps the marks that steps already have', async ({ open }) => {
  const xml = twoSteps('first', '', ['', 'bf:hidden="account" bf:writes="verdict"']);
  const page = await open(designer, await editing(xml));
  await showView(page, 'Form');
  await click(page, 'New form');
  await addField(page, 'Short text', 'Account', 'account');
  await showFormTab(page, 'Who sees what');
  await becomes(() => cell(page, 'Account', 'Manager').inputValue(), 'hidden');
  hasAll(await savedFile(page), 'bf:writes="verdict"', 'bf:hidden="account"');
});

browserTest(
  'a field that is added after a mark on the start is the applicant’s',
  async ({ open }) => {
    const fields = form('a', text('a', 'A'), text('b', 'B'), text('c', 'C'));
    const marks = ['bf:form="a" bf:writes="a b"', 'bf:form="a" bf:writes="b c"', 'bf:form="a"'];
    const page = await open(designer, await editing(twoSteps('later', fields, marks)));
    await showView(page, 'Form');
    await addField(page, 'Short text', 'D', 'd');
    await showFormTab(page, 'Who sees what');
    await mark(page, 'B', 'Submit', 'Read-only');
    await showFormTab(page, 'Fields');
    await addField(page, 'Short text', 'E', 'e');
    await publish(page);

    for (const name of ['b', 'c'])
      await assert.rejects(demo.employee.start('later', { [name]: 'x' }), /variable_not_writable/);
    const request = await demo.employee.start('later', { a: 'x', d: 'x', e: 'x' });
    await assert.rejects(demo.manager.act('approve', request, { variables: { e: 'y' } }), /422/);
  },
);

browserTest('several forms open as one, and are joined with nothing lost', async ({ open }) => {
  const purpose = text('purpose', 'Purpose', { custom: { kept: true } });
  const limit = { type: 'number', key: 'limit', label: 'Limit', validate: { max: 7 } };
  const forms =
    form('a', purpose, text('account', 'Account'), text('code', 'Code')) +
    form('b', { ...purpose, readonly: true }, limit, text('code', 'Booking code'));
  const marks = ['bf:form="a"', 'bf:form="a" bf:writes="none" bf:hidden="account"', 'bf:form="b"'];
  const xml = twoSteps('several', forms, marks).replace('"max":7', '"max":12345678901234567890.10');
  const page = await open(designer, await editing(xml));
  await showView(page, 'Form');
  assert.deepEqual(await labels(page), ['Purpose', 'Account', 'Code', 'Limit', 'Booking code']);
  await becomes(() => button(page, 'Join them into one form').isDisabled(), true);
  await fieldCard(page, 'Purpose').click();
  await type(page, 'Label', 'Reason');
  await fieldCard(page, 'Booking code').click();
  await type(page, 'Variable', 'booking');
  assert.equal((await savedFile(page)).match(/"label": "Reason"/g)?.length, 2);

  const before = await grid(page);
  hasAll(before.join(), 'Limit at Finance: editable', 'Reason at Finance: readOnly');
  await showFormTab(page, 'Fields');
  await deselect(page);
  await click(page, 'Join them into one form');
  assert.deepEqual(await labels(page), ['Reason', 'Account', 'Code', 'Limit', 'Booking code']);
  assert.deepEqual(await grid(page), before);
  const file = await savedFile(page);
  assert.equal(file.match(/<bf:form /g)?.length, 1);
  hasAll(file, '"kept": true', '12345678901234567890.10');
  await publish(page);

  await assert.rejects(demo.employee.start('several', { limit: 1 }), /variable_not_writable/);
  const request = await demo.employee.start('several', { purpose: 'Fair', account: 'Secret' });
  assert.doesNotMatch(await demo.manager.text(`/instances/${request.id}`), /Secret/);
  await demo.manager.act('approve', request);
  await assert.rejects(demo.cfo.act('approve', request, { variables: { purpose: 'x' } }), /422/);
  await demo.cfo.act('approve', request, { variables: { limit: 3, booking: 'B-1' } });
});

browserTest('conditions, formulas, names and marks follow a renamed field', async ({ open }) => {
  const page = await open(designer, await editing(sometimes('renamed')));
  await editRoute(page);
  await choose(page, 'Comparison', 'is at least');
  await showFormTab(page, 'Who sees what');
  await mark(page, 'Amount', 'Manager', 'Editable');
  await showFormTab(page, 'Fields');
  await addField(page, 'Formula', 'Twice', 'twice');
  await click(panel(page), 'Edit the formula');
  const formula = dialog(page).getByRole('textbox', { name: 'Formula' });
  await formula.fill('2 * (');
  await dialog(page).locator('[role="status"] .tone-danger').waitFor();
  await formula.fill('2 × ');
  await click(group(dialog(page), 'Fields'), 'Amount');
  await becomes(() => formula.inputValue(), '2 × [Amount]');
  await enter(group(dialog(page), 'Try it with').getByLabel('Amount'), '0.35');
  await sees(dialog(page), 'Result: 0.7');
  await confirm(page);

  await fieldCard(page, 'Amount').click();
  await type(page, 'Label', 'Total');
  await type(page, 'Variable', 'total');
  const file = await savedFile(page);
  hasAll(
    file,
    '=total &gt;= 5000',
    'name="Total is at least 5000"',
    'bf:writes="total"',
    '=2 * total',
  );
  assert.doesNotMatch(file, /amount/i);
});

browserTest('a field that is hidden from readers stays so when it is renamed', async ({ open }) => {
  const page = await open(designer, await editing(sometimes('secret')));
  await openSection(page, 'Hidden from readers');
  await tick(page, 'Amount');
  await showView(page, 'Form');
  await fieldCard(page, 'Amount').click();
  await type(page, 'Variable', 'total');
  hasAll(await savedFile(page), 'bf:hiddenFromReaders="total"');
});

browserTest('routes and rules follow an option whose stored value is renamed', async ({ open }) => {
  const page = await open(designer, await editing(sometimes('options')));
  await showView(page, 'Form');
  await addField(page, 'Drop-down', 'Kind', 'kind');
  await addField(page, 'Short text', 'Why', 'why');
  await choose(page, 'Required', 'Yes');
  await choose(page, 'Shown', 'Only when…');
  await (await compare(group(panel(page), 'Shown'), 'Kind', 'is')).selectOption('Option 2');
  await editRoute(page);
  await (await compare(panel(page), 'Kind', 'is')).selectOption('Option 2');
  await showView(page, 'Form');
  await fieldCard(page, 'Kind').click();
  await enter(panel(page).getByLabel('Stored as').last(), 'urgent');
  assert.doesNotMatch(await savedFile(page), /option2/);
  await publish(page);

  await assert.rejects(demo.employee.start('options', { amount: 1, kind: 'urgent' }), /422.*Why/);
  assert(await goesToFinance(demo.employee, 'options', { kind: 'urgent', why: 'Rain' }));
  assert(!(await goesToFinance(demo.employee, 'options', { kind: 'option1' })));
  const { variables } = await demo.employee.start('options', { amount: 1, why: 'Unasked' });
  assert.equal(variables.why ?? null, null);
});

browserTest('a route asks for a date, a department or a group', async ({ open }) => {
  const page = await open(designer, await editing(sometimes('typed')));
  await showView(page, 'Form');
  await addField(page, 'Date', 'Day', 'day');
  await editRoute(page);
  await enter(await compare(panel(page), 'Day', 'is after'), '2027-12-31');
  const last = panel(page).locator('.comparison').last();
  await click(page, 'Add a comparison');
  await compare(panel(page), 'Applicant’s department', 'is within');
  await pick(last, 'Value', 'Finance');
  await click(page, 'Add a comparison');
  await compare(panel(page), 'Applicant’s groups', 'includes');
  await pick(last, 'Value', 'Legal team');
  await choose(page, 'How the comparisons combine', 'Any of these holds');
  hasAll(
    await savedFile(page),
    'Day is after 2027-12-31 or Applicant’s department is within Finance 财务部 or Applicant’s groups includes Legal team',
  );
  await publish(page);

  assert(await goesToFinance(demo.employee, 'typed', { day: '2028-01-01' }));
  assert(!(await goesToFinance(demo.employee, 'typed', { day: '2027-02-01' })));
  assert(!(await goesToFinance(demo.employee, 'typed', {})));
  assert(await goesToFinance(demo.accountant, 'typed', {}));
  assert(await goesToFinance(demo.lawyer, 'typed', {}));
});

browserTest('defaults, checks, required when and a least number of lines', async ({ open }) => {
  const page = await open(designer, await editing(line('ruled')));
  await showView(page, 'Form');
  await addField(page, 'Department', 'Unit', 'unit');
  await choose(page, 'Default', 'The applicant’s department');
  await addField(page, 'Date', 'From', 'first');
  await choose(page, 'Default', 'Today');
  await addField(page, 'Date', 'To', 'last');
  await choose(page, 'Required', 'When…');
  await enter(await compare(group(panel(page), 'Required'), 'Amount', 'is over'), '100');
  await addField(page, 'Line items', 'Lines', 'lines');
  await type(page, 'Fewest lines', '2');
  await addField(page, 'Short text', 'Item', 'what');
  await deselect(page);
  await click(page, 'Add a check');
  const value = await compare(panel(page), 'To', 'is not before');
  await tick(page, 'Compare with a field');
  await value.selectOption('From');
  await type(page, 'Otherwise say', 'It ends before it begins.');
  await publish(page);

  const start = (more: object) =>
    demo.employee.start('ruled', { amount: 1, lines: [{ what: 'a' }, { what: 'b' }], ...more });
  await assert.rejects(start({ lines: [{ what: 'a' }] }), /422.*Lines/);
  await assert.rejects(start({ amount: 101 }), /422.*To/);
  await assert.rejects(start({ last: '2001-01-01' }), /It ends before it begins\./);
  const { variables } = await start({});
  assert.equal(variables.unit, 'demo-sales');
  assert.match(JSON.stringify(variables.first), /^"\d{4}-\d\d-\d\d"$/);
});
