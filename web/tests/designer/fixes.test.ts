import assert from 'node:assert/strict';
import { addressOf, beginDraft, checks, designer, savedFile } from './drawing';
import { browserTest, button, click, sees, seesNo } from '../harness/browser';
import { flowsThrough, modelOf } from '../harness/models';

const components = [
  { type: 'number', id: 'amount', key: 'amount', label: 'Amount' },
  {
    type: 'select',
    id: 'kind',
    key: 'kind',
    label: 'Kind',
    values: [
      { label: 'Travel', value: 't' },
      { label: 'Meals', value: 'm' },
    ],
  },
];

const xml = modelOf(
  'mended',
  `<extensionElements><bf:form id="f">${JSON.stringify({ type: 'default', components })}</bf:form></extensionElements>
  <startEvent id="start" bf:form="f"/><exclusiveGateway id="size" name="Size" default="to-end"/><endEvent id="end"/>
  <userTask id="boss" name="Boss" flowable:assignee="demo-manager"/>${flowsThrough('start', 'size', 'end')}
  <sequenceFlow id="big" sourceRef="size" targetRef="boss">
    <conditionExpression>=amount &gt; 5 and kind = "Travel"</conditionExpression></sequenceFlow>
  <sequenceFlow id="done" sourceRef="boss" targetRef="end"/>`,
);

browserTest('a form and a condition are mended one click at a time', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml })));
  await click(checks(page), 'Write "t"');
  await seesNo(checks(page), 'is no option');
  await click(
    checks(page).getByRole('listitem').filter({ hasText: '“Amount”' }),
    'Make it required',
  );
  await seesNo(checks(page), 'rests on “Amount”');
  await sees(checks(page), 'rests on “Kind”');
  const file = await savedFile(page);
  assert.match(file, /kind = "t"/);
  assert.equal(file.match(/"required"/g)?.length, 1);
  await button(page, 'Undo').click();
  await sees(checks(page), 'rests on “Amount”');
});
