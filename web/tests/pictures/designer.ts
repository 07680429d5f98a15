/** The designer's pictures. */
import type { Page } from 'playwright-core';
import {
  addressOf,
  beginDraft,
  designer,
  listAddressOf,
  select,
  showView,
} from '../designer/drawing';
import type { Scene } from './camera';

const contract = await beginDraft({ key: 'contract' });
const editing = { account: designer, address: addressOf(contract) };

async function showTargets(page: Page) {
  await page.setViewportSize({ width: 1600, height: 820 });
  await page.locator('.diagram-zoom button').nth(1).click();
  await select(page, 'budget');
  await page.locator('.target-legend').waitFor();
  await page.locator('.property-section > summary').first().click();
}

async function showTotal(page: Page) {
  await page.setViewportSize({ width: 1400, height: 820 });
  await showView(page, 'Form');
  await page.getByRole('button', { name: 'Total' }).click();
}

const expense = addressOf(await beginDraft({ key: 'expense' }));

async function showStep(page: Page) {
  await page.setViewportSize({ width: 1400, height: 900 });
  await page
    .locator('.step-list')
    .getByText(/^Manager/)
    .first()
    .click();
}

const listing = {
  account: designer,
  address: listAddressOf(contract),
  height: 900,
  prepare: showStep,
};

export const DESIGNER_SCENES: Scene[] = [
  { name: 'designer-steps', ...listing },
  { name: 'designer-steps-zh', ...listing, device: { language: 'zh-CN' } },
  { name: 'designer-form', account: designer, address: expense, height: 800, prepare: showTotal },
  { name: 'designer', ...editing, height: 800, prepare: showTargets },
];
