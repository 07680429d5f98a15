/** The server that tests/backend/with-server has started, as tests set it up through its API. */
import assert from 'node:assert/strict';
import type { Instance, Task } from '../../src/lib/api/types';
import { shapeChecker, type Document } from './shapes';

function setting(name: string): string {
  const value = process.env[name];
  assert(value, `${name} is not set. Run this through tests/backend/with-server.`);
  return value;
}

export const SERVER_URL = setting('BACKFLOW_TEST_URL');
export const PASSWORD = setting('BACKFLOW_ADMIN_PASSWORD');

const described = await fetch(`${SERVER_URL}/api/v1/openapi.json`);
export const strayFromShape = shapeChecker((await described.json()) as Document);

export type { Instance, Task };

async function send(method: string, route: string, body?: object | string, token?: string) {
  const response = await fetch(`${SERVER_URL}/api/v1${route}`, {
    method,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: typeof body === 'object' ? JSON.stringify(body) : body,
  });
  const text = await response.text();
  assert(response.ok, `${method} ${route} answered ${response.status}: ${text}`);
  if (response.headers.get('Content-Type')?.includes('json'))
    assert.deepEqual(
      strayFromShape({ method, url: response.url, status: response.status }, text),
      [],
    );
  return text;
}

/** Somebody who is signed in. Any refusal fails the test. */
export class Account {
  private constructor(
    readonly id: string,
    readonly token: string,
  ) {}

  /** The demo's people need no password. */
  static async signIn(user: string, tenant?: string): Promise<Account> {
    const answer = user.startsWith('demo-')
      ? await send('POST', '/demo/login', { user })
      : await send('POST', '/login', { user, password: PASSWORD, tenant });
    return new Account(user, (JSON.parse(answer) as { token: string }).token);
  }

  /** The answer as it was sent. */
  text(route: string): Promise<string> {
    return send('GET', route, undefined, this.token);
  }

  /** A string is sent as it is, and anything else as JSON. */
  async call<Answer>(method: string, route: string, body?: object | string): Promise<Answer> {
    return JSON.parse((await send(method, route, body, this.token)) || 'null') as Answer;
  }

  start(key: string, variables: object = {}, more: object = {}): Promise<Instance> {
    return this.call('POST', '/instances', { key, variables, ...more });
  }

  /** Their one open task in that request. */
  async taskIn({ id }: { id: string }): Promise<Task> {
    const { items } = await this.call<{ items: Task[] }>('GET', '/tasks');
    const [task, ...others] = items.filter(({ instanceId }) => instanceId === id);
    assert(task && others.length === 0, `${this.id} should have exactly one task in ${id}.`);
    return task;
  }

  async act(action: string, request: { id: string }, body: object = {}): Promise<Instance> {
    return this.call('POST', `/tasks/${(await this.taskIn(request)).id}/${action}`, body);
  }
}

export const admin = await Account.signIn('admin');

/** `fields` are those of PUT /users/{id}. */
export async function addUser(id: string, fields: object = {}): Promise<Account> {
  await admin.call('PUT', `/users/${id}`, { name: id, password: PASSWORD, ...fields });
  return Account.signIn(id);
}

/** A tenant with nothing in it. Returns its admin. */
export async function addTenant(id: string): Promise<Account> {
  await admin.call('POST', '/tenants', { id, name: id, adminPassword: PASSWORD });
  return Account.signIn('admin', id);
}

export async function publish(xml: string, profile: 'strict' | 'import' = 'strict') {
  await admin.call('POST', `/models/publish?profile=${profile}`, xml);
}

export function fetchInstance({ id }: { id: string }): Promise<Instance> {
  return admin.call('GET', `/instances/${id}`);
}

/** Such as ["legal", "manager (round 2)"], in alphabetical order. */
export async function openSteps(request: { id: string }): Promise<string[]> {
  const { tasks } = await fetchInstance(request);
  return tasks
    .map(({ activityId, roundNo }) =>
      roundNo > 1 ? `${activityId} (round ${roundNo})` : activityId,
    )
    .sort();
}
