/** The gallery, on a server that has no demo. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { listInFile } from '../../src/domain/diagram/fileList';
import { templateXml } from '../../src/features/designer/templates/file';
import { TEMPLATES } from '../../src/features/designer/templates/gallery';
import { expense } from '../../src/features/designer/templates/gallery/finance';
import { contract } from '../../src/features/designer/templates/gallery/legal';
import { ROLES } from '../../src/features/designer/templates/template';
import type { Process, RejectTargets, Validation } from '../../src/lib/api/types';
import { finish, submitted } from '../forms/filling';
import {
  browserTest,
  button,
  click,
  confirm,
  dialog,
  fitsTheScreen,
  isTold,
  openTask,
  pick,
  sees,
  seesNo,
} from '../harness/browser';
import { becomes } from '../harness/patience';
import {
  Account,
  addTenant,
  addUser,
  admin,
  fetchInstance,
  PASSWORD,
  type Instance,
} from '../harness/server';
import { CASES, FILE, FILLED, type Case } from './template-cases';

const CAST = Object.fromEntries(Object.keys(ROLES).map((role) => [role, [role]]));

/** With one person for each role, and `staff`, whose manager is `boss`. */
async function company(tenant: string) {
  const owner = await addTenant(tenant);
  const people = new Map([['admin', owner]]);
  for (const id of [...Object.keys(ROLES), 'boss', 'staff']) {
    const manager = id === 'staff' ? 'boss' : null;
    await owner.call('PUT', `/users/${id}`, { name: id, password: PASSWORD, manager });
    people.set(id, await Account.signIn(id, tenant));
  }
  await owner.call('PUT', '/ledgers/annual-leave', { name: 'Leave' });
  await owner.call('POST', '/ledgers/annual-leave/entries', { account: 'staff', amount: 10 });
  const columns = ['name', 'bank', 'account'].map((id) => ({ id, type: 'text' }));
  await owner.call('PUT', '/lists/suppliers', { name: 'Suppliers', columns });
  await owner.call('PUT', '/lists/suppliers/rows/acme', { name: 'Acme', account: '6222' });
  return (id = '') => people.get(id) ?? assert.fail(`There is no ${id}.`);
}

const person = await company('acme');
// Other templates link to these.
for (const each of TEMPLATES.filter(({ key }) => ['travel', 'purchase', 'contract'].includes(key)))
  await person('admin').call('POST', '/models/publish', templateXml(each, each.key, 'en', CAST));

async function withFiles(account: Account, variables: object = {}) {
  const filled: Record<string, unknown> = { ...variables };
  for (const name of Object.keys(filled).filter((each) => filled[each] === FILE))
    filled[name] = [await account.call('POST', '/files?name=a.pdf', '%PDF-1.4')];
  return filled;
}

const fetched = ({ id }: Instance) => person('admin').call<Instance>('GET', `/instances/${id}`);

async function play(key: string, { variables, asked, computed = {} }: Case) {
  const request = await person('staff').start(key, await withFiles(person('staff'), variables));
  for (const turn of asked.split(' ')) {
    const { tasks } = await fetched(request);
    assert.equal(
      tasks
        .map(({ assignee }) => assignee)
        .sort()
        .join('+'),
      turn,
    );
    for (const { assignee, activityId } of tasks) {
      const approver = person(assignee ?? '');
      await approver.act('approve', request, {
        variables: await withFiles(approver, FILLED[activityId]),
      });
    }
  }
  const ended = await fetched(request);
  assert.equal(ended.status, 'completed');
  assert.deepEqual({ ...ended.variables, ...computed }, ended.variables);
}

for (const template of TEMPLATES)
  for (const language of ['en', 'zh-CN'] as const)
    test(`${template.key} in ${language} is a step list, is proved, and asks the right people`, async () => {
      const key = language === 'en' ? template.key : `${template.key}-zh`;
      const xml = templateXml(template, key, language, CAST);
      assert(await listInFile(xml, key));
      if (language === 'en') assert.doesNotMatch(xml, /\p{Script=Han}/u);
      const { findings, processes } = await person('admin').call<Validation>(
        'POST',
        '/models/publish',
        xml,
      );
      assert.deepEqual(
        findings.map(({ message }) => message),
        [],
      );
      assert.deepEqual(
        processes[0]?.controls,
        template.controls.map(({ id }) => ({ id, verdict: 'holds' })),
      );
      for (const each of CASES[template.key] ?? assert.fail('It has no cases.'))
        await play(key, each);
    });

test('the templates refuse what their rules forbid', async () => {
  const start = async (key: string, changes: object) =>
    person('staff').start(
      key,
      await withFiles(person('staff'), { ...CASES[key]?.[0]?.variables, ...changes }),
    );
  const week = { start: '2031-03-10', end: '2031-03-14' };
  await assert.rejects(start('leave', { period: week }), /balance_insufficient/);
  await assert.rejects(
    start('leave', { period: week, kind: 'sick', reason: 'Flu' }),
    /Certificate/,
  );
  await assert.rejects(start('overtime', { ends: '2031-03-03T17:00:00+08:00' }), /check_failed/);
  await assert.rejects(start('expense', {}), /value_in_use/);
  await assert.rejects(start('purchase', { lines: [{ article: 'A', price: 10001 }] }), /Quotes/);
  await assert.rejects(start('payment', { transfer: 'T-1' }), /variable_not_writable/);
});

