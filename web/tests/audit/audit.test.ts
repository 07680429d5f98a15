import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import type { Page } from 'playwright-core';
import {
  browserTest,
  chooseFromMore,
  confirm,
  dialog,
  isTold,
  sees,
  seesNo,
} from '../harness/browser';
import { demo, startExpense } from '../harness/models';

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

browserTest(
  'an admin erases an ended request, and the record of changes says why',
  async ({ open }) => {
    const { id } = await startExpense('Wrong receipt');
    const page = await open(demo.admin, `/audit/requests/${id}`);
    await chooseFromMore(page, 'Cancel the request');
    await dialog(page).getByRole('textbox').fill('Sent by mistake');
    await confirm(page);
    await chooseFromMore(page, 'Erase for good');
    await dialog(page).getByRole('textbox').fill('It holds private data');
    await confirm(page);
    await isTold(page, 'The request was erased');
    await sees(page, 'Warehouse lease');
    await seesNo(page, 'Wrong receipt');
    await sees(
      await open(demo.auditor, '/audit/changes'),
      'Request erased',
      'It holds private data',
    );
  },
);
