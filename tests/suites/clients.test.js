/** The vendors' own clients against the stand-ins that Backflow is tested with. They bear out paths,
 * names and where a token goes, but not limits or scopes. WeCom has no such client. */
import assert from 'node:assert/strict';
import dns from 'node:dns';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { DingTalk } from '../../web/tests/suites/dingtalk.ts';
import { Feishu } from '../../web/tests/suites/feishu.ts';
import { ROOT } from '../../web/tests/suites/standIn.ts';

const require = createRequire(import.meta.url);

// The stand-ins have no name, so a client that looks one up is on its way to the vendor.
const { lookup } = dns;
dns.lookup = (host, ...rest) => {
  assert.equal(host, '127.0.0.1');
  lookup(host, ...rest);
};

async function itemsOf(pages) {
  const items = [];
  for await (const page of await pages) items.push(...page.items);
  return items;
}

test("Feishu's client gets a token, pages through the directory and sends a card", async () => {
  const lark = require('@larksuiteoapi/node-sdk');
  const suite = await new Feishu().start();
  for (let id = 2; id < 62; id++) {
    suite.departments.push({ id, name: `班组${id}`, parent: id === 2 ? ROOT : 2 });
    suite.people.push({ id: `hand${id}`, name: `工人${id}`, departments: [2] });
  }
  const { appId, appSecret } = suite.settings();
  const client = new lark.Client({ appId, appSecret, domain: suite.url });
  const { contact, tenant, im, authen } = client;

  const departments = contact.v3.department.childrenWithIterator({
    path: { department_id: '0' },
    params: { fetch_child: true, page_size: 50 },
  });
  assert.equal((await itemsOf(departments)).length, 60);
  const people = contact.v3.user.findByDepartmentWithIterator({
    params: { department_id: 'od-2', page_size: 50 },
  });
  assert.equal((await itemsOf(people)).at(59).name, '工人61');
  assert.deepEqual((await contact.v3.scope.list()).data.department_ids, ['od-2']);
  const department = await contact.v3.department.get({ path: { department_id: 'od-3' } });
  assert.equal(department.data.department.parent_department_id, 'od-2');
  const person = await contact.v3.user.get({ path: { user_id: 'ou_hand2' } });
  assert.equal(person.data.user.status.is_resigned, false);

  const asVisitor = lark.withUserAccessToken(suite.grant({ id: 'hand2' }));
  const visitor = await authen.v1.userInfo.get({}, asVisitor);
  assert.equal(visitor.data.tenant_key, (await tenant.v2.tenant.query()).data.tenant.tenant_key);

  const card = {
    header: { title: { content: '待办' } },
    elements: [{ text: { content: '请处理' } }, { actions: [{ url: suite.url }] }],
  };
  await im.v1.message.create({
    params: { receive_id_type: 'open_id' },
    data: { receive_id: 'ou_hand2', msg_type: 'interactive', content: JSON.stringify(card) },
  });
  assert.equal(suite.notices[0].to, 'hand2');
});

test("DingTalk's client, which has only the new API, gets tokens and a visitor", async () => {
  const oauth = require('@alicloud/dingtalk/dist/oauth2_1_0/client');
  const contact = require('@alicloud/dingtalk/dist/contact_1_0/client');
  const suite = await new DingTalk().start();
  const { corpId, clientId, appSecret: secret } = suite.settings();
  const config = { protocol: 'http', endpoint: new URL(suite.url).host };
  const tokens = new oauth.default(config);
  const askToken = (appSecret) =>
    tokens.getAccessToken(new oauth.GetAccessTokenRequest({ appKey: clientId, appSecret }));

  assert(suite.tokens.has((await askToken(secret)).body.accessToken));
  await assert.rejects(askToken('wrong'), { code: 'invalidClientIdOrSecret' });

  const { body: grant } = await tokens.getUserToken(
    new oauth.GetUserTokenRequest({
      clientId,
      clientSecret: secret,
      code: suite.grant({ id: 'LiNa' }),
      grantType: 'authorization_code',
    }),
  );
  assert.equal(grant.corpId, corpId);
  const headers = new contact.GetUserHeaders({ xAcsDingtalkAccessToken: grant.accessToken });
  const visitor = await new contact.default(config).getUserWithOptions('me', headers, {});
  assert.equal(visitor.body.unionId, 'staff:LiNa');
});
