/** Every page and the main dialogs of the designer, which is not made for a phone. */
import type { Page } from 'playwright-core';
import { addressOf, beginDraft, designer } from '../designer/drawing';
import { DEADLOCK, FORK_WITHOUT_POLICIES, FROM_FLOWABLE, line } from '../designer/models';
import { publish } from '../harness/server';
import { fromMore, inBothLanguages, press, takePictures } from './camera';

const view = (name: RegExp) => (page: Page) => page.getByRole('tab', { name }).click();
const editing = async (from: { xml: string } | { key: string }) =>
  addressOf(await beginDraft(from));

async function startTrial(page: Page) {
  await view(/Try it|试运行/)(page);
  await page.getByLabel('Amount').fill('120');
  await press(/^(Start|发起)$/)(page);
  await press(/^(Approve|同意)$/)(page);
}

const selectField = (name: RegExp) => async (page: Page) => {
  await view(/^(Form|表单)$/)(page);
  await press(name)(page);
};

async function editFormula(page: Page) {
  await selectField(/^Total/)(page);
  await press(/Edit the formula|编辑公式/)(page);
}

async function showGrid(page: Page) {
  await view(/^(Form|表单)$/)(page);
  await view(/Who sees what|字段权限/)(page);
}

async function importFile(page: Page) {
  await page
    .getByLabel(/BPMN (file|文件)/)
    .setInputFiles({ name: 'a.bpmn', mimeType: 'text/xml', buffer: Buffer.from(FROM_FLOWABLE) });
  await page.getByRole('dialog').waitFor();
}

await publish(line('purchase'));
await publish(line('purchase').replace('name="Manager"', 'name="Team lead"'));
const contract = await editing({ key: 'contract' });
const expense = await editing({ key: 'expense' });
const faulty = await editing({ xml: FORK_WITHOUT_POLICIES });
const versions = '/designer/models/purchase';

const scenes = [
  { name: 'models', address: '/designer' },
  { name: 'new', address: '/designer', prepare: press(/New process|新建流程/) },
  { name: 'import', address: '/designer', prepare: importFile },
  { name: 'findings', address: faulty },
  { name: 'blocked', address: faulty, prepare: press(/^(Publish|发布)$/) },
  { name: 'trace', address: await editing({ xml: DEADLOCK }), prepare: press(/Show how|逐步演示/) },
  { name: 'targets', address: contract, prepare: fromMore(/Reject targets|驳回目标/) },
  { name: 'form', address: expense, prepare: selectField(/^Total/) },
  { name: 'formula', address: expense, prepare: editFormula },
  { name: 'grid', address: expense, prepare: showGrid },
  { name: 'rules', address: await editing({ key: 'leave' }), prepare: selectField(/^Medical/) },
  { name: 'trial', address: await editing({ key: 'purchase' }), prepare: startTrial },
  { name: 'versions', address: versions },
  { name: 'comparison', address: versions, prepare: press(/Compare version 2|比较第 2 版/) },
];
await takePictures(
  inBothLanguages(
    scenes.map((scene) => ({ ...scene, name: `designer-${scene.name}`, account: designer })),
  ),
);
