/** Doing what an import's report says gives a process that runs. */
import assert from 'node:assert/strict';
import { choose, designer, openSection, panel, savedFile, select, showView, type } from './drawing';
import { browserTest, button, card, click, confirm, openTask, sees } from '../harness/browser';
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
