/** Another system on loopback, and waiting for what the server does in the background. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { flowsThrough, modelOf } from './models';
import { publish } from './server';

const PATIENCE_MS = 60_000;

export async function eventually(condition: () => Promise<boolean> | boolean) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await condition())) {
    assert(Date.now() < deadline, `It never came true: ${condition.toString()}`);
    await setTimeout(100);
  }
}

/** It answers with whatever `status` is at the time, and ends with the test's process. */
export async function startReceiver(status = 200) {
  const receiver = { url: '', status, calls: [] as IncomingHttpHeaders[] };
  const server = createServer((request, response) => {
    receiver.calls.push(request.headers);
    response.writeHead(receiver.status, { Connection: 'close' }).end();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/hook`;
  return receiver;
}

/** A service task with these attributes, and then the admin's task `check`. */
export function publishService(key: string, attributes: string) {
  const body = `<startEvent id="start"/><serviceTask id="work" ${attributes}/>
    <userTask id="check" flowable:assignee="admin"/><endEvent id="end"/>
    ${flowsThrough('start', 'work', 'check', 'end')}`;
  return publish(modelOf(key, body), 'import');
}
