/** What a designer does in the step list. */
import type { Locator, Page } from 'playwright-core';
import type { Box } from '../../src/domain/diagram/bpmn';
import { button, click, confirm, dialog } from '../harness/browser';

export const list = (page: Page) => page.getByRole('region', { name: 'Steps', exact: true });

export const step = (scope: Page | Locator, title: string) =>
  scope
    .locator('.step-card')
    .filter({ has: ('page' in scope ? scope.page() : scope).getByText(title, { exact: true }) });

/** Of all cards, from top to bottom and from left to right. */
export const titles = async (page: Page) =>
  (await list(page).locator('.step-title').allTextContents()).join(', ');

const chooseFromMenu = (page: Page, name: string) =>
  page.getByRole('menuitem', { name, exact: true }).click();

export async function addStep(page: Page, after: string, kind: string) {
  await button(list(page), `Add a step after ${after}`).click();
  await chooseFromMenu(page, kind);
}

export async function act(page: Page, title: string, action: string) {
  await click(list(page), `Actions for ${title}`);
  await chooseFromMenu(page, action);
}

export async function beginList(page: Page, name: string) {
  await click(page, 'New process');
  await dialog(page).getByLabel('Name').fill(name);
  await confirm(page);
  await list(page).waitFor();
}

export const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
