/** Doing what an import's report says gives a process that runs. */
import assert from 'node:assert/strict';
import {
  choose,
  designer,
  shape,
  openSection,
  panel,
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
  openTask,
  sees,
  seesNo,
} from '../harness/browser';
import { demo } from '../harness/models';
import { openSteps } from '../harness/server';

const LEAVE = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:flowable="http://flowable.org/bpmn" targetNamespace="urn:test">
  <process id="keyed" name="Keyed leave" isExecutable="true">
    <startEvent id="start"/>
    <userTask id="check" name="Check" flowable:assignee="demo-manager" flowable:formKey="check"/>
    <exclusiveGateway id="verdict" default="no"/>
    <userTask id="file" name="File it" flowable:assignee="demo-hr"/>
    <endEvent id="end"/>
    <sequenceFlow id="f1" sourceRef="start" targetRef="check"/>
    <sequenceFlow id="f2" sourceRef="check" targetRef="verdict"/>
    <sequenceFlow id="yes" name="Grant" sourceRef="verdict" targetRef="file">
      <conditionExpression>\${status == 'granted'}</conditionExpression>
    </sequenceFlow>
    <sequenceFlow id="no" name="Deny" sourceRef="verdict" targetRef="end"/>
    <sequenceFlow id="f3" sourceRef="file" targetRef="end"/>
  </process>
