/** An approval matrix, from a spreadsheet to the people whom it asks. */
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { hasAll, publish } from './building';
import {
  addressOf,
  beginDraft,
  choose,
  designer,
  savedFile,
  select,
  showView,
  type,
} from './drawing';
import {
  browserTest,
  button,
  card,
  click,
  confirm,
  dialog,
  pick,
  sees,
  seesNo,
} from '../harness/browser';
import { demo } from '../harness/models';
import { becomes } from '../harness/patience';
import { admin, fetchInstance } from '../harness/server';

const required = { validate: { required: true } };
const FORM = JSON.stringify({
  type: 'default',
  components: [
    { type: 'number', key: 'amount', label: 'Amount', ...required },
    {
      type: 'select',
      key: 'kind',
      label: 'Kind',
      values: [
        { label: 'Travel', value: 'travel' },
        { label: 'Equipment', value: 'kit' },
      ],
      ...required,
    },
  ],
});

const fileOf = (key: string, first: string, extensions = `<bf:form id="f">${FORM}</bf:form>`) =>
  `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" ${extensions && 'xmlns:bf="urn:backflow:bpmn:1"'}
    xmlns:camunda="http://camunda.org/schema/1.0/bpmn" targetNamespace="urn:test">
  <process id="${key}" name="Purchase" isExecutable="true">
    ${extensions && `<extensionElements>${extensions}</extensionElements>`}
    <startEvent id="start" ${extensions && 'bf:form="f"'}/>
    <${first} id="first" name="First"/>
    <userTask id="review" name="Review" camunda:assignee="demo-hr"/>
    <endEvent id="end"/>
    <sequenceFlow id="f1" sourceRef="start" targetRef="first"/>
    <sequenceFlow id="f2" sourceRef="first" targetRef="review"/>
    <sequenceFlow id="f3" sourceRef="review" targetRef="end"/>
  </process>
</definitions>`;

const MATRIX = `Amount (¥)\tKind\tApprovers
< 5,000\t\tManager
≥ 5,000\tTravel\tDemo CFO 财务总监
1万以上\tEquipment\tNobody`;

const findings = (page: Page) => page.locator('.table-findings');
const cellAt = (page: Page, row: number, column: number) =>
  page.locator(`.table-desk td[data-coords="${row}:${column}"]`);

async function askedFor(key: string, variables: object) {
  const { tasks } = await fetchInstance(await demo.employee.start(key, variables));
  return tasks.map(({ assignee }) => assignee);
}

browserTest('a matrix is pasted, mended, and names the approvers', async ({ open }) => {
  const draft = await beginDraft({ xml: fileOf('matrix', 'userTask') });
  const page = await open(designer, addressOf(draft));
  await showView(page, 'Tables');
  await click(page, 'Paste from a spreadsheet');
  await dialog(page).getByLabel('Cells').fill(MATRIX);
  await sees(dialog(page), 'Row 4, “Approvers”: there is no “Nobody”.');
  await becomes(() => button(dialog(page), 'Confirm').isDisabled(), true);
  await dialog(page).getByLabel('Cells').fill(MATRIX.replace('Nobody', 'demo-hr'));
  await sees(dialog(page), '3 rules can be read.');
  await confirm(page);
  await sees(findings(page), '“Amount (¥)” is 5000, “Kind” is “Equipment”');
  await page.locator('td[data-names="Demo CFO 财务总监"]').waitFor();

  await cellAt(page, 2, 0).getByRole('textbox').fill('>= 5000');
  await seesNo(findings(page), 'No rule');
  await click(page, 'Undo');
  await sees(findings(page), 'No rule');
  await click(page, 'Redo');
  await sees(cellAt(page, 2, 0), '>= 5000');
  await cellAt(page, 2, 2).click();
  await page.locator('.cell-bar .chip').getByRole('button').click();
  await pick(page.locator('.cell-bar'), 'Approvers', 'Demo CEO');

  await showView(page, 'Diagram');
  await select(page, 'first');
  await choose(page, 'Who approves', 'A decision table');
  await choose(page, 'Table', 'Approval matrix');
  await showView(page, 'Form');
  await page
    .locator('.form-sheet')
    .getByRole('button', { name: /^Amount/ })
    .click();
  await type(page, 'Variable', 'total');
  await showView(page, 'Tables');
  await sees(page.locator('.table-desk'), 'Amount (¥)');
  await sees(findings(page), 'Used by First');
  await publish(page);
  assert.deepEqual(await askedFor('matrix', { total: 4999, kind: 'kit' }), ['demo-manager']);
  assert.deepEqual(await askedFor('matrix', { total: 5000, kind: 'travel' }), ['demo-cfo']);
  assert.deepEqual(await askedFor('matrix', { total: 5000, kind: 'kit' }), ['demo-ceo']);

  const request = await demo.employee.start('matrix', { total: 6000, kind: 'travel' });
  await sees(
    await open(admin, `/audit/requests/${request.id}`),
    'First: by rule 2 of “Approval matrix”',
  );
});

