/** Another system on loopback. */
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { flowsThrough, modelOf } from './models';
import { publish } from './server';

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