test('a claim that grows after a reject meets its control, and is paid once', async () => {
  const cast = { ...CAST, accountant: ['accountant', 'office'] };
  await person('admin').call('POST', '/models/publish', templateXml(expense, 'claim', 'en', cast));
  const line = { day: '2020-03-03', kind: 'meals', invoice: 'N9', amount: 100 };
  const applicant = person('boss');
  const variables = await withFiles(applicant, { purpose: 'Fair', receipts: FILE, lines: [line] });
  const request = await applicant.start('claim', variables);
  // The applicant has no manager, and either accountant may check.
  for (const id of ['financeHead', 'office']) await person(id).act('approve', request);
  const { id } = await person('cashier').taskIn(request);
  const offered = await person('cashier').call<RejectTargets>('GET', `/tasks/${id}/reject-targets`);
  await person('cashier').act('reject', request, {
    targets: offered.items.filter(({ isStart }) => isStart).map((each) => each.id),
    comment: 'The sum is wrong.',
  });
  await applicant.act('approve', request, { variables: { lines: [{ ...line, amount: 6000 }] } });
  for (const id of ['financeHead', 'office', 'financeHead'])
    await person(id).act('approve', request);
  await assert.rejects(person('cashier').act('approve', request), /Bank reference/);
  await person('cashier').act('approve', request, { variables: FILLED.pay });
  assert.equal((await fetched(request)).status, 'completed');
  await assert.rejects(
    applicant.call('POST', `/instances/${request.id}/void`, { comment: 'Again' }),
    /answered 4(09|22)/,
  );
});

test('a process is listed with its own category and icon', async () => {
  const { items } = await person('staff').call<{ items: Process[] }>('GET', '/processes');
  const { category, icon } = items.find(({ key }) => key === 'seal-zh') ?? {};
  assert.deepEqual({ category, icon }, { category: '法务与行政', icon: 'seal' });
});

browserTest('an empty server gets from a template to an approved request', async (visits) => {
  const chief = await addUser('zhao', { name: 'Zhao Min' });
  const hr = await addUser('qian', { name: 'Qian Wei' });
  const staff = await addUser('sun', { name: 'Sun Li', manager: 'zhao' });

  const page = await visits.open(admin, '/start');
  await page.getByRole('link', { name: 'Begin with a template' }).click();
  await page.getByRole('button', { name: /^Leave/ }).click();
  await sees(dialog(page), 'Ledgers that are added: Annual leave.');
  await becomes(() => button(dialog(page), 'Publish').isDisabled(), true);
  await pick(dialog(page), 'HR', 'Qian Wei');
  await pick(dialog(page), 'General manager', 'Zhao Min');
  await confirm(page);
  await isTold(page, '“Leave” is published.');
  assert.match(await admin.text('/models/leave/xml'), /BPMNShape/);
  await admin.call('POST', '/ledgers/annual-leave/entries', { account: 'sun', amount: 5 });

  await page.getByRole('button', { name: /^Overtime/ }).click();
  await confirm(page);

  const phone = await visits.open(staff, '/start', { isPhone: true });
  await sees(phone, 'People', 'Overtime');
  await phone.getByRole('searchbox').fill('sick people');
  await seesNo(phone, 'Overtime');
  await fitsTheScreen(phone);
  await phone.getByRole('link', { name: /^Leave/ }).click();
  await phone.getByLabel('Kind of leave').selectOption('Annual leave');
  await phone.getByLabel('First day').fill('2031-03-03');
  await phone.getByLabel('Last day').fill('2031-03-06');
  await sees(phone, 'HR approves');
  const request = await submitted(phone);

  for (const approver of [chief, hr]) await finish(await openTask(visits, approver, request));
  const { status, name } = await fetchInstance(request);
  assert.deepEqual([status, name], ['completed', 'Sun Li: Annual leave, 4 d']);
  assert.match(await admin.text('/ledgers/annual-leave/accounts/sun'), /"spent":\s*4\b/);
});

browserTest('a template keeps its roles apart, and opens in the step list', async ({ open }) => {
  await person('admin').call(
    'POST',
    '/models/publish',
    templateXml(contract, 'contract', 'en', CAST),
  );
  const page = await open(person('admin'), '/designer/templates', { language: 'zh-CN' });
  await page.getByRole('button', { name: /^合同审批/ }).click();
  await sees(dialog(page), '已发布过同类流程');
  await pick(dialog(page), '法务', 'legal');
  await pick(dialog(page), '财务负责人', 'legal');
  await sees(dialog(page), '不能是同一个人');
  await pick(dialog(page), '财务负责人', 'financeHead');
  await pick(dialog(page), '总经理', 'chief');
  await pick(dialog(page), '印章保管人', 'keeper');
  await dialog(page).getByLabel('先在设计器中调整').check();
  await confirm(page);
  await sees(page.locator('.step-tree'), '法务审核', '用印归档');
  await click(page, '发布');
  await confirm(page);
  await page.waitForURL('**/designer/models/contract-2');
});
