import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Reply } from '../../src/lib/api/types';
import { browserTest, sees } from '../harness/browser';
import { eventually } from '../harness/patience';
import { PASSWORD } from '../harness/server';
import { Connected, HIDDEN } from './connected';
import { DingTalk } from './dingtalk';
import { Feishu } from './feishu';
import type { StandIn, Visitor } from './standIn';
import { WeCom } from './wecom';

function personOf(suite: StandIn, id: string) {
  const person = suite.people.find((one) => one.id === id);
  assert(person);
  return person;
}

async function noticeNumber(suite: StandIn, count: number) {
  await eventually(() => suite.notices.length >= count);
  const notice = suite.notices[count - 1];
  assert(notice);
  return notice;
}

async function deadLetter(company: Connected) {
  await eventually(async () => (await company.deadLetters()).length > 0);
  const [letter, ...others] = await company.deadLetters();
  assert(letter && others.length === 0);
  return letter;
}

for (const Suite of [DingTalk, Feishu, WeCom]) {
  const connect = () => Connected.to<StandIn>(new Suite());

  test(`${Suite.name}: the test button names what is wrong, and no secret`, async () => {
    const company = await connect();
    const { suite } = company;
    assert.equal(await company.fault(), undefined);
    suite.failOnce(suite.calls.at(-1)?.path ?? '', suite.troubles.address);
    assert.match((await company.fault()) ?? '', /refused: \d+ not in the allow-list/);
    await company.change({ appSecret: 'a-wrong-secret' });
    const fault = (await company.fault()) ?? '';
    assert.match(fault, /refused: .*(secret|credential)/i);
    assert.doesNotMatch(fault, /a-wrong-secret/);
  });

  test(`${Suite.name}: a sync reads every page, past a limit and a revoked token`, async () => {
    const company = await connect();
    const { suite } = company;
    for (let index = 0; index < 105; index++)
      suite.people.push({ id: `hand${index}`, name: `工人${index}`, departments: [3] });
    for (let id = 10; id < 62; id++) suite.departments.push({ id, name: `班组${id}`, parent: 3 });
    await company.fault();
    suite.tokens.clear();
    suite.failOnce(suite.paths.members, suite.troubles.rate);
    const { error, created, problems } = await company.sync();
    assert.deepEqual([error ?? null, created, problems], [null, 110 + 55, []]);
    assert.equal(suite.calls.filter(({ path }) => /token/i.test(path)).length, 2);

    const { name, department, manager, hasLeft } = await company.user('LiNa');
    assert.deepEqual([name, department, manager, hasLeft], ['李娜', '财务部', 'WangFang', false]);
    const { items } = await company.admin.call<Reply<'/departments'>>(
      'GET',
      '/departments?limit=100',
    );
    const shop = items.find(({ id }) => id === '一车间');
    assert.deepEqual([shop?.parent, shop?.head], ['工厂', 'LiNa']);
    assert.equal((await company.sync()).unchanged, created);
  });

  test(`${Suite.name}: only a leaver has left, not who is out of sight or unread`, async () => {
    const company = await (await connect()).moveIn();
    const { suite } = company;
    const bans = [{}, { json: { status: 1111, wait: 5 } }, suite.troubles.refusal];
    for (const ban of bans) {
      suite.failOnce(suite.paths.members, ban);
      const { error, left } = await company.sync();
      assert(error && left === 0);
    }
    suite.scope = { departments: [3], people: ['SunLi'] };
    personOf(suite, 'ZhaoLei').hasLeft = true;
    personOf(suite, 'SunLi').name = '孙莉';
    const { error, left, unseen, changes } = await company.sync();
    assert.deepEqual([error ?? null, left, unseen], [null, 1, 2]);
    assert(!changes.some(({ action }) => action.startsWith('department')));
    assert.equal((await company.user('ZhaoLei')).hasLeft, true);
    assert.equal((await company.user('SunLi')).name, '孙莉');
    assert.equal((await company.user('LiNa')).manager, 'WangFang');
  });

  test(`${Suite.name}: a sync keeps what was entered by hand, and clears its own`, async () => {
    const company = await (await connect()).moveIn();
    const { admin, suite } = company;
    await admin.call('PUT', '/departments/project', { name: 'Project' });
    await admin.call('PUT', `/departments/${encodeURIComponent('财务部')}`, {
      head: 'ChenJing',
      parent: 'project',
    });
    await admin.call('PUT', '/users/ChenJing', {
      manager: 'WangFang',
      otherDepartments: ['project'],
      email: 'chen@example.com',
      title: 'Cashier',
    });
    assert.deepEqual((await company.sync()).changes, []);
    personOf(suite, 'LiNa').departments = [4];
    await company.sync();
    assert.deepEqual((await company.user('LiNa')).otherDepartments, []);
  });

  test(`${Suite.name}: only staff sign on, by QR code and in the app`, async () => {
    const company = await (await connect()).moveIn();
    const { suite } = company;
    personOf(suite, 'ZhaoLei').hasLeft = true;
    suite.scope = { departments: [2], people: [] };
    const strangers: Visitor[] = [
      { id: 'LiNa', kind: 'contact' },
      { id: 'ZhaoLei' },
      { id: 'ChenJing' },
    ];
    for (const isInApp of [false, true]) {
      assert.equal((await company.signOn({ id: 'LiNa' }, { isInApp })).user, 'LiNa');
      const outsider: Visitor = { id: isInApp ? 'Nobody' : 'LiNa', kind: 'outsider' };
      for (const visitor of [...strangers, outsider]) {
        const { user, failure = '' } = await company.signOn(visitor, { isInApp });
        assert.equal(user, undefined);
        assert.match(failure, /not among the company's staff/);
      }
      assert.match((await company.signOn(undefined, { isInApp })).failure ?? '', /denied/);
    }
  });

  test(`${Suite.name}: an equal id finds an account only where an admin says so`, async () => {
    const company = await connect();
    await company.admin.call('PUT', '/users/lina', { name: 'Somebody' });
    assert.match((await company.signOn({ id: 'LiNa' })).failure ?? '', /no account/);
    await company.change({ matchById: true });
    assert.equal((await company.signOn({ id: 'LiNa' })).user, 'lina');
  });

  test(`${Suite.name}: a notice comes once, hides what is hidden, and opens the task`, async () => {
    const company = await (await connect()).moveIn();
    const { suite } = company;
    suite.failOnce(suite.paths.send, { status: 502 }, true);
    const request = await company.ask(`[pay](http://a.invalid) <a href=x>${'聘'.repeat(200)}`);
    const { to, title, text, hasMarkup, url } = await noticeNumber(suite, 1);
    assert.equal(to, 'LiNa');
    assert.match(title, /^To do: .pay/);
    assert.match(text, /Step: Check …/);
    assert(!hasMarkup && !text.includes('/app/'));
    const { user, page } = await company.signOn({ id: 'LiNa' }, { isInApp: true, link: url });
    assert.deepEqual([user, page], ['LiNa', `/app/tasks/${request.tasks[0]?.id ?? ''}`]);

    await eventually(
      () => suite.calls.filter(({ path }) => path === suite.paths.send).length === 2,
    );
    suite.scope = { departments: [], people: [] };
    await company.ask('Out of reach');
    const { kind, content } = await deadLetter(company);
    assert.deepEqual([kind, content.subject], ['chat', 'To do: Out of reach']);
    assert.equal(suite.notices.length, 1);
    assert(!suite.calls.some(({ raw }) => raw.includes(HIDDEN)));

    suite.scope = undefined;
    await company.admin.call('POST', '/dead-letters/retry');
    assert.equal((await noticeNumber(suite, 2)).title, 'To do: Out of reach');
  });

  test(`${Suite.name}: a link to set a password comes by chat, in Chinese`, async () => {
    const company = await connect();
    await company.change({ english: false });
    await company.moveIn();
    const { admin, suite } = company;
    await admin.call('PUT', '/users/unlinked', { name: 'Not in the chat' });
    const send = () => admin.call('POST', '/password-links/send', { users: ['LiNa', 'unlinked'] });
    assert.deepEqual(await send(), { sent: ['LiNa'], unreachable: ['unlinked'] });
    const { title, url } = await noticeNumber(suite, 1);
    assert.equal(title, '激活您的 Backflow 账号');
    const token = new URL(url).hash.slice(1);
    const used = await admin.call<object>('POST', '/password-links/use', {
      token,
      password: PASSWORD,
    });
    assert.match(JSON.stringify(used), /"LiNa"/);
    await company.change({}, { sendsNotices: false });
    assert.deepEqual(await send(), { sent: [], unreachable: ['LiNa', 'unlinked'] });
  });
}

for (const Suite of [DingTalk, WeCom]) {
  test(`${Suite.name}: a newcomer who is given a leaver’s id does not get their account`, async () => {
    const company = await (await Connected.to<StandIn>(new Suite())).moveIn();
    const { suite } = company;
    suite.people = suite.people.filter(({ id }) => id !== 'ChenJing');
    assert.equal((await company.sync()).left, 1);
    suite.people.push({ id: 'ChenJing', name: '陈晶', departments: [3] });
    const { problems } = await company.sync();
    assert.deepEqual(
      problems.map(({ code }) => code),
      ['leaver_listed'],
    );
    assert.equal((await company.user('ChenJing')).name, '陈静');
    assert.equal((await company.signOn({ id: 'ChenJing' })).user, undefined);
  });
}

test('DingTalk: a long notice is cut to fit, and one beyond the day’s limit is a dead letter', async () => {
  const company = await (await Connected.to(new DingTalk())).moveIn();
  const { admin, suite } = company;
  const long = '𠮷'.repeat(250);
  await admin.call('PUT', '/users/admin', { name: long });
  suite.dailyLimit = 1;
  await company.ask(long);
  assert.match((await noticeNumber(suite, 1)).text, /…$/);
  await company.ask('One too many');
  const { error } = await deadLetter(company);
  assert.equal(error.code, 'notice_not_delivered');
  assert.match(error.message, /the day's limit/);
});

test('WeCom: notices wait where WeCom would drop them', async () => {
  const company = await (await Connected.to(new WeCom())).moveIn();
  const { admin, suite } = company;
  for (let index = 0; index < 32; index++) await company.ask(`Offer ${index}`);
  await admin.call('POST', '/password-links/send', { users: ['SunLi'] });
  await eventually(() => suite.notices.some(({ to }) => to === 'SunLi'));
  assert(suite.notices.length > 15);
  assert.deepEqual([suite.dropped, await company.deadLetters()], [0, []]);
});

browserTest('in DingTalk’s app, a notice opens its task with no sign-in', async ({ open }) => {
  const company = await (await Connected.to(new DingTalk())).moveIn();
  const { suite } = company;
  await company.ask('New colleague');
  const page = await open(undefined, '/', { isPhone: true, language: 'zh-CN' });
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setUserAgentOverride', {
    userAgent: 'Mozilla/5.0 (iPhone) AliApp(DingTalk/7.6.0)',
    acceptLanguage: 'zh-CN',
  });
  // What the app gives its pages, and the vendor's script calls.
  await page.addInitScript(`window.WebViewJavascriptBridge = {
    init() {},
    callHandler: (name, { corpId }, reply) => reply(
      name === 'runtime.permission.requestAuthCodeV2' && corpId === '${suite.settings().corpId}'
        ? { errorCode: '0', result: { code: '${suite.grant({ id: 'LiNa' })}' } }
        : { errorCode: '3' }),
  };`);
  await page.goto((await noticeNumber(suite, 1)).url);
  await page.locator('.action-bar').waitFor();
  await sees(page, 'New colleague');
});
