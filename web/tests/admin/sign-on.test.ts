/** Sign-on and the sync, against a real OpenID provider and Debian's slapd. */
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import type { Provider } from '../../src/lib/api/types';
import {
  browserTest,
  click,
  confirm,
  dialog,
  fitsTheScreen,
  isTold,
  sees,
} from '../harness/browser';
import { otherOrigins, visitAs } from '../harness/chromium';
import { CLIENT, newKey, startOpenId, type Spoiling } from '../harness/openid';
import { eventually } from '../harness/patience';
import { addTenant, admin } from '../harness/server';

const openId = await startOpenId();
otherOrigins.add(openId.issuer);

async function fill(page: Page, fields: Record<string, string>) {
  for (const [label, value] of Object.entries(fields))
    await dialog(page).getByLabel(label, { exact: true }).fill(value);
}

async function signedIn(page: Page) {
  const answer = await page.request.get('/api/v1/me');
  return answer.ok() ? ((await answer.json()) as { id: string }).id : undefined;
}

browserTest('an OpenID provider is set up on the page, and lets a person in', async ({ open }) => {
  const owner = await addTenant('works');
  await owner.call('PUT', '/users/e1', { name: 'Li Ming', email: 'Li@example.com' });
  const page = await open(owner, '/admin/sign-on');
  await click(page, 'Add a connection');
  await fill(page, {
    Name: 'Staff login',
    Issuer: openId.issuer,
    'Client ID': CLIENT.clientId,
    'Client secret': 'mistyped',
  });
  await confirm(page);
  await click(page, 'Test');
  await sees(page, 'invalid_client');
  await click(page, 'More');
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  await fill(page, { 'Client secret': CLIENT.clientSecret });
  await confirm(page);
  await click(page, 'Test');
  await isTold(page, 'The connection works.');

  openId.person = 'li';
  await visitAs(page, undefined, '/account?tenant=works');
  await click(page, 'Sign in with Staff login');
  await page.getByRole('heading', { name: 'My account' }).waitFor();
  assert.equal(await signedIn(page), 'e1');

  await owner.call('PUT', '/users/e1', { hasLeft: true });
  await page.reload();
  await click(page, 'Sign in with Staff login');
  await sees(page, 'your account is closed');
});

browserTest('a sign-on that proves nothing is refused', async ({ open }) => {
  await admin.call('PUT', '/users/zhao', { name: 'Zhao', email: 'zhao@example.com' });
  const { id } = await admin.call<Provider>('POST', '/providers', {
    kind: 'openid',
    name: 'Staff login',
    settings: { issuer: openId.issuer, ...CLIENT },
  });
  openId.person = 'zhao';
  const page = await open(undefined, '/');
  const start = `/api/v1/sign-on/start?provider=${id}&next=//127.0.0.2/`;
  async function isRefused(address: string, words: string) {
    await page.goto(address);
    await sees(page, words);
    assert.equal(await signedIn(page), undefined);
  }
  /** The address with which the provider sends the browser back. */
  async function wayBack() {
    let address = start;
    while (!address.includes('/sign-on/return?'))
      address = new URL(
        (await page.request.get(address, { maxRedirects: 0 })).headers().location ?? '',
        openId.issuer,
      ).href;
    return address;
  }

  openId.isVerified = false;
  await isRefused(start, 'no account here belongs to you');
  await admin.call('PUT', '/users/zhao@example.com', { name: 'Another' });
  await admin.call('PATCH', `/providers/${id}`, { settings: { userClaim: 'email' } });
  await isRefused(start, 'no account here belongs to you');
  await admin.call('PATCH', `/providers/${id}`, { settings: { userClaim: 'preferred_username' } });

  const spoilings: [Spoiling, string][] = [
    [{ claims: { nonce: 'another' } }, 'nonce'],
    [{ claims: { aud: 'another' } }, 'another audience'],
    [{ claims: { aud: ['backflow', 'another'] } }, 'another audience'],
    [{ claims: { iss: 'https://another.example' } }, 'token has another issuer'],
    [{ claims: { exp: 1 } }, 'token has expired'],
    [{ key: newKey() }, 'signature is wrong'],
    [{ header: { alg: 'none' } }, 'signature is wrong'],
  ];
  for (const [spoiling, words] of spoilings) {
    openId.spoiling = spoiling;
    await isRefused(start, words);
  }
  // Signed again but not changed, which shows that the changes above were the causes.
  openId.spoiling = {};
  await isRefused((await wayBack()).replace('iss=', 'iss=x'), 'answer has another issuer');
  const genuine = await wayBack();
  await isRefused(genuine.replace('state=', 'state=0'), 'This sign-on has expired');
  const stranger = await open(undefined, '/');
  await stranger.goto(genuine);
  await sees(stranger, 'began in another browser');

  await page.goto(genuine);
  assert.equal(new URL(page.url()).pathname, '/app');
  assert.equal(await signedIn(page), 'zhao');
  await page.context().clearCookies({ name: 'backflow_session' });
  await isRefused(genuine, 'was used already');
  const shown = await page.request.get('/api/v1/sign-on');
  assert.match(await shown.text(), /sign_on_expired/);
});

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  server.close();
  return port;
}

