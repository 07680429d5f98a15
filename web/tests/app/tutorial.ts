/** The steps of docs/tutorial.md and docs/guide-designers.md, on an empty server. A test takes
 * them, and so do their pictures. */
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { Locator, Page } from 'playwright-core';
import type { Text } from '../../src/lib/i18n/texts';
import { card, click, confirm, dialog, pick, row, sees } from '../harness/verbs';
import { PASSWORD } from '../harness/server';

export interface Reader {
  page: Page;
  /** Picks the reader's language. */
  say: (...text: Text) => string;
  /** Called where the tutorial has the picture of that name. */
  look: (picture: string, height?: number) => Promise<void>;
}

const PEOPLE = {
  applicant: ['Alice', '张三'],
  manager: ['Bob', '李四'],
  hr: ['Carol', '王五'],
  chief: ['Dave', '赵六'],
} as const;
const THEIR_PASSWORD = 'pear tram lantern';

const follow = (page: Page, name: string | RegExp) =>
  page.getByRole('link', { name }).first().click();

async function openFromMenu({ page, say }: Reader, ...name: Text) {
  const menu = page.getByRole('navigation', { name: say('Menu', '菜单') });
  const link = menu.locator('a', { hasText: new RegExp(`^${say(...name)}\\d*$`) });
  await link.waitFor({ state: 'attached' });
  if (!(await link.isVisible())) await menu.getByText(say('Administration', '系统管理')).click();
  await link.click();
}

async function signIn({ page, say }: Reader, user: string, password: string) {
  await page.getByLabel(say('User name', '用户名')).fill(user);
  await page.getByLabel(say('Password', '密码')).fill(password);
  await click(page, say('Sign in', '登录'));
  await page.locator('.account-button').waitFor();
}

async function switchTo(reader: Reader, user: string, password = THEIR_PASSWORD) {
  const { page, say } = reader;
  await page.locator('.account-button').click();
  await page.getByRole('menuitem', { name: say('Sign out', '退出') }).click();
  await signIn(reader, user, password);
}

async function setUp(reader: Reader) {
  const { page, say, look } = reader;
  await signIn(reader, 'admin', PASSWORD);
  const zone = card(page, say('1. Time zone', '1. 时区'));
  await click(zone, say('Save', '保存'));
  await sees(zone, say('Done', '已完成'));
  await look('start', 740);

  await follow(page, say('Import a spreadsheet', '导入表格'));
  const people = `../../../docs/${say('tutorial-people', 'tutorial-people.zh')}.csv`;
  await page.getByLabel(say('Add the departments that', '自动创建尚不存在的部门')).check();
  await page
    .locator('[type="file"]')
    .setInputFiles(fileURLToPath(new URL(people, import.meta.url)));
  await sees(page, say(...PEOPLE.chief));
  await look('people', 800);
  await click(page, say('Import now', '确认导入'));
  await sees(page, say('Imported.', '导入完成'));
}

/** Returns the exported spreadsheet. */
async function exportLinks(reader: Reader): Promise<string> {
  const { page, say } = reader;
  await openFromMenu(reader, 'Get started', '快速开始');
  await click(page, say('Export links', '导出链接'));
  const saved = page.waitForEvent('download');
  await confirm(page);
  return readFile(await (await saved).path(), 'utf8');
}

async function publish({ page, say }: Reader) {
  await click(page, say('Publish', '发布'));
  await click(dialog(page), say('Publish version 1', '发布第 1 版'));
  await sees(page, say('In use', '使用中'));
}

async function publishLeave(reader: Reader) {
  const { page, say, look } = reader;
  await follow(page, say('Choose a template', '选择模板'));
  await page.getByRole('button', { name: new RegExp(`^${say('Leave', '请假')}`) }).click();
  await pick(dialog(page), say('HR', '人事'), say(...PEOPLE.hr));
  await pick(dialog(page), say('General manager', '总经理'), say(...PEOPLE.chief));
  await page.getByLabel(say('Adjust it in the designer first', '先在设计器中调整')).check();
  await look('template', 720);
  await confirm(page);

  await page.locator('.step-list').getByText(say('HR approves', '人事审批')).first().click();
  await sees(page, say('Ready to publish', '可以发布'));
  await look('designer', 1000);
  await publish(reader);
}

