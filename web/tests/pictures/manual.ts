/** The pictures in docs/images. */
import type { Page } from 'playwright-core';
import { demo } from '../harness/models';
import { takePictures, type Scene } from './camera';
import { DESIGNER_SCENES } from './designer';
import { contractAfter, rejectToStart, taskAddress } from './story';

const rejectWith = (label: string, reason: string) => async (page: Page) => {
  await page.getByRole('button', { name: label }).click();
  await page.getByRole('radio', { name: 'Draft' }).check();
  await page.getByRole('radio').last().check();
  await page.getByRole('dialog').getByRole('textbox').fill(reason);
};

async function showRejects(page: Page) {
  const progress = page.getByRole('region', { name: /Progress|审批进度/ });
  await progress.getByRole('tab', { name: /Diagram|流程图/ }).click();
  await progress.locator('.djs-shape').first().waitFor();
  await progress.evaluate((card) => scrollBy(0, card.getBoundingClientRect().top - 14));
}

const inBranch = await contractAfter('Fleet lease 车辆租赁', [
  [demo.manager],
  [demo.accountant, 'The figures add up. 金额无误。'],
]);
const rejecting = {
  account: demo.cfo,
  address: await taskAddress(demo.cfo, inBranch),
  height: 720,
};

const returned = await contractAfter('Cold storage 冷库租赁', [[demo.manager], [demo.accountant]]);
await rejectToStart(demo.cfo, returned, { comment: 'The deposit is missing. 缺少押金。' });
await demo.employee.act('approve', returned, { variables: { amount: 201500 } });
const invoice = await demo.employee.call<object>('POST', '/files?name=hotel.pdf', '%PDF-1.4');
await demo.employee.start('expense', {
  purpose: 'Site visit 现场考察',
  lines: [{ category: 'travel', amount: 2340, invoice: [invoice] }],
});
const urgent = await contractAfter('Cleaning service 保洁服务', []);
await demo.employee.call('POST', `/instances/${urgent.id}/urge`, {});

const andInChinese = (scene: Scene): Scene[] => [
  scene,
  { ...scene, name: `${scene.name}-zh`, device: { language: 'zh-CN' } },
];

const scenes: Scene[] = [
  ...DESIGNER_SCENES,
  {
    name: 'reject-dialog',
    ...rejecting,
    prepare: rejectWith('Reject', 'Please add the insurance to the total.'),
  },
  {
    name: 'reject-dialog-zh',
    ...rejecting,
    device: { language: 'zh-CN' },
    prepare: rejectWith('驳回', '请将保险费计入合同总额。'),
  },
  ...andInChinese({ name: 'inbox', account: demo.manager, address: '/', height: 560 }),
  {
    name: 'records',
    account: demo.auditor,
    address: '/records/contract?group=status',
    height: 960,
  },
  ...andInChinese({
    name: 'audit',
    account: demo.auditor,
    address: `/audit/requests/${returned.id}`,
    height: 1130,
    prepare: showRejects,
  }),
];
await takePictures(scenes.map((scene) => ({ ...scene, device: { ...scene.device, scale: 1.5 } })));
