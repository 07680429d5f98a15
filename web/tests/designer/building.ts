/** Whole steps of building a process: its approvers, its form and its routes. */
import assert from 'node:assert/strict';
import type { Locator, Page } from 'playwright-core';
import { button, click, confirm, dialog, pick, sees } from '../harness/browser';
import { choose, panel, select, shape, showView, type } from './drawing';

export async function createProcess(page: Page, name: string, starter: string) {
  await click(page, 'New process');
  await dialog(page).getByLabel('Name').fill(name);
  await dialog(page).getByText(starter).click();
  await confirm(page);
  await showView(page, 'Diagram');
  await shape(page, 'Start_1').waitFor();
}

export async function nameApprovers(page: Page, id: string, ...names: string[]) {
  await select(page, id);
  await choose(page, 'Who approves', 'Named people');
  for (const name of names) await pick(panel(page), 'People', name);
}

export const tick = (page: Page, name: string, isOn = true) =>
  panel(page).getByRole('checkbox', { name, exact: true }).setChecked(isOn);

export function hasAll(file: string, ...parts: string[]) {
  assert.deepEqual(
    parts.filter((part) => !file.includes(part)),
    [],
    file,
  );
}

export async function publish(page: Page) {
  await click(page, 'Publish');
  await confirm(page);
  await sees(page, 'In use');
}

export const sheet = (page: Page) => page.locator('.form-sheet');

export const group = (scope: Page | Locator, name: string) =>
  scope.getByRole('group', { name, exact: true });

export const fieldCard = (page: Page, label: string) =>
  sheet(page).getByRole('button', { name: new RegExp(`^${label}\\s*\\*?$`) });

export async function showFormTab(page: Page, name: 'Fields' | 'Who sees what') {
  await showView(page, 'Form');
  await page.getByRole('tab', { name }).click();
}

/** After the selected field, or into the selected line items. */
export async function addField(page: Page, kind: string, label: string, variable?: string) {
  await click(page.locator('.palette'), kind);
  await type(page, 'Label', label);
  if (variable) await type(page, 'Variable', variable);
}

export const deselect = (page: Page) =>
  page.locator('.form-desk').click({ position: { x: 4, y: 4 } });

export const cell = (page: Page, field: string, step: string) =>
  page.getByLabel(`${field} at ${step}`, { exact: true });

export const mark = (page: Page, field: string, step: string, access: string) =>
  cell(page, field, step).selectOption({ label: access });

/** Fills in the last comparison, and gives the control of its value. */
export async function compare(scope: Locator, field: string, operator: string) {
  const row = scope.locator('.comparison').last();
  await row.getByLabel('Field', { exact: true }).selectOption({ label: field });
  await row.getByLabel('Comparison', { exact: true }).selectOption({ label: operator });
  return row.getByLabel('Value', { exact: true });
}

export async function enter(input: Locator, text: string) {
  await input.fill(text);
  await input.blur();
}

/** Takes a ready-made formula, and waits for what the server makes of the samples. */
export async function useRecipe(page: Page, recipe: string, result: string) {
  await button(group(panel(page), 'Formula'), 'Edit the formula').click();
  await click(group(dialog(page), 'Ready-made'), recipe);
  await dialog(page).getByText(`Result: ${result}`, { exact: true }).waitFor();
  await confirm(page);
}
