import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { launchChromium, openPage, visitAs, type Device } from '../harness/chromium';
import type { Account } from '../harness/server';

export interface Scene {
  name: string;
  account?: Account;
  address: string;
  /** What to do once the page has loaded. */
  prepare?: (page: Page) => Promise<unknown>;
  device?: Device;
  /** In pixels. Without it, the picture is of the whole page, or of the window with its dialog. */
  height?: number;
}

const DESKTOPS: Record<string, Device> = { en: {}, zh: { language: 'zh-CN' } };
const PHONES: Record<string, Device> = {
  'phone-en': { isPhone: true },
  'phone-zh': { language: 'zh-CN', isPhone: true },
};

const onEach = (devices: Record<string, Device>, scenes: Scene[]): Scene[] =>
  Object.entries(devices).flatMap(([suffix, device]) =>
    scenes.map((scene) => ({ ...scene, name: `${scene.name}-${suffix}`, device })),
  );

export const inBothLanguages = (scenes: Scene[]) => onEach(DESKTOPS, scenes);
export const onEveryDevice = (scenes: Scene[]) => onEach({ ...DESKTOPS, ...PHONES }, scenes);

export const press = (name: RegExp) => (page: Page) =>
  page.getByRole('button', { name }).first().click();
export const fromMore = (name: RegExp) => async (page: Page) => {
  await press(/^(More|更多)$/)(page);
  await page.getByRole('menuitem', { name }).click();
};

/** Nothing tells when a page has all its names and diagrams, but for its falling silent. */
export async function settle(page: Page) {
  let before;
  let now = '';
  do {
    before = now;
    await page.waitForTimeout(400);
    now = await page.locator('body').innerHTML();
  } while (now !== before || /role="progressbar"|aria-busy="true"/.test(now));
}

/** The command line names the folder, and may add a pattern for the names of those to take. */
export async function takePictures(all: Scene[]) {
  const scenes = all.filter(({ name }) => new RegExp(process.argv[3] ?? '').test(name));
  const browser = await launchChromium();
  const faults: string[] = [];
  let last: { page: Page; device?: Device } | undefined;
  /** Scenes on one device share a page, since a new one costs more than its picture. */
  async function show({ account, address, device }: Scene): Promise<Page> {
    if (last && last.device === device) {
      await last.page.mouse.move(0, 0);
      await visitAs(last.page, account, address);
    } else {
      await last?.page.context().close();
      last = { page: await openPage(browser, { account, address, device, faults }), device };
    }
    return last.page;
  }
  try {
    for (const scene of scenes) {
      const { name, prepare, height } = scene;
      const page = await show(scene);
      if (height) await page.setViewportSize({ width: scene.device?.isPhone ? 375 : 1280, height });
      await settle(page);
      if (prepare) await prepare(page).then(() => settle(page));
      const fullPage = !height && (await page.getByRole('dialog').count()) === 0;
      await page.screenshot({ path: join(process.argv[2] ?? '.', `${name}.png`), fullPage });
    }
  } finally {
    await browser.close();
  }
  if (faults.length > 0) throw new Error(faults.join('\n'));
}
