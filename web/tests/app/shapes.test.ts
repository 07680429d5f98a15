import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SERVER_URL, strayFromShape } from '../harness/server';

const faultsOf = (route: string, body: object, status = 200) =>
  strayFromShape(
    { method: 'GET', url: `${SERVER_URL}/api/v1${route}`, status },
    JSON.stringify(body),
  ).map((fault) => fault.replace(/.*: /, ''));

test('the harness objects to each way in which a reply can stray from its shape', () => {
  const group = { id: 'g', name: 'G', members: ['li'], memberCount: 1 };
  assert.deepEqual(faultsOf('/groups/g', group), []);
  assert.deepEqual(faultsOf('/groups/g', { ...group, name: undefined, members: [1], size: 1 }), [
    'reply.name is missing',
    'reply.members[] is integer, not string',
    'reply.size is not declared',
  ]);
  assert.deepEqual(faultsOf('/groups/g', group, 202), ['202 is not declared']);
  assert.deepEqual(faultsOf('/groups/g', {}, 404), ['reply.error is missing']);
});
