/** Flowable's own client for external workers, unchanged, against /external-job-api. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ExternalWorkerClient } from '@flowable-oss/external-worker-client';
import { flowsThrough, modelOf } from '../harness/models';
import { eventually } from '../harness/patience';
import {
  addUser,
  admin,
  fetchInstance,
  openSteps,
  PASSWORD,
  publish,
  SERVER_URL,
} from '../harness/server';

type Handler = Parameters<ExternalWorkerClient['subscribe']>[0]['callbackHandler'];

const worker = await addUser('worker', { roles: ['service'] });

const byPassword = new ExternalWorkerClient({
  flowableHost: SERVER_URL,
  auth: { username: worker.id, password: PASSWORD },
});
const byToken = new ExternalWorkerClient({
  flowableHost: `${SERVER_URL}/flowable-rest`,
  auth: { token: worker.token },
});

/** A job of that topic, then `check`; or `buy` after the error NO_STOCK. */
async function startWith(topic: string) {
  const body = `<startEvent id="start"/>
    <serviceTask id="work" flowable:type="external-worker" flowable:topic="${topic}"/>
    <boundaryEvent id="empty" attachedToRef="work"><errorEventDefinition errorRef="NO_STOCK"/></boundaryEvent>
    <userTask id="check" flowable:assignee="admin"/><userTask id="buy" flowable:assignee="admin"/>
    <endEvent id="end"/><endEvent id="bought"/>
    ${flowsThrough('start', 'work', 'check', 'end')}${flowsThrough('empty', 'buy', 'bought')}`;
  await publish(modelOf(topic, body), 'import');
  return admin.start(topic, { count: 3 });
}

async function workUntil(
  client: ExternalWorkerClient,
  topic: string,
  callbackHandler: Handler,
  isDone: () => Promise<boolean>,
) {
  const subscription = client.subscribe({ topic, callbackHandler, waitPeriodSeconds: 0.2 });
  await eventually(isDone).finally(() => subscription.unsubscribe());
}

const isAt = (request: { id: string }, step: string) => async () =>
  (await openSteps(request)).includes(step);

async function deadJobOf({ id }: { id: string }) {
  const route = `/jobs?state=dead&instanceId=${id}`;
  return (await admin.call<{ items: { lastError: string }[] }>('GET', route)).items[0];
}

test('it completes a job with variables', async () => {
  const request = await startWith('pricing');
  const price: Handler = ({ variables }, result) => {
    const count = Number(variables.find(({ name }) => name === 'count')?.value);
    return result.success().variable('total', count * 2.5, 'double');
  };
  await workUntil(byPassword, 'pricing', price, isAt(request, 'check'));
  assert.equal((await fetchInstance(request)).variables.total, 7.5);
});

test('a handler that returns nothing completes it, also with a token', async () => {
  const request = await startWith('quiet');
  await workUntil(byToken, 'quiet', () => undefined, isAt(request, 'check'));
});

test('a handler that throws is tried three times', async () => {
  const request = await startWith('broken');
  const retries: number[] = [];
  const crash: Handler = (job) => {
    retries.push(job.retries);
    throw new Error('The printer is on fire');
  };
  await workUntil(byPassword, 'broken', crash, async () => Boolean(await deadJobOf(request)));
  assert.deepEqual(retries, [3, 2, 1]);
});

test('it fails a job for good, with its reasons', async () => {
  const request = await startWith('hopeless');
  const giveUp: Handler = (_job, result) =>
    result.failure().errorMessage('No van').errorDetails('All are out').retries(0);
  await workUntil(byPassword, 'hopeless', giveUp, async () => Boolean(await deadJobOf(request)));
  assert.equal((await deadJobOf(request))?.lastError, 'No van\n\nAll are out');
});

test('it raises a BPMN error', async () => {
  const request = await startWith('stock');
  const raise: Handler = (_job, result) => result.bpmnError().errorCode('NO_STOCK');
  await workUntil(byPassword, 'stock', raise, isAt(request, 'buy'));
});
