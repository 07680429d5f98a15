import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import type { Page } from 'playwright-core';
import { browserTest, sees } from './harness/browser';
import { demo } from './harness/models';

async function download(page: Page, name: string) {
  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name }).click();
  return (await downloading).path();
}

browserTest('an auditor exports a signed pack, and verifies it offline', async ({ open }) => {
  const page = await open(demo.auditor, '/audit/requests');
  await page.getByRole('link', { name: 'Warehouse lease' }).click();
  await sees(page, 'The records match their seals');
  const pack = await download(page, 'Export signed pack');
  const key = await download(page, 'Public key');
  const program = process.env.BACKFLOW_TEST_PROGRAM ?? '';
  const verdict = execFileSync(program, ['audit', 'verify', '--key', key, pack]).toString();
  assert.match(verdict, /the signature is valid/);
});
