/** Two tenants stand for a test server and production. */
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import type { DataList, Draft, Validation } from '../../src/lib/api/types';
import {
  browserTest,
  button,
  click,
  confirm,
  dialog,
  pick,
  sees,
  seesNo,
} from '../harness/browser';
import { becomes } from '../harness/patience';
import { addTenant, PASSWORD, type Account } from '../harness/server';
import { flowsThrough } from '../harness/models';
import { panel, showView, designer, listAddressOf, beginDraft } from './drawing';
import { list, step } from './listing';
import { line } from './models';

const FORM = `{"type": "default", "components": [
  {"type": "select", "key": "kind", "label": "Kind", "validate": {"required": true},
   "values": [{"value": "finance", "label": "Finance"}, {"value": "li", "label": "Li"}]},
  {"type": "select", "key": "supplier", "label": "Supplier", "list": "suppliers"},
  {"type": "textfield", "key": "owner", "label": "Owner", "defaultValue": "li", "properties": {"picker": "person"}},
  {"type": "number", "key": "amount", "label": "Amount", "validate": {"required": true, "max": 9007199254740993}}]}`;

/** Its options have the ids of a group and a person, and are neither. */
const MODEL = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:bf="urn:backflow:bpmn:1"
    xmlns:flowable="http://flowable.org/bpmn" targetNamespace="urn:backflow:models">
  <process id="order" name="Order" flowable:candidateStarterGroups="finance">
    <extensionElements>
      <bf:form id="request">${FORM}</bf:form>
      <bf:draw ledger="budget" account="=applicant().id" amount="=amount"/>
      <bf:decisions><![CDATA[<definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/" id="d" name="d" namespace="d">
        <decision id="matrix" name="Matrix"><decisionTable>
          <input><inputExpression typeRef="string"><text>kind</text></inputExpression></input>
          <output name="approvers"/>
          <rule><inputEntry><text>"li"</text></inputEntry><outputEntry><text>["li", "wang"]</text></outputEntry></rule>
          <rule><inputEntry><text>"finance"</text></inputEntry><outputEntry><text>"same"</text></outputEntry></rule>
        </decisionTable></decision></definitions>]]></bf:decisions>
    </extensionElements>
    <startEvent id="start" bf:form="request"/>
    <userTask id="review" name="Review" bf:decision="matrix" bf:form="request" bf:writes="none"/>
    <exclusiveGateway id="sales" default="around"/>
    <userTask id="check" name="Check" bf:approvers="group" bf:approverValue="finance" bf:onNobody="people"
        bf:fallback="li,wang" bf:form="request" bf:writes="none"/>
    <endEvent id="end"/>
    <sequenceFlow id="a" sourceRef="start" targetRef="review"/>
    <sequenceFlow id="b" sourceRef="review" targetRef="sales"/>
    <sequenceFlow id="c" sourceRef="sales" targetRef="check">
      <conditionExpression>=kind = "finance" and list contains(applicant().departments, "sales")</conditionExpression>
    </sequenceFlow>
    <sequenceFlow id="around" sourceRef="sales" targetRef="end"/>
    <sequenceFlow id="e" sourceRef="check" targetRef="end"/>
  </process>
