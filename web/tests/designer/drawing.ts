/** What a designer does in the editor, with mouse and keyboard. */
import type { Locator, Page } from 'playwright-core';
import { Account } from '../harness/server';

export const designer = await Account.signIn('demo-designer');

export interface Draft {
  id: string;
  xml: string;
  revision: number;
}

/** From a file, or from the latest version of a published process. */
export const beginDraft = (from: { xml: string } | { key: string }) =>
  designer.call<Draft>('POST', '/drafts', from);

export const listAddressOf = ({ id }: { id: string }) => `/designer/drafts/${id}`;
/** Opens in the diagram. */
export const addressOf = (draft: { id: string }) => `${listAddressOf(draft)}?view=diagram`;

export const canvas = (page: Page) => page.locator('.designer-canvas');
export const panel = (page: Page) => page.locator('.properties');
export const checks = (page: Page) => page.locator('.findings-drawer');

export const shape = (page: Page, id: string) => canvas(page).locator(`[data-element-id="${id}"]`);

/** In the diagram, to which it turns if the list is shown. */
export async function select(page: Page, id: string) {
  await canvas(page).waitFor();
  if (await page.locator('.step-list').isVisible()) await showView(page, 'Diagram');
  const selected = shape(page, id).and(page.locator('.selected'));
  // bpmn-js may swallow the first click after a drag. One more than is needed would let go of it.
  for (let clicks = 0; clicks < 2 && (await selected.count()) === 0; clicks++)
    await shape(page, id).locator('.djs-hit').first().click();
  await selected.waitFor();
}

async function selectedId(page: Page, other?: string): Promise<string> {
  const selected = canvas(page).locator(`.selected:not([data-element-id="${other ?? ''}"])`);
  return (await selected.first().getAttribute('data-element-id')) ?? '';
}

/** By the buttons beside a selected step. Returns the new element's id. */
export async function append(page: Page, after: string, kind: string, name?: string) {
  await select(page, after);
  await page.locator(`.djs-context-pad [data-action="append.${kind}"]`).click();
  const id = await selectedId(page, after);
  if (name) {
    await page.locator('.djs-direct-editing-content').fill(name);
    await page.keyboard.press('Enter');
  }
  return id;
}

export async function connect(page: Page, from: string, to: string) {
  await select(page, from);
  await page.locator('.djs-context-pad [data-action="connect"]').click();
  await clickWhileCarrying(page, shape(page, to));
}

/** bpmn-js learns what lies under a carried element only from the mouse's moves. */
async function clickWhileCarrying(page: Page, target: Locator, at = { x: 0.5, y: 0.5 }) {
  const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
  await page.mouse.move(x + width * at.x, y + height * at.y, { steps: 3 });
  await page.mouse.move(x + width * at.x + 1, y + height * at.y);
  await page.mouse.down();
  await page.mouse.up();
}

/** `at` is a share of the target's width and height. Returns the new element's id. */
export async function placeFromPalette(
  page: Page,
  kind: string,
  target: Locator,
  at: { x: number; y: number },
) {
  await page.locator('.palette').getByRole('button', { name: kind, exact: true }).click();
  await clickWhileCarrying(page, target, at);
  return selectedId(page);
}

export const choose = (page: Page, setting: string, option: string) =>
  panel(page).getByRole('combobox', { name: setting }).selectOption({ label: option });

export async function type(page: Page, setting: string, text: string) {
  const input = panel(page).getByLabel(setting, { exact: true }).and(page.locator('.input'));
  await input.fill(text);
  await input.blur();
}

export async function openSection(page: Page, title: string) {
  const section = panel(page).locator('details', { has: page.getByText(title, { exact: true }) });
  if ((await section.getAttribute('open')) === null) await section.locator('summary').click();
}

export const showView = (page: Page, name: string) =>
  page.locator('.designer-bar').getByRole('tab', { name }).click();

/** The draft's file as the server has it, once all is saved. */
export async function savedFile(page: Page): Promise<string> {
  await page.getByText('Draft saved').waitFor();
  const id = new URL(page.url()).pathname.split('/').at(-1) ?? '';
  return (await designer.call<Draft>('GET', `/drafts/${id}`)).xml;
}

/** From the list of all that can be added at an element. Returns the new element's id. */
export async function addHere(page: Page, at: string, entry: string) {
  await select(page, at);
  await page.locator('.djs-context-pad [data-action="append.more"]').click();
  await page.locator('.djs-popup').getByText(entry, { exact: true }).click();
  return selectedId(page, at);
}
