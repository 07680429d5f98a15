import { execFileSync } from 'node:child_process';
import { chromium, type Browser, type Page } from 'playwright-core';
import { PATIENCE_MS } from './patience';
import { SERVER_URL, strayFromShape, type Account } from './server';

export interface Device {
  language?: 'en' | 'zh-CN';
  isPhone?: boolean;
  /** Pixels to one of CSS. */
  scale?: number;
}

export function launchChromium(): Promise<Browser> {
  const onPath = () =>
    execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath(),
    args: ['--disable-gpu', '--disable-quic'],
  });
}

/** Where a test means the browser to go, besides the server. */
export const otherOrigins = new Set<string>();

function watchForFaults(page: Page, faults: string[]) {
  page.on('pageerror', (error) => faults.push(`The page threw: ${error.stack ?? error.message}`));
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) faults.push(message.text());
  });
  page.on('request', (request) => {
    const url = request.url();
    if (
      url.startsWith('http') &&
      !url.startsWith(`${SERVER_URL}/`) &&
      !otherOrigins.has(new URL(url).origin)
    )
      faults.push(`It asked for ${url}`);
  });
  page.on('response', (response) => {
    if (response.status() === 500) faults.push(`500 from ${response.url()}`);
    if (!response.headers()['content-type']?.includes('json')) return;
    const reply = {
      method: response.request().method(),
      url: response.url(),
      status: response.status(),
    };
    response.text().then(
      (text) => faults.push(...strayFromShape(reply, text)),
      () => undefined, // The page was left before the body came.
    );
  });
}

const RECORD_TOASTS = `new MutationObserver(() => {
  const shown = document.querySelector('.toasts')?.textContent ?? '';
  const earlier = sessionStorage.getItem('toasts') ?? '';
  if (!earlier.endsWith(shown)) sessionStorage.setItem('toasts', earlier + shown);
}).observe(document, { childList: true, subtree: true });`;

interface Visit {
  account?: Account;
  address: string;
  device?: Device;
  /** Gets a line for each thing that a page should never do. */
  faults: string[];
}

export async function visitAs(page: Page, account: Account | undefined, address: string) {
  const context = page.context();
  await context.clearCookies();
  if (account)
    await context.addCookies([
      { name: 'backflow_session', value: account.token, url: SERVER_URL, httpOnly: true },
    ]);
  await page.goto(`/app${address}`);
}

/** In a context of its own, which the caller closes. */
export async function openPage(
  browser: Browser,
  { account, address, device, faults }: Visit,
): Promise<Page> {
  const { language = 'en', isPhone = false, scale = 1 } = device ?? {};
  const context = await browser.newContext({
    baseURL: SERVER_URL,
    locale: language === 'en' ? 'en-GB' : language,
    timezoneId: 'Asia/Shanghai',
    viewport: isPhone ? { width: 375, height: 720 } : { width: 1280, height: 800 },
    deviceScaleFactor: scale,
    isMobile: isPhone,
    hasTouch: isPhone,
    reducedMotion: 'reduce',
  });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript(RECORD_TOASTS);
  // Tests share accounts, whose remembered language would otherwise win over the browser's.
  if (account) await context.addInitScript(`localStorage['backflow.language'] ??= '${language}'`);
  const page = await context.newPage();
  watchForFaults(page, faults);
  await visitAs(page, account, address);
  return page;
}
