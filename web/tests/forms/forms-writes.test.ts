/** What a form stores: the person's changes and nothing else, and one request for one form. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import {
  addingLine,
  applied,
  changedAt,
  rebased,
  removingLine,
  setting,
} from '../../src/domain/forms/edits';
import { addressOf, beginDraft, designer, showView } from '../designer/drawing';
import { browserTest, card, click, dialog, openTask, sees } from '../harness/browser';
import { demo, flowsThrough, modelOf, publishLine } from '../harness/models';
import { becomes } from '../harness/patience';
import { admin, fetchInstance, publish, type Instance } from '../harness/server';
import { finish, submitted } from './filling';

const SEAT = 'flowable:assignee="demo-hr" bf:form="form"';
const COST = { type: 'number', key: 'cost', label: 'Cost' };
const PAID = { type: 'number', key: 'paid', label: 'Paid', disabled: true };
const FORM = [
  { type: 'dynamiclist', path: 'lines', label: 'Lines', components: [COST, PAID] },
  { type: 'group', path: 'order', components: [{ type: 'textfield', key: 'note', label: 'Note' }] },
  { type: 'datetime', subtype: 'date', key: 'due', dateLabel: 'Due' },
];
const [A, B, C] = [
  '{"cost":1200.10,"sku":"a ","erpId":9007199254740993,"paid":1.0}',
  '{"cost":2,"sku":"b"}',
  '{"cost":3.00,"sku":"c","erpId":null}',
];
const ORDER = '"order":{"note":"old","id":1234567890123456789}';
const DUE = '"due":"2027-01-31T00:00:00Z"';
const DATA = `"lines":[${A},${B},${C}],${ORDER},${DUE}`;

await publishLine('lines', { form: FORM, steps: { check: SEAT, last: SEAT } });

const start = (key: string, members: string) =>
  demo.employee.call<Instance>('POST', '/instances', `{"key":"${key}","variables":{${members}}}`);

async function holds({ id }: { id: string }, ...members: string[]) {
  const stored = await admin.text(`/instances/${id}`);
  for (const member of members) assert(stored.includes(member), `${member} in ${stored}`);
}

const removeLine = (page: Page, number: number) => click(page, `Remove row ${number}`);

test('edits follow their lines when the list changes under them', () => {
  const [a, b, c] = [{ id: 1 }, { id: 2 }, { id: 3 }];
  let edit = changedAt([a, b, c], undefined, [2, 'cost'], setting(5));
  edit = changedAt([a, b, c], edit, [], removingLine(1));
  edit = changedAt([a, b, c], edit, [], addingLine({ cost: 9 }));
  const over = (fresh: { id: number; sku?: string }[]) => {
    let isLost = false;
    const value = applied(
      fresh,
      rebased(edit, fresh, () => (isLost = true)),
    );
    return [value, isLost];
  };
  assert.deepEqual(over([b, c]), [[{ id: 3, cost: 5 }, { cost: 9 }], false]);
  assert.deepEqual(over([a, b, { id: 3, sku: 'x' }]), [
    [a, { id: 3, sku: 'x', cost: 5 }, { cost: 9 }],
    false,
  ]);
  assert.deepEqual(over([b, { id: 4 }, a]), [[{ id: 4 }, a, { cost: 9 }], true]);
});

browserTest(
  'lines are removed, added and emptied, and the rest stays as it was',
  async (visits) => {
    const request = await start('lines', DATA);
    const page = await openTask(visits, demo.hr, request);
    await becomes(() => page.getByLabel('Due').inputValue(), '2027-01-31');
    await page.getByLabel('Cost').nth(1).fill('3');
    await removeLine(page, 2);
    await becomes(() => page.getByLabel('Cost').nth(1).inputValue(), '3.00');
    await click(page, 'Add a row');
    await page.getByLabel('Cost').nth(2).fill('4.50');
    await page.getByLabel('Note').fill('new');
    await finish(page);
    await holds(request, `"lines":[${A},${C},{"cost":4.50}]`, ORDER.replace('old', 'new'), DUE);

    const last = await openTask(visits, demo.hr, request);
    for (const number of [3, 2, 1]) await removeLine(last, number);
    await finish(last);
    await holds(request, '"lines":[]');
  },
);

browserTest('an empty list stays empty, and a missing one is not made up', async (visits) => {
  for (const variables of [{ lines: [] }, {}]) {
    const request = await demo.employee.start('lines', variables);
    await finish(await openTask(visits, demo.hr, request));
    const stored = (await fetchInstance(request)).variables;
    assert.deepEqual(stored, { ...variables, initiator: demo.employee.id });
  }
});

browserTest('a draft holds only what was typed, and lies over fresh data', async (visits) => {
  const request = await start('lines', DATA);
  const page = await openTask(visits, demo.hr, request);
  await page.getByLabel('Cost').nth(2).fill('30');
  await page.getByLabel('Note').fill('mine');
  assert.doesNotMatch(await page.evaluate<string>('JSON.stringify(sessionStorage)'), /erpId|1200/);
  const change = (members: string) =>
    admin.call('PATCH', `/instances/${request.id}/variables`, `{${members}}`);
  await change(`"lines":[${B},${C}],"order":{"note":"old","id":2}`);
  await page.reload();
  await becomes(() => page.getByLabel('Cost').nth(1).inputValue(), '30');

  await change(`"lines":[${C}],"due":"2029-09-09"`);
  await page.evaluate('document.dispatchEvent(new Event("visibilitychange"))');
  await page.getByLabel('Cost').nth(1).waitFor({ state: 'detached' });
  await finish(page);
  const order = '"order":{"note":"mine","id":2}';
  await holds(request, `"lines":[${C.replace('3.00', '30')}]`, order, '2029-09-09');
});

browserTest('handing back, resubmitting and requesting again keep the rest too', async (visits) => {
  const request = await start('lines', DATA);
  await demo.hr.act('delegate', request, { user: demo.lawyer.id });
  const delegated = await openTask(visits, demo.lawyer, request);
  await delegated.getByLabel('Cost').nth(1).fill('20');
  await finish(delegated, 'Hand back');
  await demo.hr.act('reject', request, { comment: 'Say more.' });
  const returned = await openTask(visits, demo.employee, request);
  await returned.getByLabel('Note').fill('more');
  await finish(returned, 'Resubmit');
  const expected = [
    `"lines":[${A},${B.replace('2', '20')},${C}]`,
    ORDER.replace('old', 'more'),
    DUE,
  ];
  await holds(request, ...expected);

  await demo.hr.act('refuse', request, { comment: 'No.' });
  const again = await visits.open(demo.employee, `/requests/${request.id}`);
  await click(again, 'Request again');
  await holds(await submitted(again), ...expected);
});

browserTest('plain fields send only the one that was changed', async (visits) => {
  const name = '${text} ${blank} ${price} ${tags} ${order.note}';
  const body = `<startEvent id="start"/><userTask id="check" flowable:assignee="demo-hr"/>
    <userTask id="last" name="${name}" flowable:assignee="demo-hr"/><endEvent id="end"/>
    ${flowsThrough('start', 'check', 'last', 'end')}`;
  await publish(modelOf('plain', body), 'import');
  const kept = ['"text":"two\\nlines "', '"blank":"  "', '"price":1e3', ORDER];
  const request = await start('plain', [...kept, '"tags":["a"]'].join());
  const page = await openTask(visits, demo.hr, request);
  await page.getByLabel('tags').fill('');
  await finish(page);
  await holds(request, ...kept, '"tags":[]');
});

browserTest(
  'an untouched field gives its default, and a box that a route reads',
  async (visits) => {
    const form = [
      { type: 'textfield', key: 'grade', label: 'Grade', defaultValue: 'B' },
      { type: 'checkbox', key: 'read', label: 'Read' },
      { type: 'checkbox', key: 'unread', label: 'Unread' },
      { type: 'textfield', key: 'why', label: 'Why', conditional: { hide: '=not(read)' } },
    ];
    const steps = { check: SEAT, last: `${SEAT} flowable:skipExpression="\${read}"` };
    await publishLine('answers', { form, steps, isFormOnStart: false });
    const request = await demo.employee.start('answers');
    const page = await openTask(visits, demo.hr, request);
    await page.getByLabel('Read', { exact: true }).check();
    await page.getByLabel('Why').fill('Never mind');
    await page.getByLabel('Read', { exact: true }).uncheck();
    await finish(page);
    const expected = { grade: 'B', read: false, initiator: demo.employee.id };
    assert.deepEqual((await fetchInstance(request)).variables, expected);
  },
);

browserTest('a trial run changes only what was changed', async ({ open }) => {
  const forms = [
    FORM,
    [{ ...FORM[0], components: [COST, { type: 'textfield', key: 'sku', label: 'SKU' }] }],
  ]
    .map(
      (components, index) =>
        `<bf:form id="f${index}">${JSON.stringify({ type: 'default', components })}</bf:form>`,
    )
    .join('');
  const task = (id: string, more: string) =>
    `<userTask id="${id}" name="${id}" flowable:assignee="demo-hr" ${more}/>`;
  const xml = modelOf(
    'trialLines',
    `<extensionElements>${forms}</extensionElements><startEvent id="start" bf:form="f1"/>
    ${task('Prices', 'bf:form="f0"')}${task('Last', 'bf:form="f1"')}<endEvent id="end"/>
    ${flowsThrough('start', 'Prices', 'Last', 'end')}`,
  );
  const page = await open(designer, addressOf(await beginDraft({ xml })));
  await showView(page, 'Try it');
  await page.getByLabel('SKU').fill('a-1');
  await click(page, 'Start');
  await card(page, 'Prices').getByLabel('Cost').fill('1200.10');
  await click(card(page, 'Prices'), 'Approve');
  await becomes(() => card(page, 'Last').getByLabel('SKU').inputValue(), 'a-1');
  await becomes(() => card(page, 'Last').getByLabel('Cost').inputValue(), '1200.10');
});

browserTest('a new request shows the form of the task that submitting passes', async ({ open }) => {
  const form = [
    { type: 'number', key: 'amount', label: 'Amount', validate: { max: 100 } },
    { type: 'number', key: 'score', label: 'Score' },
  ];
  const apply = 'bf:approvers="initiator" bf:passFirstTime="true" bf:form="form" bf:hidden="score"';
  await publishLine('first', {
    form,
    steps: { apply, check: SEAT, last: SEAT },
    isFormOnStart: false,
  });
  const page = await open(demo.employee, '/start/first');
  await page.getByLabel('Amount').fill('500');
  await click(page, 'Submit');
  await sees(page.getByRole('alert'), /Amount.*100/);
  await becomes(() => page.getByLabel('Score').count(), 0);
  await page.getByLabel('Amount').fill('50');
  const request = await submitted(page);
  await demo.hr.act('approve', request, { variables: { score: 31337 } });
  assert.doesNotMatch(await demo.employee.text(`/instances/${request.id}`), /"score":/);
});

/** The server acts on the next POST to that address, and the page never hears. */
const loseAnswer = (page: Page, url: string) =>
  page.route(url, (route) => route.fetch().then(() => route.abort()), { times: 1 });