browserTest('a table is begun from fields, in Chinese', async ({ open }) => {
  const draft = await beginDraft({ xml: fileOf('fields', 'userTask') });
  const page = await open(designer, addressOf(draft), { language: 'zh-CN' });
  await showView(page, '决策表');
  await click(page, '新建决策表');
  await dialog(page).getByLabel('Kind').check();
  await confirm(page);
  await sees(page.locator('.table-desk'), '命中策略');
  await cellAt(page, 0, 0).click();
  await pick(page.locator('.cell-bar'), 'Kind', 'Travel');
  await sees(findings(page), '当“Kind”为“Equipment”时');
  const watermark = page.locator('.table-desk .bjs-powered-by');
  assert.match((await watermark.getAttribute('style')) ?? '', /position: absolute/);
  await watermark.click();
  await sees(page, 'Web-based tooling');
});

const RISK = `<?xml version="1.0" encoding="UTF-8"?>
<definitions xmlns="http://www.omg.org/spec/DMN/20151101/dmn.xsd" id="d" name="d" namespace="urn:test">
  <decision id="risk" name="Risk"><decisionTable hitPolicy="FIRST">
    <input label="Amount"><inputExpression typeRef="double"><text>amount</text></inputExpression></input>
    <output name="level" typeRef="string"/>
    <rule><inputEntry><text>&gt; 100</text></inputEntry><outputEntry><text>'high'</text></outputEntry></rule>
    <rule><inputEntry/><outputEntry><text>"low"</text></outputEntry></rule>
  </decisionTable></decision>
</definitions>`;

browserTest('a rule task of Camunda 7 is imported with its table', async ({ open }) => {
  const task = `businessRuleTask camunda:decisionRef="risk" camunda:resultVariable="risk"
    camunda:mapDecisionResult="singleEntry"`;
  const page = await open(designer, '/designer');
  await page
    .getByLabel('BPMN file')
    .setInputFiles(
      Object.entries({ 'risk.dmn': RISK, 'rated.bpmn': fileOf('rated', task, '') }).map(
        ([name, text]) => ({ name, mimeType: 'text/xml', buffer: Buffer.from(text) }),
      ),
    );
  await sees(card(page, 'Translated'), 'which is now part of the process');
  await page.keyboard.press('Escape');
  await select(page, 'first');
  await type(page, 'Put the result in', 'grade');
  await showView(page, 'Tables');
  await cellAt(page, 0, 0).getByRole('textbox').fill('> 200');
  await publish(page);
  for (const [amount, grade] of [
    [200, 'low'],
    [201, 'high'],
  ]) {
    const { variables } = await fetchInstance(await demo.employee.start('rated', { amount }));
    assert.equal(variables.grade, grade);
  }
});

browserTest('a call gets its body and its test of success', async ({ open }) => {
  const draft = await beginDraft({ xml: fileOf('called', 'serviceTask bf:endpoint="erp"') });
  const page = await open(designer, addressOf(draft));
  await select(page, 'first');
  await type(page, 'What it is sent', '{amount: amount}');
  await type(page, 'It has succeeded when', 'code = 1');
  await showView(page, 'Form');
  await page
    .locator('.form-sheet')
    .getByRole('button', { name: /^Amount/ })
    .click();
  await type(page, 'Variable', 'total');
  hasAll(await savedFile(page), 'bf:body="={amount: total}"', 'bf:success="=code = 1"');
});