</definitions>`;

browserTest('a step keeps its buttons when its form is drawn', async (visits) => {
  const page = await visits.open(designer, '/designer');
  await page
    .getByLabel('BPMN file')
    .setInputFiles({ name: 'leave.bpmn', mimeType: 'text/xml', buffer: Buffer.from(LEAVE) });
  await sees(card(page, 'Needs a person'), /forms that are not in the file/);
  await page.keyboard.press('Escape');
  await select(page, 'file');
  await choose(page, 'Who approves', 'Each department head up to a level');
  await type(page, 'Up to level', '2');
  await select(page, 'check');
  await openSection(page, 'Form and fields');
  await click(panel(page), 'New form');
  await showView(page, 'Diagram');
  const file = await savedFile(page);
  for (const part of ['bf:form="keyed_form"', 'bf:translation="2"', '"departmentHeadChain"']) {
    assert.ok(file.includes(part), file);
  }
  await click(page, 'Publish');
  await confirm(page);
  await sees(page, 'In use');

  const request = await demo.employee.start('keyed', {});
  const task = await openTask(visits, demo.manager, request);
  await button(task, 'Deny').waitFor();
  await click(task, 'Grant');
  await confirm(task);
  assert.deepEqual(await openSteps(request), ['file']);
});

browserTest(
  'the report says in either language who may approve their own request',
  async (visits) => {
    const yudao = LEAVE.replace(
      'flowable:assignee="demo-hr"',
      'flowable:candidateStrategy="30" flowable:candidateParam="demo-hr"',
    );
    for (const [language, part, sentence] of [
      ['en', 'Translated', (step: string) => `“${step}” may approve their own request`],
      ['zh-CN', '已自动转换', (step: string) => `“${step}”的审批人，可以审批自己的申请`],
    ] as const) {
      const page = await visits.open(designer, '/designer', { language });
      await page
        .getByLabel(/BPMN/)
        .setInputFiles({ name: 'leave.bpmn', mimeType: 'text/xml', buffer: Buffer.from(yudao) });
      await sees(card(page, part), sentence('Check'), sentence('File it'));
    }
  },
);

browserTest('a sub-process with no id is drawn, and can be published', async (visits) => {
  const unnamed = `<subProcess triggeredByEvent="true"><endEvent id="over"/>
    <startEvent id="heard"><messageEventDefinition messageRef="withdrawn"/></startEvent>
    <sequenceFlow sourceRef="heard" targetRef="over"/></subProcess></process>`;
  const buffer = Buffer.from(LEAVE.replace('"keyed"', '"unnamed"').replace('</process>', unnamed));
  const page = await visits.open(designer, '/designer');
  await page
    .getByLabel('BPMN file')
    .setInputFiles({ name: 'a.bpmn', mimeType: 'text/xml', buffer });
  await sees(page, 'Import report');
  await page.keyboard.press('Escape');
  await shape(page, 'heard').waitFor();
  await click(page, 'Publish');
  await confirm(page);
  await sees(page, 'In use');
});

browserTest('a draft keeps the import’s error until it is marked as resolved', async (visits) => {
  const twoTopics = LEAVE.replace('"keyed"', '"topics"').replace(
    /<userTask id="file".*/,
    `<sendTask id="file" name="File it" flowable:topic="old"><extensionElements>
      <z:taskDefinition xmlns:z="http://camunda.org/schema/zeebe/1.0" type="new"/>
    </extensionElements></sendTask>`,
  );
  const page = await visits.open(designer, '/designer');
  await page
    .getByLabel('BPMN file')
    .setInputFiles({ name: 'a.bpmn', mimeType: 'text/xml', buffer: Buffer.from(twoTopics) });
  await sees(card(page, 'Needs a person'), 'has the topic “old”');
  await page.keyboard.press('Escape');
  await click(page, 'Publish');
  await sees(dialog(page), /The import left an error: “File it” has the topic “old”/);
  await click(dialog(page), 'Mark as resolved');
  await seesNo(dialog(page), 'The import left an error');
  await confirm(page);
  await sees(page, 'In use');
});

const jsonFile = (name: string, content: unknown) => ({
  name,
  mimeType: 'application/json',
  buffer: Buffer.from(JSON.stringify(content)),
});

const approval = (id: string, name: string, person: string, childNode?: object) => ({
  ...{ id, name, type: 11, approveType: 1, approveMethod: 1, childNode },
  ...{ candidateStrategy: 30, candidateParam: person },
});

const MANY_DAYS = { and: true, rules: [{ leftSide: 'days', opCode: '>', rightSide: '3' }] };

const STEP_LIST = {
  ...{ id: 'StartUserNode', type: 10, name: '发起人' },
  childNode: approval('check', '主管审批', 'demo-manager', {
    ...{ id: 'length', type: 51, name: '条件分支' },
    conditionNodes: [
      {
        ...{ id: 'long', type: 50, name: '超过三天' },
        conditionSetting: { conditionType: 2, conditionGroups: { conditions: [MANY_DAYS] } },
        childNode: {
          ...approval('file', '人事审批', 'demo-hr'),
          rejectHandler: { type: 2, returnNodeId: 'check' },
          fieldsPermission: [
            { field: 'days', permission: '2' },
            { field: 'period', permission: '3' },
          ],
        },
      },
      { id: 'short', type: 50, name: '其他情况', conditionSetting: { defaultFlow: true } },
    ],
    childNode: {
      ...{ id: 'copy', type: 12, name: '抄送人', candidateStrategy: 30, candidateParam: 'demo-hr' },
      childNode: { id: 'EndEvent', type: 1, name: '结束' },
    },
  }),
};

const FORM_CREATE = {
  name: '请假单',
  conf: '{}',
  fields: [
    { type: 'inputNumber', field: 'days', title: '天数', $required: true },
    { type: 'datePicker', field: 'period', title: '起止日期', props: { type: 'daterange' } },
    { type: 'input', field: 'reason', title: '事由', props: { type: 'textarea' } },
    { type: 'signaturePad', field: 'signed', title: '签名' },
  ].map((rule) => JSON.stringify(rule)),
};

browserTest('yudao’s step list and its form become a process that runs', async (visits) => {
  const page = await visits.open(designer, '/designer');
  const form = jsonFile('form.json', FORM_CREATE);
  await page.getByLabel('BPMN file').setInputFiles(form);
  await sees(page, 'The file is a form of form-create');
  await page
    .getByLabel('BPMN file')
    .setInputFiles([
      jsonFile('model.json', { key: 'listed', name: '请假', simpleModel: STEP_LIST }),
      form,
    ]);
  await sees(
    card(page, 'Needs a person'),
    /“签名” \(signaturePad\) of the form “请假单” is left out/,
  );
  await sees(card(page, 'Translated'), /: 主管审批”/, /: 天数”/, /: 起止日期”/);
  await page.keyboard.press('Escape');
  await click(page, 'Publish');
  await confirm(page);
  await sees(page, 'In use');

  const request = await demo.employee.start('listed', { days: 4, reason: '回乡探亲' });
  const task = await openTask(visits, demo.manager, request);
  await sees(task, '事由', '回乡探亲', 'submitting the request did this step');
  await click(task, 'Approve');
  await confirm(task);
  assert.deepEqual(await openSteps(request), ['file']);
});

browserTest('the outcomes of Flowable’s form are its step’s buttons', async (visits) => {
  const page = await visits.open(designer, '/designer');
  const model = LEAVE.replace('id="keyed"', 'id="formed"');
  await page.getByLabel('BPMN file').setInputFiles([
    { name: 'leave.bpmn', mimeType: 'text/xml', buffer: Buffer.from(model) },
    jsonFile('check.form', {
      key: 'check',
      fields: [{ id: 'note', name: 'Note for the file', type: 'multi-line-text' }],
      outcomeVariableName: 'status',
      outcomes: [{ name: 'granted' }, { name: 'denied' }],
    }),
  ]);
  await sees(card(page, 'Translated'), /The form “check” is now part of/);
  await page.keyboard.press('Escape');
  await click(page, 'Publish');
  await confirm(page);
  await sees(page, 'In use');

  const request = await demo.employee.start('formed', {});
  const task = await openTask(visits, demo.manager, request);
  await task.getByLabel('Note for the file').fill('Too short notice');
  await click(task, 'Deny');
  await confirm(task);
  assert.deepEqual(await openSteps(request), []);
});
