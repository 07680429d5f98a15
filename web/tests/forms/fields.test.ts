/** Each kind of field, as a person fills it in and reads it. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rowsOf } from '../../src/domain/forms/cells';
import { lineChanges } from '../../src/domain/forms/lineChanges';
import { addressOf, beginDraft, designer, showView } from '../designer/drawing';
import {
  browserTest,
  button,
  card,
  click,
  dialog,
  fitsTheScreen,
  openTask,
  pick,
  row,
  sees,
  seesNo,
} from '../harness/browser';
import { demo, flowsThrough, modelOf, publishLine } from '../harness/models';
import { becomes } from '../harness/patience';
import { admin, fetchInstance, publish } from '../harness/server';
import { field, finish, paste, submitted, valueIn } from './filling';

const HR = 'flowable:assignee="demo-hr" bf:form="form"';
const MONEY = { decimalDigits: 2, properties: { kind: 'money' } };
const KINDS = [
  { label: 'Train', value: 'train' },
  { label: 'Hotel', value: 'hotel' },
];
const CLAIM = [
  {
    type: 'dynamiclist',
    path: 'lines',
    label: 'Lines',
    validate: { minItems: 1 },
    components: [
      { type: 'datetime', subtype: 'date', key: 'day', dateLabel: 'Day' },
      { type: 'select', key: 'kind', label: 'Kind', values: KINDS },
      { type: 'number', key: 'price', label: 'Price', ...MONEY },
      { type: 'number', key: 'units', label: 'Units', defaultValue: 1 },
      {
        type: 'expression',
        key: 'amount',
        label: 'Amount',
        expression: '=price * units',
        ...MONEY,
      },
      { type: 'filepicker', key: 'invoice', label: 'Invoice' },
    ],
  },
  {
    type: 'expression',
    key: 'total',
    label: 'Total',
    expression: '=sum(lines.amount[item != null])',
    decimalDigits: 2,
    properties: { kind: 'money', capitals: 'true' },
  },
];
await publishLine('claim', { form: CLAIM, steps: { check: `${HR} bf:writes="none"` } });

const PICTURE = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
const file = (name: string, mimeType: string, bytes: Buffer | string) => ({
  name,
  mimeType,
  buffer: Buffer.from(bytes),
});

test('text from a spreadsheet is split into its cells', () => {
  assert.deepEqual(rowsOf('a\t1\r\n"two\nlines ""x"""\t\t3\r\n\t\r\n'), [
    ['a', '1'],
    ['two\nlines "x"', '', '3'],
  ]);
  assert.deepEqual(rowsOf('5" nail\t"big" one'), [['5" nail', '"big" one']]);
});

test('changed lines are told from those that only moved', () => {
  const [a, b, c] = [
    { sku: 'a', cost: 1 },
    { sku: 'b', cost: 2 },
    { sku: 'c', cost: 3 },
  ];
  const [dearer, d] = [
    { sku: 'c', cost: 30 },
    { sku: 'd', cost: 4 },
  ];
  assert.deepEqual(lineChanges([a, b, c], [b, dearer, d]), [
    { number: 2, from: c, to: dearer },
    { number: 3, from: undefined, to: d },
    { number: 1, from: a },
  ]);
  assert.deepEqual(lineChanges([a, b], [{ ...b, note: null }, a]), []);
});

browserTest('rows are pasted, totalled and spelt in capitals', async ({ open }) => {
  const page = await open(demo.employee, '/start/claim');
  await click(page, 'Remove row 1');
  await click(page, 'Submit');
  await sees(page.getByRole('alert'), /Lines.*1/);
  await click(page, 'Add a row');
  const sheet =
    'Day\tKind\tPrice\tUnits\n2027/1/5\tHotel\t¥1,005.00\n2027年1月6日\tBoat\t0.10\t3\n';
  await paste(page.getByLabel('Day'), sheet);
  await sees(field(page, 'Total'), '1,005.30', '壹仟零伍元叁角');
  await sees(field(page, 'Kind').nth(1).getByRole('alert'), 'Kind');
  await page.getByLabel('Kind').nth(1).selectOption('Train');
  await becomes(() => page.getByLabel('Units').first().inputValue(), '1');
  const request = await submitted(page);
  await sees(card(page, 'Details'), '壹仟零伍元叁角', 'Train');
  const { lines, total } = (await fetchInstance(request)).variables;
  assert.equal(Number(total), 1005.3);
  assert.deepEqual(lines, [
    { day: '2027-01-05', kind: 'hotel', price: 1005, units: 1, amount: 1005 },
    { day: '2027-01-06', kind: 'train', price: 0.1, units: 3, amount: 0.3 },
  ]);
});

browserTest('a total that was sent is replaced, and a changed cell is marked', async (visits) => {
  const lines = [30000, 20000, 5].map((price) => ({ kind: 'train', price }));
  const request = await demo.employee.start('claim', { lines, total: 500 });
  const first = await openTask(visits, demo.hr, request);
  await becomes(() => valueIn(field(first, 'Total')).innerText(), '50,005.00');
  await demo.hr.act('reject', request, { comment: 'Too much.' });

  const returned = await openTask(visits, demo.employee, request);
  await returned.getByLabel('Kind').nth(1).selectOption('Hotel');
  await becomes(() => returned.locator('.is-changed').count(), 1);
  await click(returned, 'Remove row 3');
  await finish(returned, 'Resubmit');

  const again = await openTask(visits, demo.hr, request);
  const changes = again.locator('.changed-lines');
  await sees(changes, 'Row 2', 'Removed', '1 other row is unchanged.');
  await becomes(() => changes.locator('mark :is(del, ins)').allInnerTexts(), ['Train', 'Hotel']);
  await becomes(() => changes.locator('tbody tr').count(), 2);
});

browserTest('on a phone each line is a card, and its file may be a photo', async ({ open }) => {
  const page = await open(demo.employee, '/start/claim', { isPhone: true, language: 'zh-CN' });
  await page.getByLabel('Price').fill('12');
  await click(page, '添加一行');
  await sees(page, '第 1 行', '第 2 行');
  await becomes(() => page.getByRole('columnheader').count(), 0);
  await button(page, '日历').first().click();
  await sees(page.getByRole('group', { name: '日历' }), /^\d{4}年\d+月$/, '一');
  await fitsTheScreen(page);
  await click(page, '今天');
  assert.match(await page.getByLabel('Day').first().inputValue(), /^\d{4}-\d\d-\d\d$/);

  const choosing = page.waitForEvent('filechooser');
  await button(page, '拍照').last().click();
  const camera = await choosing;
  await becomes(() => camera.element().getAttribute('capture'), 'environment');
  await camera.setFiles(file('photo.png', 'image/png', PICTURE));
  await submitted(page, '提交');
  await sees(page, 'photo.png');
  await fitsTheScreen(page);
});

browserTest('on a phone the trail breaks no amount and no name of a step', async ({ open }) => {
  const invoice = await demo.employee.call<object>('POST', '/files?name=hotel.pdf', '%PDF-1.4');
  const request = await demo.employee.start('expense', {
    purpose: 'A fair',
    lines: [{ category: 'travel', amount: 1280.5, invoice: [invoice] }],
  });
  await demo.manager.act('approve', request);
  await demo.accountant.act('approve', request);
  const page = await open(demo.auditor, `/audit/requests/${request.id}`, { isPhone: true });
  const operations = page.locator('.audit-operation');
  await sees(operations, 'Demo Accountant');
  for (const text of ['¥1,280.50', 'Accounts 财务审核']) {
    const box = await operations.getByText(text, { exact: true }).first().boundingBox();
    assert(box && box.height < 30, `“${text}” takes more than a line.`);
  }
  await fitsTheScreen(page);
});

browserTest('a calendar is worked with the keys, and a wrong date is refused', async ({ open }) => {
  const page = await open(demo.employee, '/start/claim');
  await page.getByLabel('Day').fill('2027-02-30');
  await click(page, 'Submit');
  await sees(field(page, 'Day').getByRole('alert'), 'Day');
  await page.getByLabel('Day').fill('2027.1.31');
  await click(page, 'Calendar');
  await sees(page, 'January 2027');
  for (const key of ['ArrowRight', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await becomes(() => page.getByLabel('Day').inputValue(), '2027-02-08');
});

browserTest('a required file is kept, previewed, replaced and hidden', async (visits) => {
  const form = [
    {
      type: 'filepicker',
      key: 'offer',
      label: 'Offer',
      accept: 'image/*,application/pdf',
      validate: { required: true },
    },
  ];
  const blind = 'flowable:assignee="demo-cfo" bf:form="form" bf:hidden="offer"';
  await publishLine('offers', { form, steps: { check: `${HR} bf:writes="none"`, blind } });
  const page = await visits.open(demo.employee, '/start/offers');
  const chooser = field(page, 'Offer').locator('input[type=file]');
  await click(page, 'Submit');
  await sees(page.getByRole('alert'), /Offer.*required/);
  await chooser.setInputFiles(file('page.html', 'text/html', '<script>1</script>'));
  await sees(page, 'This field does not take files such as “page.html”.');
  await chooser.setInputFiles(file('first.png', 'image/png', PICTURE));
  await sees(page, 'first.png');
  await page.reload();
  const request = await submitted(page);

  const task = await openTask(visits, demo.hr, request);
  await becomes(() => button(task, 'Replace').count(), 0);
  await task.getByRole('link', { name: 'first.png' }).click();
  const picture = dialog(task).getByRole('img', { name: 'first.png' });
  assert.equal(
    await picture.evaluate((img: HTMLImageElement) => img.decode().then(() => img.naturalWidth)),
    1,
  );
  await demo.hr.act('reject', request, { comment: 'As a PDF, please.' });

  const returned = await openTask(visits, demo.employee, request);
  const second = file('second.pdf', 'application/pdf', '%PDF-1.4');
  await field(returned, 'Offer').locator('input[type=file]').setInputFiles(second);
  const replaced = returned.locator('.is-changed > .form-value');
  await sees(replaced, 'second.pdf');
  const colour = await replaced.evaluate((value) => getComputedStyle(value).backgroundColor);
  assert.notEqual(colour, 'rgba(0, 0, 0, 0)');
  await finish(returned, 'Resubmit');
  const again = await openTask(visits, demo.hr, request);
  await sees(again.locator('.change del'), 'first.png');
  const link = field(again, 'Offer').getByRole('link', { name: 'second.pdf' });
  const href = (await link.getAttribute('href')) ?? '';
  assert.equal((await again.request.get(href)).headers()['content-type'], 'application/pdf');
  await finish(again);

  const last = await openTask(visits, demo.cfo, request);
  assert.doesNotMatch(await last.content(), /first\.png|second\.pdf/);
  assert.equal((await last.request.get(href)).status(), 404);
});

browserTest('a date range counts its working days in halves', async ({ open }) => {
  await admin.call('PUT', '/calendar', {
    weekdays: [1, 2, 3, 4, 5],
    hours: [
      ['09:00', '12:00'],
      ['13:00', '18:00'],
    ],
    days: { '2027-10-01': 'off', '2027-10-02': 'work' },
  });
  const form = [{ type: 'daterange', key: 'away', label: 'Away', unit: 'halfDay' }];
  await publishLine('away', { form, steps: { check: HR } });
  const page = await open(demo.employee, '/start/away');
  await page.getByLabel('First day').fill('2027-09-30');
  await page.getByLabel('Begins in the').selectOption('afternoon');
  await page.getByLabel('Last day').fill('2027-10-04');
  await sees(page, '2.5 working days');
  const request = await submitted(page);
  await sees(page, '2027-09-30 afternoon to 2027-10-04 afternoon · 2.5 working days');
  const { away } = (await fetchInstance(request)).variables;
  assert.equal((away as { days: number }).days, 2.5);

  for (const isPhone of [false, true]) {
    const inbox = await open(demo.hr, '/', { isPhone });
    const range = inbox.locator('.request-summary > span', { hasText: '2.5 working days' });
    assert(await range.evaluate((text) => text.scrollWidth <= text.clientWidth), 'It is cut off.');
  }

  const morning = { start: '2027-10-05', startHalf: 'am', end: '2027-10-05', endHalf: 'am' };
  const short = await demo.employee.start('away', { away: morning });
  await sees(
    await open(demo.employee, `/requests/${short.id}`),
    /^2027-10-05 morning · 0.5 working days$/,
  );
});

browserTest(
  'a field keeps its file in a request that is saved for later, but not in a copy',
  async ({ open }) => {
    const form = [{ type: 'filepicker', key: 'scan', label: 'Scan' }];
    await publishLine('scans', { form, steps: { check: HR } });
    const page = await open(demo.employee, '/start/scans');
    await field(page, 'Scan')
      .locator('input[type=file]')
      .setInputFiles(file('scan.png', 'image/png', PICTURE));
    await sees(page, 'scan.png');
    await click(page, 'Save for later');
    await click(row(page, 'scans'), 'Continue');
    await sees(page, 'scan.png');
    const request = await submitted(page);
    await sees(page, 'scan.png');

    await admin.call('POST', `/instances/${request.id}/cancel`, { comment: 'Too early' });
    await page.reload();
    await click(page, 'Request again');
    await sees(page, 'Add a file');
    await seesNo(page, 'scan.png');
  },
);

browserTest('defaults, conditions and checks follow what is typed', async (visits) => {
  const department = { type: 'textfield', properties: { picker: 'department' } };
  const components = [
    { ...department, key: 'own', label: 'Own', defaultValue: '=applicant().department' },
    { ...department, key: 'payer', label: 'Payer' },
    { type: 'textfield', key: 'note', label: 'Note', defaultValue: 'Usual' },
    { type: 'checkbox', key: 'urgent', label: 'Urgent' },
    {
      type: 'textfield',
      key: 'why',
      label: 'Why',
      conditional: { hide: '=not(urgent)' },
      validate: { required: true },
    },
    { type: 'number', key: 'cost', label: 'Cost' },
    { type: 'textfield', key: 'quote', label: 'Quote', validate: { required: '=cost > 100' } },
    { type: 'number', key: 'paid', label: 'Paid', readonly: '=cost = 0' },
  ];
  const checks = [{ require: '=paid <= cost', message: 'More was paid than it cost.' }];
  const schema = JSON.stringify({ type: 'default', components, checks });
  await publish(
    modelOf(
      'rules',
      `<extensionElements><bf:form id="form"><![CDATA[${schema}]]></bf:form></extensionElements>
      <startEvent id="start" bf:form="form"/><userTask id="check" name="Check" ${HR}/>
      <endEvent id="end"/>${flowsThrough('start', 'check', 'end')}`,
    ),
  );
  await admin.call('PUT', '/departments/north', { name: 'North office' });
  const { department: own } = await admin.call<{ department: string }>(
    'GET',
    '/users/demo-employee',
  );
  const { name: ownName } = await admin.call<{ name: string }>('GET', `/departments/${own}`);

  const page = await visits.open(demo.employee, '/start/rules');
  await sees(field(page, 'Own'), ownName);
  await pick(page, 'Payer', 'North office');
  await page.getByLabel('Note').fill('');
  await becomes(() => page.getByLabel('Why').count(), 0);
  await page.getByLabel('Urgent').check();
  await page.getByLabel('Cost').fill('101');
  await page.getByLabel('Paid').fill('200');
  await sees(page, 'More was paid than it cost.');
  await click(page, 'Submit');
  await sees(page.getByRole('alert'), /Why.*required/, /Quote.*required/);
  await page.getByLabel('Why').fill('A deadline');
  await page.getByLabel('Cost').fill('0');
  await page.getByLabel('Paid').waitFor({ state: 'detached' });
  const request = await submitted(page);
  await sees(card(page, 'Details'), 'North office', 'A deadline');
  const stored = (await fetchInstance(request)).variables;
  assert.deepEqual(
    [stored.own, stored.payer, stored.note, stored.paid],
    [own, 'north', null, undefined],
  );

  const task = await openTask(visits, demo.hr, request);
  await task.getByLabel('Urgent').uncheck();
  await seesNo(task, 'Why');
  await finish(task);
  assert.equal((await fetchInstance(request)).variables.why ?? null, null);
});

browserTest('a step with its own form shows the request, and its answers show', async (visits) => {
  const form = (id: string, ...labels: string[]) => {
    const components = labels.map((label) => ({
      type: 'textfield',
      key: label.toLowerCase(),
      label,
    }));
    return `<bf:form id="${id}">${JSON.stringify({ type: 'default', components })}</bf:form>`;
  };
  await publish(
    modelOf(
      'two',
      `<extensionElements>${form('ask', 'Item', 'Account')}${form('reply', 'Verdict')}</extensionElements>
      <startEvent id="start" bf:form="ask"/>
      <userTask id="check" name="Check" flowable:assignee="demo-hr" bf:form="reply" bf:hidden="account"/>
      <userTask id="last" name="Last" flowable:assignee="demo-cfo" bf:writes="none"/>
      <endEvent id="end"/>${flowsThrough('start', 'check', 'last', 'end')}`,
    ),
  );
  const request = await demo.employee.start('two', { item: 'A desk', account: '6222' });
  const task = await openTask(visits, demo.hr, request);
  await sees(field(task, 'Item'), 'A desk');
  assert.doesNotMatch(await card(task, 'Details').innerText(), /Account|6222/);
  await task.getByLabel('Verdict').fill('Oak will do');
  await finish(task);
  for (const page of [
    await openTask(visits, demo.cfo, request),
    await visits.open(demo.employee, `/requests/${request.id}`),
  ])
    await sees(card(page, 'Details'), 'A desk', 'Verdict', 'Oak will do');
});

browserTest('components that hold no value show, and typed text stays text', async ({ open }) => {
  const form = [
    { type: 'textfield', key: 'who', label: 'Who' },
    { type: 'text', text: '## Rules\nFor **{{who}}**' },
    {
      type: 'html',
      content:
        '<i>To {{who}}</i><script>throw 1</script><a href="javascript:1" name="kept">Run</a><img src="https://example.org/a">',
    },
    { type: 'image', source: `data:image/png;base64,${PICTURE.toString('base64')}`, alt: 'Logo' },
    { type: 'iframe', label: 'Policy', url: 'https://example.org/policy' },
    { type: 'table', columns: [{ key: 'city', label: 'City' }], dataSource: '=[{city: "Xiamen"}]' },
    {
      type: 'documentPreview',
      dataSource: '=[{endpoint: "https://example.org/d", metadata: {fileName: "terms.pdf"}}]',
    },
    { type: 'separator' },
    { type: 'spacer' },
    { type: 'button', action: 'reset', label: 'Start over' },
  ];
  await publishLine('shown', { form, steps: { check: HR } });
  const page = await open(demo.employee, '/start/shown');
  const typed = '[a](https://example.org) <u>*b*</u>';
  await page.getByLabel('Who').fill(typed);
  await sees(page.locator('.rich-text strong'), typed);
  await sees(page.locator('.rich-text i'), `To ${typed}`);
  await sees(page.getByRole('heading', { level: 2 }), 'Rules');
  await sees(page.getByRole('cell'), 'Xiamen');
  await page.getByRole('img', { name: 'Logo' }).waitFor();
  const links = await page.locator('.form a[href]').allInnerTexts();
  assert.deepEqual(links, ['Policy', 'terms.pdf']);
  await becomes(() => page.locator('.rich-text :is(script, [name], [src])').count(), 0);
  await click(page, 'Start over');
  await becomes(() => page.getByLabel('Who').inputValue(), '');
});

browserTest('a trial run computes, and passes a step that only reads', async ({ open }) => {
  const form = JSON.stringify({ type: 'default', components: CLAIM });
  const xml = modelOf(
    'tried',
    `<extensionElements><bf:form id="form">${form}</bf:form></extensionElements>
    <startEvent id="start" bf:form="form"/><userTask id="check" name="Check" ${HR} bf:writes="none"/>
    <userTask id="last" name="Last" ${HR} bf:writes="lines.units"/>
    <endEvent id="end"/>${flowsThrough('start', 'check', 'last', 'end')}`,
  );
  const page = await open(designer, addressOf(await beginDraft({ xml })));
  await showView(page, 'Try it');
  await page.getByLabel('Price').fill('0.1');
  await click(page, 'Start');
  await sees(card(page, 'Check'), '壹角');
  await click(card(page, 'Check'), 'Approve');
  await card(page, 'Last').getByLabel('Units').fill('3');
  await sees(card(page, 'Last'), '叁角');
  await becomes(() => button(card(page, 'Last'), 'Add a row').count(), 0);
  await click(card(page, 'Last'), 'Approve');
  await card(page, 'Last').waitFor({ state: 'detached' });
});
