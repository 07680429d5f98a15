/** The tutorial's pictures. Each language needs an empty server of its own.
 * Usage: tsx tutorial.ts FOLDER en|zh */
import { join } from 'node:path';
import { followDesignersGuide, followTutorial } from '../app/tutorial';
import { launchChromium, openPage } from '../harness/chromium';
import { settle } from './camera';

const [folder = '.', language] = process.argv.slice(2);
const say = (english: string, chinese: string) => (language === 'zh' ? chinese : english);
const browser = await launchChromium();
const faults: string[] = [];
try {
  const device = { language: language === 'zh' ? 'zh-CN' : 'en', scale: 1.25 } as const;
  const page = await openPage(browser, { address: '/', device, faults });
  async function look(picture: string, height = 800) {
    await page.setViewportSize({ width: 1280, height });
    await page.mouse.move(0, 0);
    await page.locator('.toasts > *').first().waitFor({ state: 'detached' });
    await settle(page);
    await page.screenshot({ path: join(folder, `tutorial-${picture}${say('', '-zh')}.png`) });
  }
  await followTutorial({ page, say, look });
  await followDesignersGuide({ page, say, look });
} finally {
  await browser.close();
}
if (faults.length > 0) throw new Error(faults.join('\n'));
