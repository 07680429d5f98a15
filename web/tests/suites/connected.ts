/** A tenant whose company is in one of the stand-ins. */
import assert from 'node:assert/strict';
import type { Reply } from '../../src/lib/api/types';
import { flowsThrough, modelOf } from '../harness/models';
import { eventually } from '../harness/patience';
import { addTenant, SERVER_URL, type Account } from '../harness/server';
import { ROOT, type StandIn, type Visitor } from './standIn';

type Provider = Reply<'/providers/{id}'>;

const FORM = JSON.stringify({
  type: 'default',
  components: [{ type: 'textfield', key: 'salary', label: 'Salary' }],
});

const OFFER = modelOf(
  'offer',
  `<extensionElements><bf:form id="form"><![CDATA[${FORM}]]></bf:form></extensionElements>
  <startEvent id="start" flowable:initiator="initiator" bf:form="form"/>
  <userTask id="check" name="Check \${salary}" flowable:assignee="LiNa" bf:form="form" bf:hidden="salary"/>
  <endEvent id="end"/>${flowsThrough('start', 'check', 'end')}`,
);

export const HIDDEN = 'Swordfish';

let count = 0;

export class Connected<Suite extends StandIn = StandIn> {
  private constructor(
    readonly suite: Suite,
    readonly tenant: string,
    readonly admin: Account,
    readonly id: string,
  ) {}

  /** Nothing is synced yet. */
  static async to<Suite extends StandIn>(suite: Suite) {
    await suite.start();
    suite.departments = [
      { id: 2, name: '工厂', parent: ROOT, head: 'WangFang' },
      { id: 3, name: '一车间', parent: 2, head: 'LiNa' },
      { id: 4, name: '财务部', parent: ROOT },
    ];
    suite.people = [
      { id: 'WangFang', name: '王芳', departments: [2] },
      { id: 'LiNa', name: '李娜', departments: [4, 3], manager: 'WangFang', mobile: '13800000001' },
      { id: 'ZhaoLei', name: '赵磊', departments: [3], manager: 'LiNa' },
      { id: 'ChenJing', name: '陈静', departments: [4] },
      { id: 'SunLi', name: '孙丽', departments: [ROOT] },
    ];
    const tenant = `${suite.kind}-${++count}`;
    const admin = await addTenant(tenant);
    const { id } = await admin.call<Provider>('POST', '/providers', {
      kind: suite.kind,
      name: 'Our chat',
      settings: { ...suite.settings(), english: true },
      sendsNotices: true,
    });
    return new Connected(suite, tenant, admin, id);
  }

  change(settings: object, more: object = {}) {
    const all = { ...this.suite.settings(), ...settings };
    return this.admin.call('PATCH', `/providers/${this.id}`, { settings: all, ...more });
  }

  /** What the test button finds wrong. */
  async fault() {
    const route = `/providers/${this.id}/test`;
    return (await this.admin.call<Reply<'/providers/{id}/test', 'post'>>('POST', route)).error
      ?.message;
  }

  async sync() {
    let provider = await this.admin.call<Provider>('POST', `/providers/${this.id}/sync`, {});
    await eventually(async () => {
      provider = await this.admin.call<Provider>('GET', `/providers/${this.id}`);
      return !provider.syncing;
    });
    assert(provider.lastSync);
    return provider.lastSync;
  }

  /** Syncs, and publishes a process whose one step is LiNa's. */
  async moveIn() {
    assert.ifError((await this.sync()).error);
    await this.admin.call('POST', '/models/publish?profile=import', OFFER);
    return this;
  }

  ask(name: string) {
    return this.admin.start('offer', { salary: HIDDEN }, { name });
  }

  user(id: string) {
    return this.admin.call<Reply<'/users/{id}'>>('GET', `/users/${id}`);
  }

  async deadLetters() {
    return (await this.admin.call<Reply<'/dead-letters'>>('GET', '/dead-letters')).items;
  }

  /** Follows redirects as a browser would, but only between Backflow and the stand-in. */
  async signOn(visitor: Visitor | undefined, { isInApp = false, link = '' } = {}) {
    this.suite.visitor = visitor;
    const cookies = new Map<string, string>();
    const visit = async (url: URL) => {
      assert([SERVER_URL, this.suite.url].includes(url.origin), `It leads to ${url.href}`);
      const Cookie = [...cookies.values()].join('; ');
      const agent = isInApp ? this.suite.appAgent : 'Mozilla/5.0';
      const headers = { Cookie, 'User-Agent': agent };
      const response = await fetch(url, { redirect: 'manual', headers });
      for (const line of response.headers.get('Set-Cookie')?.split(', ') ?? [])
        cookies.set(line.split('=')[0] ?? '', line.split(';')[0] ?? '');
      return { to: response.headers.get('Location'), text: await response.text() };
    };
    const api = (route: string) => new URL(`${SERVER_URL}/api/v1${route}`);
    let url = link
      ? new URL(link)
      : api(`/sign-on/start?tenant=${this.tenant}&provider=${this.id}`);
    for (let to; (to = (await visit(url)).to);) {
      url = new URL(to, url);
      if (url.pathname === '/app/dingtalk') {
        const code = visitor ? `&appCode=${this.suite.grant(visitor)}` : '';
        url = api(`/sign-on/return?state=${url.searchParams.get('state') ?? ''}${code}`);
      }
    }
    const me = JSON.parse((await visit(api('/me'))).text) as { id?: string };
    const offers = JSON.parse((await visit(api('/sign-on'))).text) as Reply<'/sign-on'>;
    return { user: me.id, page: url.pathname, failure: offers.failure?.message };
  }
}
