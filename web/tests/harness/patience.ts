import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';

/** Generous, for a slow and busy machine. A test that passes never waits this long. */
export const PATIENCE_MS = Number(process.env.BACKFLOW_TEST_PATIENCE_MS ?? 60_000);

export async function eventually(condition: () => Promise<boolean> | boolean) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await condition())) {
    assert(Date.now() < deadline, `It never came true: ${condition.toString()}`);
    await setTimeout(100);
  }
}

/** A page draws a moment after what causes it, so one look may come too early. */
export async function becomes<Value>(read: () => Promise<Value>, wanted: Value, message?: string) {
  const deadline = Date.now() + PATIENCE_MS;
  let seen = await read();
  while (!isDeepStrictEqual(seen, wanted) && Date.now() < deadline) {
    await setTimeout(100);
    seen = await read();
  }
  assert.deepEqual(seen, wanted, message);
}
