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
import type { Locator, Page } from 'playwright-core';
import { launchChromium, openPage, type Device } from './chromium';
import { eventually } from './patience';
import type { Account } from './server';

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

type Scope = Page | Locator;

/** Waits until each text is in view. */
export async function sees(scope: Scope, ...texts: (string | RegExp)[]) {
  for (const text of texts) await scope.getByText(text).filter({ visible: true }).first().waitFor();
}

/** Waits until the text is gone. First wait for something that proves the page has loaded. */
export async function seesNo(scope: Scope, text: string | RegExp) {
  await scope.getByText(text).filter({ visible: true }).first().waitFor({ state: 'detached' });
}

/** Waits for a toast. It may have come and gone, since it stays for only a few seconds. */
export function isTold(page: Page, text: string) {
  const hasIt = (wanted: string) => sessionStorage.getItem('toasts')?.includes(wanted) === true;
  return eventually(() => page.evaluate(hasIt, text));
}

export const row = (page: Page, text: string) => page.getByRole('row').filter({ hasText: text });

export const button = (scope: Scope, name: string) =>
  scope.getByRole('button', { name, exact: true });

export const click = (scope: Scope, name: string) => button(scope, name).click();

export const dialog = (page: Page) => page.getByRole('dialog');

/** A card, by its title. */
export const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

/** Presses a dialog's main button, and waits until it has succeeded. A dialog may grow as it loads,
 * which would move the button from under a click. */
export async function confirm(page: Page) {
  const button = dialog(page).locator('button[type="submit"]');
  await button.click({ trial: true });
  await button.press('Enter');
  await dialog(page).waitFor({ state: 'detached' });
}

export async function chooseFromMore(page: Page, name: string, more = 'More') {
  await click(page, more);
  await page.getByRole('menuitem', { name, exact: true }).click();
}

/** Types into a picker, and takes the suggestion of that name. */
export async function pick(scope: Scope, label: string, name: string) {
  await scope.getByRole('combobox', { name: label, exact: true }).fill(name);
  const settled = scope.locator('[role="listbox"][aria-busy="false"]');
  await settled.getByRole('option', { name }).first().click();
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