async function requestsNamed(name: string) {
  const { items } = await admin.call<{ items: (Instance & { name: string })[] }>(
    'GET',
    '/instances?limit=1000',
  );
  return items.filter((request) => request.name === name);
}

browserTest('a form whose answer was lost makes one request, edited or not', async ({ open }) => {
  for (const name of ['Unedited', 'Edited']) {
    const page = await open(demo.employee, '/start/lines');
    await page.getByLabel('Title in lists').fill(name);
    await page.getByLabel('Note').fill('first');
    await loseAnswer(page, '**/api/v1/instances');
    await click(page, 'Submit');
    await sees(page, 'The server did not answer.');
    await page.reload();
    if (name === 'Edited') {
      await page.getByLabel('Note').fill('second');
      await click(page, 'Submit');
      await sees(page, 'This request had already been submitted');
    }
    await click(page, name === 'Edited' ? 'Open the request' : 'Submit');
    await page.waitForURL('**/requests/*');
    const [only, ...others] = await requestsNamed(name);
    assert(only && others.length === 0);
    await holds(only, '"note":"first"', '"lines":[]');
  }
});

browserTest('after a lost answer, a second request is made only on purpose', async ({ open }) => {
  const page = await open(demo.employee, '/start/lines');
  await page.getByLabel('Title in lists').fill('Twice');
  await loseAnswer(page, '**/api/v1/instances');
  await click(page, 'Submit');
  await sees(page, 'The server did not answer.');
  await page.reload();
  await page.getByLabel('Note').fill('second');
  await click(page, 'Submit');
  await click(dialog(page), 'Submit as a second request');
  await page.waitForURL('**/requests/*');
  assert.equal((await requestsNamed('Twice')).length, 2);
});

browserTest('files whose answer was lost are attached once', async ({ open }) => {
  const page = await open(demo.employee, '/start/lines');
  const files = ['one', 'two'].map((text) => ({
    name: 'quote.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from(text),
  }));
  const choose = () => card(page, 'Attachments').locator('input[type=file]').setInputFiles(files);
  await page.getByLabel('Title in lists').fill('With files');
  await choose();
  await loseAnswer(page, '**/attachments?*');
  await click(page, 'Submit');
  await sees(page, 'may not be attached yet');
  await page.reload();
  await sees(page, 'Choose these again: quote.txt');
  await choose();
  const { id } = await submitted(page);
  const { items } = await admin.call<{ items: unknown[] }>('GET', `/instances/${id}/attachments`);
  assert.deepEqual([items.length, (await requestsNamed('With files')).length], [2, 1]);
});
