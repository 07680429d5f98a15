/** A file that calls Java opens as a draft, and runs once its calls are replaced. */
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { beginDraft, checks, designer, listAddressOf, shape, showView } from './drawing';
import { browserTest, card, click, confirm, dialog, row, sees, seesNo } from '../harness/browser';
import { demo } from '../harness/models';
import { admin, openSteps, SERVER_URL } from '../harness/server';

const purchase = (key: string) => `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:flowable="http://flowable.org/bpmn" targetNamespace="urn:test">
  <process id="${key}" name="Purchase ${key}" isExecutable="true">
    <startEvent id="start"/>
    <exclusiveGateway id="size" name="How large?" default="small"/>
    <userTask id="boss" name="Boss" flowable:assignee="\${staff.managerOf(execution)}"/>
    <userTask id="board" name="Board" flowable:assignee="\${signer}">
      <multiInstanceLoopCharacteristics flowable:collection="\${signers}" flowable:elementVariable="signer">
        <completionCondition>\${votes.enough(execution)}</completionCondition>
      </multiInstanceLoopCharacteristics>
    </userTask>
    <endEvent id="end"/>
    <sequenceFlow id="f1" sourceRef="start" targetRef="size"/>
    <sequenceFlow id="large" sourceRef="size" targetRef="boss">
      <conditionExpression>\${limits.needsBoss(amount)}</conditionExpression>
    </sequenceFlow>
    <sequenceFlow id="small" sourceRef="size" targetRef="board"/>
    <sequenceFlow id="f2" sourceRef="boss" targetRef="board"/>
    <sequenceFlow id="f3" sourceRef="board" targetRef="end"/>
  </process>
</definitions>`;

const importFile = (page: Page, key: string) =>
  page
    .getByLabel(/BPMN/)
    .setInputFiles({ name: 'a.bpmn', mimeType: 'text/xml', buffer: Buffer.from(purchase(key)) });

async function asWorker(route: string, body: object): Promise<unknown> {
  const answer = await fetch(`${SERVER_URL}/external-job-api/acquire/jobs${route}`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${admin.token}`, 'Content-Type': 'application/json' },
    body: JSON.stringify({ workerId: 'limits', ...body }),
  });
  const text = await answer.text();
  assert.ok(answer.ok, text);
  return JSON.parse(text || 'null');
}

async function replace(page: Page, call: string, choose: () => Promise<unknown>) {
  await click(checks(page).getByRole('listitem').filter({ hasText: call }), 'Replace the call');
  await sees(dialog(page), call);
  await choose();
  await click(dialog(page), 'Replace');
  await dialog(page).waitFor({ state: 'hidden' });
  await sees(checks(page), /error|Ready to publish/);
  await seesNo(checks(page), `calls ${call}`);
}

browserTest('each call is replaced once, for all files that have it', async (visits) => {
  const page = await visits.open(designer, '/designer');
  await importFile(page, 'first');
  await sees(card(page, 'Needs a person'), /calls staff.managerOf\(execution\), which needs Java/);
  await page.keyboard.press('Escape');
  await replace(page, 'staff.managerOf(execution)', () =>
    dialog(page).getByLabel('Who approves').selectOption('manager'),
  );
  await replace(page, 'votes.enough(execution)', () => click(dialog(page), 'One has approved'));
  await replace(page, 'limits.needsBoss(amount)', () =>
    dialog(page).getByLabel('A worker’s answer').check(),
  );
  await showView(page, 'Diagram');
  await sees(shape(page, 'size_ask'), /Automatic\s*lookup/);
  await click(page, 'Publish');
  await confirm(page);
  await sees(page, 'In use');

  const request = await demo.employee.start('first', { signers: ['demo-hr'] });
  assert.deepEqual(await openSteps(request), []);
  const [job] = (await asWorker('', { topic: 'limits.needsBoss', lockDuration: 'PT1M' })) as {
    id: string;
  }[];
  await asWorker(`/${job?.id ?? ''}/complete`, {
    variables: [{ name: 'limitsNeedsBoss', value: true }],
  });
  await demo.manager.act('approve', request);
  assert.deepEqual(await openSteps(request), ['board']);

  const chinese = await visits.open(designer, '/designer', { language: 'zh-CN' });
  await sees(row(chinese, 'staff.managerOf(execution)'), '发起人的上级');
  await click(row(chinese, 'votes.enough(execution)'), '删除替换');
  await click(dialog(chinese), '删除');
  await seesNo(chinese, 'votes.enough(execution)');
  await importFile(chinese, 'second');
  await sees(card(chinese, '已自动转换'), /staff.managerOf\(execution\) 已替换/);
  await click(card(chinese, '需要人工处理'), '替换调用');
  await sees(dialog(chinese), 'votes.enough(execution)', '过半数同意');
});

browserTest('a condition is replaced with a formula from the formula editor', async (visits) => {
  const xml = purchase('third').replace('limits.needsBoss(amount)', '!limits.isSmall(amount)');
  const draft = await beginDraft({ xml });
  const page = await visits.open(designer, listAddressOf(draft));
  await click(
    checks(page).getByRole('listitem').filter({ hasText: 'isSmall' }),
    'Replace the call',
  );
  await click(dialog(page), 'Write a formula');
  const editor = page.getByRole('dialog', { name: 'Formula', exact: true });
  await editor.getByRole('textbox', { name: 'Formula' }).fill('amount * 2 < 900');
  await editor.getByRole('button', { name: 'Confirm' }).click();
  await editor.waitFor({ state: 'hidden' });
  await click(dialog(page), 'Replace');
  await dialog(page).waitFor({ state: 'hidden' });
  const saved = await designer.call<{ xml: string }>('GET', `/drafts/${draft.id}`);
  assert.ok(saved.xml.includes('=not(amount * 2 &lt; 900)'), saved.xml);
});
