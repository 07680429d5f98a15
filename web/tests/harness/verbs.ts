/** What a person does and sees on a page. */
import type { Locator, Page } from 'playwright-core';
import { eventually } from './patience';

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