async function grantLeave(reader: Reader) {
  const { page, say } = reader;
  await openFromMenu(reader, 'Ledgers', '额度台账');
  await follow(page, say('Annual leave', '年假'));
  await click(page, say('Grant', '发放额度'));
  await pick(dialog(page), say('Account', '账户'), say(...PEOPLE.applicant));
  await dialog(page).getByLabel(say('Amount', '数额')).fill('10');
  await confirm(page);
  await sees(row(page, say(...PEOPLE.applicant)), '10');
}

async function activate({ page, say }: Reader, links: string, person: Text) {
  const line = links.split('\n').find((each) => each.includes(say(...person)));
  await page.goto(/http[^",\s]+/.exec(line ?? '')?.[0] ?? assert.fail(links));
  await page
    .getByLabel(new RegExp(`^${say('New password(?! again)', '新密码')}`))
    .fill(THEIR_PASSWORD);
  await page.getByLabel(say('New password again', '确认新密码')).fill(THEIR_PASSWORD);
  await click(page, say('Save and sign in', '保存并登录'));
  await sees(page.locator('.account-button'), say(...person));
}

async function askForLeave(reader: Reader) {
  const { page, say, look } = reader;
  await openFromMenu(reader, 'New request', '发起申请');
  await follow(page, new RegExp(`^${say('Leave', '请假')}`));
  await page.getByLabel(say('Kind of leave', '请假类型')).selectOption(say('Annual leave', '年假'));
  await page.getByLabel(say('First day', '开始日期')).fill('2027-03-01');
  await page.getByLabel(say('Last day', '结束日期')).fill('2027-03-05');
  await page.getByLabel(say('Reason', '请假事由')).fill(say('A family visit', '回家探亲'));
  await sees(card(page, say('Expected route', '预计审批流程')), say('HR approves', '人事审批'));
  await look('request', 1040);
  await click(page, say('Submit', '提交'));
  await page.waitForURL('**/requests/*');
}

async function openTask(reader: Reader) {
  await openFromMenu(reader, 'To do', '待办');
  await reader.page.locator('main a[href*="/tasks/"]').first().click();
  await reader.page.locator('.action-bar').waitFor();
}

async function approve({ page, say }: Reader) {
  await click(page, say('Approve', '同意'));
  await confirm(page);
}

async function reject({ page, say, look }: Reader) {
  await click(page, say('Reject', '驳回'));
  await page.getByRole('radio', { name: say('Initiator', '发起人') }).check();
  await dialog(page)
    .getByLabel(say('Reason', '原因'))
    .fill(say('Friday is stocktaking. Please be back by then.', '周五盘点，请提前一天返岗。'));
  await look('reject', 720);
  await confirm(page);
}

async function amend({ page, say, look }: Reader) {
  await page.getByLabel(say('Last day', '结束日期')).fill('2027-03-04');
  await sees(page, say('4 working days', '4 个工作日'));
  await click(page, say('Resubmit', '重新提交'));
  await sees(dialog(page), say(...PEOPLE.manager), say(...PEOPLE.hr));
  await look('resubmit', 720);
  await confirm(page);
}

async function report(reader: Reader) {
  const { page, say, look } = reader;
  await openFromMenu(reader, 'Records', '数据报表');
  await follow(page, new RegExp(`^${say('Leave', '请假')}`));
  await page.getByLabel(say('Group by', '分组')).selectOption('department');
  await sees(card(page, say('Totals', '合计')), say('Sales', '销售部'));
  await look('report', 760);
  const saved = page.waitForEvent('download');
  await follow(page, say('Export to Excel', '导出 Excel'));
  assert.match((await saved).suggestedFilename(), /\.xlsx$/);
}

/** It begins at the sign-in page, and ends at the report. */
export async function followTutorial(reader: Reader) {
  const { say, look } = reader;
  await setUp(reader);
  const links = await exportLinks(reader);
  await publishLeave(reader);
  await grantLeave(reader);

  await activate(reader, links, PEOPLE.applicant);
  await askForLeave(reader);
  await activate(reader, links, PEOPLE.manager);
  await openTask(reader);
  await approve(reader);
  await activate(reader, links, PEOPLE.hr);
  await openTask(reader);
  await reject(reader);

  await switchTo(reader, say('alice', 'zhangsan'));
  await openTask(reader);
  await amend(reader);
  await switchTo(reader, say('bob', 'lisi'));
  await openTask(reader);
  await look('again', 800);
  await approve(reader);
  await switchTo(reader, say('carol', 'wangwu'));
  await openTask(reader);
  await approve(reader);

  await switchTo(reader, 'admin', PASSWORD);
  await report(reader);
}

const choose = (within: Locator, name: string, label: string) =>
  within.getByRole('combobox', { name, exact: true }).selectOption({ label });

async function setCondition({ say }: Reader, within: Locator) {
  await choose(within, say('Field', '字段'), say('Amount', '采购金额'));
  await choose(within, say('Comparison', '比较方式'), say('is over', '大于'));
  await within.getByLabel(say('Value', '值'), { exact: true }).fill('5000');
  await within.page().keyboard.press('Tab');
}

/** As the admin, once the tutorial has added its people. */
export async function followDesignersGuide(reader: Reader) {
  const { page, say, look } = reader;
  const panel = page.getByRole('complementary', { name: say('Properties', '属性') });
  const steps = page.locator('.step-list');
  const finance = say('Finance', '财务审批');
  const showTab = (...name: Text) =>
    page.getByRole('tab', { name: say(...name), exact: true }).click();
  async function enter(label: string, text: string) {
    await panel.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press('Tab');
  }

  await openFromMenu(reader, 'Processes', '流程管理');
  await click(page, say('New process', '新建流程'));
  await dialog(page).getByLabel(say('Name', '名称')).fill(say('Purchase', '采购申请'));
  await confirm(page);
  await showTab('Form', '表单');
  await click(page, say('Money', '金额'));
  await enter(say('Label', '标题'), say('Amount', '采购金额'));
  await choose(panel, say('Required', '必填'), say('Yes', '是'));
  await showTab('Steps', '步骤');
  await click(steps, say('Add a step after Manager approves', '在“上级审批”之后添加'));
  await page.getByRole('menuitem', { name: say('Branches by condition', '条件分支') }).click();
  await steps.getByText(say('Condition 1', '条件 1')).click();
  await setCondition(reader, panel);
  await sees(steps, '5000');
  await steps.getByText(say('Approval', '审批'), { exact: true }).click();
  await enter(say('Name', '名称'), finance);
  await choose(panel, say('Who approves', '审批人'), say('Named people', '指定成员'));
  await pick(panel, say('People', '成员'), say(...PEOPLE.chief));
  await sees(page, say('Ready to publish', '可以发布'));
  await look('purchase', 800);

  await showTab('Try it', '试运行');
  await pick(page, say('Start as', '以谁的身份发起'), say(...PEOPLE.applicant));
  await page.getByRole('textbox', { name: say('Reason', '申请事由') }).fill(say('Desks', '办公桌'));
  await page.getByRole('textbox', { name: say('Amount', '采购金额') }).fill('6000');
  await click(page, say('Start', '发起'));
  await click(page, say('Approve', '同意'));
  await sees(page, new RegExp(`${say('Opens', '新任务')}.*${finance}`));

  await showTab('Controls', '管控');
  await click(page, say('Require an approval', '添加必经审批'));
  await pick(page, say('Who must have approved', '必须审批的节点'), finance);
  await click(page, say('any request is made', '发起任何申请'));
  const when = page.getByRole('group', { name: say('When it applies', '适用条件') });
  await setCondition(reader, when);
  await click(when, say('Done', '完成'));
  await sees(page, new RegExp(`^${say('Proved', '已证明')}$`));
  await publish(reader);
}