</definitions>`;

const textColumns = (...ids: string[]) => ids.map((id) => ({ id, type: 'text' }));

async function side(tenant: string, names: Record<string, string>): Promise<Account> {
  const owner = await addTenant(tenant);
  for (const [route, name] of Object.entries(names)) await owner.call('PUT', route, { name });
  return owner;
}

browserTest(
  'a process moves in one file, and its people and groups are mapped',
  async ({ open }) => {
    const trial = await side('trial', {
      '/users/li': 'Li Na',
      '/users/wang': 'Wang Fang',
      '/users/same': 'Zhou Jie',
      '/groups/finance': 'Finance',
      '/departments/sales': 'Sales',
      '/ledgers/budget': 'Budget',
      '/ledgers/unused': 'Unused',
    });
    await trial.call('PUT', '/lists/suppliers', {
      name: 'Suppliers',
      columns: textColumns('name', 'bank'),
    });
    await trial.call('POST', '/models/publish', MODEL);
    const live = await side('live', {
      '/users/u1': 'Li Na',
      '/users/li': 'Li Gang',
      '/users/u2': 'Wu Di',
      '/users/same': 'Zhou Jie',
      '/groups/g1': 'Accounts',
      '/departments/d1': 'Sales',
    });
    await live.call('PUT', '/lists/suppliers', {
      name: 'Vendors',
      columns: textColumns('name', 'city'),
    });

    const from = await open(trial, '/designer/models/order');
    const saved = from.waitForEvent('download');
    await click(from, 'Export for another server');
    const buffer = await readFile(await (await saved).path());

    const page = await open(live, '/designer');
    const choose = (bytes: Buffer) =>
      page.getByLabel('BPMN file').setInputFiles({
        name: 'order.backflow.json',
        mimeType: 'application/json',
        buffer: bytes,
      });
    await choose(buffer.subarray(0, 200));
    await sees(page, 'This file is not a process that Backflow exported.');
    await choose(buffer);
    await sees(dialog(page), 'The same id is “Li Gang” here.', 'Ledgers that are added: Budget.');
    await seesNo(dialog(page), 'Zhou Jie');
    await becomes(() => button(dialog(page), 'Open as a draft').isDisabled(), true);
    await pick(dialog(page), 'Wang Fang (person)', 'Wu Di');
    await pick(dialog(page), 'Finance (group)', 'Accounts');
    await confirm(page);
    await page.waitForURL('**/designer/drafts/*');

    const id = new URL(page.url()).pathname.split('/').at(-1);
    const { xml } = await live.call<Draft>('GET', `/drafts/${id}`);
    const text = xml
      .replace(/&(quot|#34);/g, '"')
      .replaceAll('&lt;', '<')
      .replaceAll('&gt;', '>');
    for (const part of [
      'candidateStarterGroups="g1"',
      'approverValue="g1"',
      'fallback="u1,u2"',
      '"defaultValue":"u1"',
      '"max":9007199254740993',
      '{"value":"li","label":"Li"}',
      '<text>"li"</text></inputEntry><outputEntry><text>["u1", "u2"]</text>',
      '<text>"finance"</text></inputEntry><outputEntry><text>"same"</text>',
      '=kind = "finance" and list contains(applicant().departments, "d1")',
    ])
      assert(text.includes(part), `${part} is not in ${text}`);
    const { findings } = await live.call<Validation>('POST', '/models/publish', xml);
    assert.deepEqual(
      findings.filter(({ code }) => code === 'name-unknown'),
      [],
    );
    const { name, columns } = await live.call<DataList>('GET', '/lists/suppliers');
    assert.deepEqual(
      [name, ...columns.map((column) => column.id)],
      ['Vendors', 'name', 'city', 'bank'],
    );
  },
);

/** Its ids have spaces, as that of a department does which is named after itself. */
const SPACED = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:bf="urn:backflow:bpmn:1"
    targetNamespace="urn:backflow:models">
  <process id="spaced" name="Spaced" bf:starterDepartments="Human Resources">
    <startEvent id="start"/>
    <userTask id="check" name="Check" bf:approvers="group" bf:approverValue="pay roll"/>
    <endEvent id="end"/>${flowsThrough('start', 'check', 'end')}
  </process>
</definitions>`;

browserTest(
  'an id with a space stays one id, in the designer and in an export',
  async ({ open }) => {
    const owner = await side('spaced', {
      '/groups/pay%20roll': 'Payroll',
      '/groups/audit': 'Auditors',
      '/departments/Human%20Resources': 'People team',
    });
    await owner.call('POST', '/models/publish', SPACED);
    const page = await open(owner, '/designer/models/spaced');
    const saved = page.waitForEvent('download');
    await click(page, 'Export for another server');
    const { names } = JSON.parse(await readFile(await (await saved).path(), 'utf8')) as {
      names: { name: string }[];
    };
    assert.deepEqual(
      names.map(({ name }) => name),
      ['Payroll', 'People team'],
    );

    await click(page, 'Edit');
    await sees(list(page), /^People team$/, /^Payroll$/);
    await step(page, 'Check').getByText('Payroll').click();
    await pick(panel(page), 'Groups', 'Auditors');
    await sees(list(page), 'Payroll and Auditors');
  },
);

browserTest(
  'a table from another tool is read in the encoding that it declares',
  async ({ open }) => {
    const page = await open(designer, listAddressOf(await beginDraft({ xml: line('fees') })));
    await showView(page, 'Tables');
    const table = `<?xml version="1.0" encoding="ISO-8859-1"?>
    <definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/" id="d" name="d" namespace="d">
      <decision id="fees" name="Gebühren"><decisionTable><output name="fee"/></decisionTable></decision>
    </definitions>`;
    await page.locator('input[type=file]').setInputFiles({
      name: 'fees.dmn',
      mimeType: 'text/xml',
      buffer: Buffer.from(table, 'latin1'),
    });
    await page.getByRole('tab', { name: 'Gebühren' }).waitFor();
  },
);

browserTest('after a lapsed sign-in, another tenant has its own names', async ({ open }) => {
  const withGroup = async (tenant: string, name: string) => {
    const owner = await side(tenant, { '/groups/staff': name });
    await owner.call('PATCH', '/groups/staff', { members: ['admin'] });
    return owner;
  };
  const page = await open(await withGroup('north', 'Northern staff'), '/account');
  await withGroup('south', 'Southern staff');
  await sees(page, 'Northern staff');
  await page.context().clearCookies();
  await click(page, 'Another organisation');
  await page.getByLabel('Organisation').fill('south');
  await page.getByLabel('User name').fill('admin');
  await page.getByLabel('Password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await sees(page, 'Southern staff');
});
