/** Somebody in HR, in Chinese, from a template to a request that was rejected on its way. */
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import {
  browserTest,
  button,
  click,
  confirm,
  dialog,
  fitsTheScreen,
  openTask,
  pick,
  row,
  sees,
} from '../harness/browser';
import { addUser, admin, fetchInstance, openSteps } from '../harness/server';
import { choose, panel, showView } from './drawing';
import { step } from './listing';

const CHINESE = { language: 'zh-CN' } as const;

const chief = await addUser('zhao', { name: '赵敏' });
const hr = await addUser('qian', { name: '钱薇' });
const finance = await addUser('zhou', { name: '周正' });
const auditor = await addUser('wu', { name: '吴静' });
const boss = await addUser('li', { name: '李强', manager: 'zhao' });
const staff = await addUser('sun', { name: '孙丽', manager: 'li' });
await admin.call('PUT', '/groups/people-team', { name: '行政部', members: ['qian'] });

const TRIP = {
  destination: '成都',
  transport: 'train',
  purpose: '客户拜访',
  period: { start: '2031-03-03', end: '2031-03-04' },
};

async function add(page: Page, after: string, kind: string, name: string) {
  await click(page, `在“${after}”之后添加`);
  await page.getByRole('menuitem', { name: kind, exact: true }).click();
  await panel(page).getByLabel('名称', { exact: true }).fill(name);
}

browserTest('a template is changed, proved, compared, published and run', async (visits) => {
  const page = await visits.open(admin, '/designer/templates', CHINESE);
  await page.getByRole('button', { name: /^出差/ }).click();
  await pick(dialog(page), '总经理', '赵敏');
  await dialog(page).getByLabel('由用户组担任').check();
  await pick(dialog(page), '行政', '行政部');
  await confirm(page);
  const earlier = await staff.start('travel', { ...TRIP, fares: 6000 });
  await boss.act('approve', earlier);
  // The group's member has a copy.
  await hr.call('GET', `/instances/${earlier.id}`);

  const draft = await admin.call<{ id: string }>('POST', '/drafts', { key: 'travel' });
  await page.goto(`/app/designer/drafts/${draft.id}`);
  await add(page, '上级审批', '条件分支', '金额较大？');
  const comparison = panel(page).locator('.comparison').last();
  await comparison.getByLabel('字段', { exact: true }).selectOption({ label: '预算合计' });
  await comparison.getByLabel('比较方式').selectOption({ label: '大于' });
  await comparison.getByLabel('值', { exact: true }).fill('5000');
  await step(page, '审批').click();
  await panel(page).getByLabel('名称', { exact: true }).fill('财务会签');
  await panel(page)
    .getByRole('combobox', { name: '审批人' })
    .first()
    .selectOption({ label: '指定成员' });
  await pick(panel(page), '成员', '周正');
  await pick(panel(page), '成员', '吴静');
  await choose(page, '多人审批方式', '会签：须全部同意');

  await showView(page, '决策表');
  await click(page, '从电子表格粘贴');
  await dialog(page)
    .getByLabel('单元格')
    .fill('交通工具\t审批人\n飞机\t赵敏\n火车、汽车、其他\t钱薇');
  await confirm(page);
  await showView(page, '步骤');
  await add(page, '条件分支', '审批人', '行程审核');
  await panel(page)
    .getByRole('combobox', { name: '审批人' })
    .first()
    .selectOption({ label: '按决策表确定' });
  await panel(page).getByRole('combobox', { name: '决策表' }).last().selectOption({ index: 1 });

  await showView(page, '管控');
  await click(page, '添加必经审批');
  const control = page.locator('.control').last();
  await pick(control, '必须审批的节点', '财务会签');
  await sees(control, '可被违反');
  await click(control, '发起任何申请');
  await control.getByLabel('字段', { exact: true }).selectOption({ label: '预算合计' });
  await control.getByLabel('比较方式').selectOption({ label: '大于' });
  await control.getByLabel('值', { exact: true }).fill('5000');
  await click(control, '完成');
  await sees(control, '已证明');

  await showView(page, '表单');
  await page.getByRole('tab', { name: '字段权限' }).click();
  await page.getByLabel('行程审核：交通费', { exact: true }).selectOption('editable');
  await showView(page, '管控');
  await sees(control, '可被违反');
  await click(control, '演示这一过程');
  await sees(page.locator('.trial-panel'), '引擎拦下了下一步');
  await showView(page, '管控');
  await control.getByRole('button', { name: /只读/ }).click();
  await sees(control, '已证明');
  await click(page, '回放历史申请');
  await sees(row(page, '孙丽出差'), '财务会签');
  await sees(row(page, '预算合计大于 10,000'), '财务会签', '总经理审批');
  await click(page, '发布');
  await click(dialog(page), '查看差异');
  await sees(dialog(page), /大于 5,000.*现在要经过“财务会签”/);
  await sees(dialog(page).getByRole('listitem').filter({ hasText: '审批矩阵' }), '决策表');
  await page.keyboard.press('Escape');
  await click(page, '发布');
  await confirm(page);

  const request = await staff.start('travel', { ...TRIP, fares: 6000 });
  for (const account of [boss, finance, auditor]) await account.act('approve', request);
  const rejecter = await openTask(visits, hr, request, CHINESE);
  await click(rejecter, '驳回');
  await dialog(rejecter).getByRole('radio', { name: '提交申请' }).check();
  await dialog(rejecter).getByRole('textbox').fill('请改乘飞机。');
  await confirm(rejecter);
  await staff.act('approve', request, { variables: { transport: 'plane', fares: 7000 } });
  assert.deepEqual(await openSteps(request), ['manager (round 2)']);
  for (const account of [boss, finance, auditor, chief]) await account.act('approve', request);
  assert.equal((await fetchInstance(request)).status, 'completed');
  const own = await visits.open(staff, `/requests/${request.id}`, CHINESE);
  await sees(own.getByRole('region', { name: '管控规则' }), '已满足', /吴静.*财务会签/);
});

browserTest('the step list is edited on a phone', async ({ open }) => {
  const draft = await admin.call<{ id: string }>('POST', '/drafts', { key: 'travel' });
  const page = await open(admin, `/designer/drafts/${draft.id}`, { ...CHINESE, isPhone: true });
  await step(page, '上级审批').waitFor();
  assert(await panel(page).isHidden());
  await add(page, '上级审批', '抄送人', '抄送上级');
  await choose(page, '抄送人', '发起人的上级');
  await sees(step(page, '抄送上级'), '发起人的上级');
  await click(panel(page), '完成');
  await panel(page).waitFor({ state: 'hidden' });
  for (const view of ['流程图', '表单', '决策表', '管控', '试运行']) {
    await showView(page, view);
    await fitsTheScreen(page);
    const { x = 0, width = 0 } = (await button(page, '发布').boundingBox()) ?? {};
    assert(x > 0 && x + width <= 375);
  }
  await click(page, '发布');
  await click(dialog(page), '查看差异');
  await sees(dialog(page).getByRole('complementary'), '抄送上级');
  await fitsTheScreen(page);
});
