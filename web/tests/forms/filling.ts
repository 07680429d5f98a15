/** Verbs for tests that fill in a form. */
import type { Locator, Page } from 'playwright-core';
import { click, confirm } from '../harness/browser';

export async function submitted(page: Page, label = 'Submit') {
  await click(page, label);
  await page.waitForURL('**/requests/*');
  return { id: page.url().split('/').at(-1) ?? '' };
}

export async function finish(page: Page, label = 'Approve') {
  await click(page, label);
  await confirm(page);
}

/** A field with its label, value and errors. In line items there is one for each line. */
export const field = (page: Page, label: string) =>
  page.locator('.form-field', { has: page.locator(`.field-label:text-is("${label}")`) });

export const valueIn = (within: Locator) => within.locator('.form-value > .typed');

export async function paste(input: Locator, text: string) {
  await input.page().context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await input.focus();
  await input.page().evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await input.press('ControlOrMeta+V');
}
