/**
 * Chromium, for tests that click. A test that opens a page also fails if that page throws, breaks
 * its Content-Security-Policy, asks another host for anything, gets a 500, or gets a reply that is
 * not of its declared shape.
 *
 *     browserTest('a manager sees their task', async ({ open }) => {
 *       const page = await open(await Account.signIn('demo-manager'), '/');
 *       await sees(page, 'To do');
 *     });
 */
import assert from 'node:assert/strict';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { launchChromium, openPage, type Device } from './chromium';
import type { Account } from './server';

export * from './verbs';

const browser = await launchChromium();
after(() => browser.close());

export interface Visits {
  /** `address` is one within the app, such as "/tasks/12". With no account, nobody is signed in. */
  open: (account: Account | undefined, address: string, device?: Device) => Promise<Page>;
}

async function savePictures(name: string, pages: Page[]) {
  for (const [index, page] of pages.entries()) {
    const path = join(tmpdir(), `backflow-${name.replace(/\W+/g, '-').slice(0, 40)}-${index}.png`);
    await page.screenshot({ path });
    console.log(`Page ${index} looked like this: ${path}`);
  }
}

export function browserTest(name: string, story: (visits: Visits) => Promise<void>) {
  test(name, async () => {
    const pages: Page[] = [];
    const faults: string[] = [];
    const open: Visits['open'] = async (account, address, device) => {
      const page = await openPage(browser, { account, address, device, faults });
      pages.push(page);
      return page;
    };
    try {
      await story({ open });
      assert.deepEqual(faults, []);
    } catch (thrown) {
      console.log(faults.join('\n'));
      await savePictures(name, pages);
      throw thrown;
    } finally {
      for (const page of pages) await page.context().close();
    }
  });
}

/** The page of that person's open task in a request. */
export async function openTask(
  { open }: Visits,
  account: Account,
  request: { id: string },
  device?: Device,
) {
  const page = await open(account, `/tasks/${(await account.taskIn(request)).id}`, device);
  await page.locator('.action-bar').waitFor();
  return page;
}

export async function fitsTheScreen(page: Page) {
  const width = await page.evaluate<number>('document.documentElement.scrollWidth');
  assert.equal(width, page.viewportSize()?.width, `${page.url()} is wider than the screen.`);
}