async function startDirectory() {
  const folder = mkdtempSync(join(process.env.BACKFLOW_TEST_FOLDER ?? '', 'slapd-'));
  const [tlsPort, plainPort] = [await freePort(), await freePort()];
  const here = '../tests/backend/providers';
  const given = [folder, `${tlsPort}`, `${plainPort}`, `${here}/company.ldif`];
  spawn(`${here}/slapd`, given, { stdio: 'ignore' }).unref();
  const asRoot = `-x -H ldap://127.0.0.1:${plainPort} -D cn=root,dc=example -w root`.split(' ');
  await eventually(() => Promise.resolve(spawnSync('ldapwhoami', asRoot).status === 0));
  return {
    url: `ldaps://127.0.0.1:${tlsPort}`,
    certificate: readFileSync(join(folder, 'certificate.pem'), 'utf8'),
    remove: (name: string) => execFileSync('ldapdelete', [...asRoot, '-r', name]),
  };
}

browserTest('a directory is synced after a dry run, and its password works', async ({ open }) => {
  const directory = await startDirectory();
  const owner = await addTenant('plant');
  const page = await open(owner, '/admin/sign-on');
  await click(page, 'Add a connection');
  await dialog(page).getByLabel('System').selectOption('LDAP');
  await fill(page, {
    Server: directory.url,
    'Account that reads': 'cn=reader,dc=example',
    'Its password': 'what the reader knows',
    'Search under': 'ou=Staff,dc=example',
    'Certificate of your authority': directory.certificate,
  });
  await dialog(page).getByLabel('Organisational units are departments').check();
  await confirm(page);
  await click(page, 'Dry run');
  await sees(page, 'A sync would add 4, change 0 and mark 0', '李明');
  await click(page, 'Sync now');
  await sees(page, 'The sync added 4', 'Next sync');

  const phone = await open(undefined, '/?tenant=plant', { language: 'zh-CN', isPhone: true });
  await sees(phone, '账号类型');
  await phone.getByLabel('用户名').fill('li');
  await phone.getByLabel('密码', { exact: true }).fill('a guess');
  await click(phone, '登录');
  await sees(phone, '用户名或密码错误');
  await phone.getByLabel('密码', { exact: true }).fill("li's password");
  await click(phone, '登录');
  await eventually(async () => (await signedIn(phone)) === 'li');

  directory.remove('ou=Plant,ou=Staff,dc=example');
  await owner.call('PATCH', '/me', { language: 'zh-CN' });
  await visitAs(phone, owner, '/admin/sign-on');
  await click(phone, '立即同步');
  await sees(phone, '将有 2 人被标为离职');
  await fitsTheScreen(phone);
  await click(phone, '确认离职并同步');
  await sees(phone, '并将 2 人标为离职');
});
