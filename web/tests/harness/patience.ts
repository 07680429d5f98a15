import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';

/** Generous, for a slow and busy machine. A test that passes never waits this long. */
export const PATIENCE_MS = Number(process.env.BACKFLOW_TEST_PATIENCE_MS ?? 60_000);

export async function eventually(condition: () => Promise<boolean> | boolean) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await condition())) {
    assert(Date.now() < deadline, `It never came true: ${condition.toString()}`);
    await setTimeout(100);
  }
}
