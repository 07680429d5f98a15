/** Small models, and requests in the demo's own. */
import { readFileSync } from 'node:fs';
import { Account, publish } from './server';

export const demo = {
  employee: await Account.signIn('demo-employee'),
  manager: await Account.signIn('demo-manager'),
  director: await Account.signIn('demo-director'),
  accountant: await Account.signIn('demo-accountant'),
  cfo: await Account.signIn('demo-cfo'),
  ceo: await Account.signIn('demo-ceo'),
  lawyer: await Account.signIn('demo-lawyer'),
  hr: await Account.signIn('demo-hr'),
  auditor: await Account.signIn('demo-auditor'),
  admin: await Account.signIn('demo-admin'),
};

/** manager, [legal | accounts, budget], board (a countersign of three), seal. */
export function startContract(name: string) {
  const variables = { title: name, counterparty: 'Example Ltd', amount: 5000, terms: 'One year.' };
  return demo.employee.start('contract', variables, { name });
}

let claim: Promise<void> | undefined;

/** The process "claim", an expense with one amount and no invoice: manager, accounts, a vote of
 * three above 5,000, payment. Approvals carry over a reject. */
export const publishClaim = () =>
  (claim ??= publish(readFileSync(new URL('claim.bpmn', import.meta.url), 'utf8')));

export async function startExpense(name: string, amount = 900) {
  await publishClaim();
  return demo.employee.start('claim', { purpose: name, category: 'travel', amount }, { name });
}

export function modelOf(key: string, body: string): string {
  return `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:flowable="http://flowable.org/bpmn" xmlns:bf="urn:backflow:bpmn:1" targetNamespace="urn:test">
    <process id="${key}" name="${key}">${body}</process>
  </definitions>`;
}

export const flowsThrough = (...ids: string[]) =>
  ids
    .slice(1)
    .map(
      (id, index) =>
        `<sequenceFlow id="to-${id}" sourceRef="${ids[index] ?? ''}" targetRef="${id}"/>`,
    )
    .join('');

interface Line {
  /** Each user task's attributes, by its id, in order. */
  steps: Record<string, string>;
  /** The components of a form on the start event, whose id is "form". */
  form?: object[];
  /** Without it, a start may bring anything. */
  isFormOnStart?: boolean;
  /** The ids of the steps that are countersigns. */
  countersigns?: string[];
  profile?: 'strict' | 'import';
}

/** Publishes user tasks in a row. */
export function publishLine(key: string, line: Line) {
  const { steps, form, isFormOnStart = true, countersigns = [], profile } = line;
  const schema = JSON.stringify({ type: 'default', components: form });
  const tasks = Object.entries(steps).map(([id, attributes]) => {
    const loop = countersigns.includes(id) ? '<multiInstanceLoopCharacteristics/>' : '';
    return `<userTask id="${id}" name="${id}" ${attributes}>${loop}</userTask>`;
  });
  const body = `${form ? `<extensionElements><bf:form id="form"><![CDATA[${schema}]]></bf:form></extensionElements>` : ''}
    <startEvent id="start" name="Start" flowable:initiator="initiator" ${form && isFormOnStart ? 'bf:form="form"' : ''}/>
    ${tasks.join('')}<endEvent id="end"/>${flowsThrough('start', ...Object.keys(steps), 'end')}`;
  return publish(modelOf(key, body), profile);
}
