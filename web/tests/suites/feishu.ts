import {
  ROOT,
  SECRET,
  StandIn,
  type Answer,
  type Call,
  type Department,
  type Person,
} from './standIn';

const APP = 'cli_0123456789abcdef';
const TENANT = 'our-tenant';

const ok = (data: object): Answer => ({ json: { code: 0, msg: 'success', data } });
const fail = (code: number, msg: string, status = 400): Answer => ({ status, json: { code, msg } });

const openId = (id?: string) => (id ? `ou_${id}` : '');
const departmentId = (id: number) => (id === ROOT ? '0' : `od-${id}`);
const numberOf = (id?: string) => (id === '0' ? ROOT : Number(id?.slice('od-'.length)));

interface Card {
  header: { title: { content: string } };
  elements: [{ text: { tag: string; content: string } }, { actions: [{ url: string }] }];
}

/** Its token has characters that must be escaped, and an empty page has no `items`. */
function page({ query }: Call, all: object[]): Answer {
  const size = Number(query.page_size ?? 10);
  const start = query.page_token ? Number(/^a\+\/(\d+)=$/.exec(query.page_token)?.[1]) : 0;
  if (size > 50) return fail(40011, 'page size is invalid');
  if (Number.isNaN(start)) return fail(40012, 'page token is invalid');
  const has_more = start + size < all.length;
  const items = all.length > 0 ? all.slice(start, start + size) : undefined;
  return ok({ has_more, page_token: has_more ? `a+/${start + size}=` : undefined, items });
}

export class Feishu extends StandIn {
  readonly kind = 'feishu';
  readonly appAgent = 'Mozilla/5.0 Lark/6.7.5 LarkLocale/zh_CN';
  readonly paths = {
    members: '/open-apis/contact/v3/users/find_by_department',
    send: '/open-apis/im/v1/messages',
  };
  readonly troubles = {
    rate: { ...fail(99991400, 'too often', 429), headers: { 'x-ogw-ratelimit-reset': '1' } },
    refusal: fail(99991403, 'the quota of the month is used up'),
    address: fail(99991401, 'not in the allow-list'),
  };
  private readonly uuids = new Set<unknown>();

  settings() {
    return { appId: APP, appSecret: SECRET, apiUrl: this.url, loginUrl: this.url };
  }

  protected answer(call: Call): Answer {
    const { method, path, query, body, headers } = call;
    const token = headers.authorization?.replace(/^Bearer /, '') ?? '';
    switch (`${method} ${path}`) {
      case 'POST /open-apis/auth/v3/tenant_access_token/internal':
        return body.app_id === APP && body.app_secret === SECRET
          ? { json: { code: 0, tenant_access_token: this.appToken(), expire: 7200 } }
          : fail(10014, `app secret invalid: ${String(body.app_secret)}`, 200);
      case 'GET /open-apis/authen/v1/authorize':
        return query.client_id === APP ? this.sendBack(call) : { status: 400 };
      case 'POST /oauth/v3/token': {
        const isOurs = body.client_secret === SECRET && body.grant_type === 'authorization_code';
        const visitor = isOurs && body.redirect_uri ? this.redeem(body.code) : undefined;
        if (!visitor) return fail(20003, 'no such code');
        const person = this.person(visitor.id);
        if (person && !this.seesPerson(person)) return fail(20010, 'not available');
        return { json: { code: 0, access_token: this.grant(visitor), expires_in: 7200 } };
      }
      case 'GET /open-apis/authen/v1/user_info': {
        const visitor = this.redeem(token);
        if (!visitor) return fail(20005, 'bad token', 200);
        if (this.person(visitor.id)?.hasLeft) return fail(20021, 'resigned', 200);
        const tenant_key = visitor.kind ? 'another-tenant' : TENANT;
        return ok({ open_id: openId(visitor.id), user_id: visitor.id, tenant_key });
      }
    }
    if (!this.tokens.has(token)) return fail(token ? 99991663 : 99991661, 'bad token');
    switch (`${method} ${path}`) {
      case 'GET /open-apis/tenant/v2/tenant/query':
        return ok({ tenant: { tenant_key: TENANT } });
      case `POST ${this.paths.send}`:
        return this.send(call);
    }
    return method === 'GET' ? this.answerContacts(call) : { status: 404 };
  }

  private answerContacts(call: Call): Answer {
    const [kind, id, tail] = call.path.replace('/open-apis/contact/v3/', '').split('/');
    if (kind === 'scopes') {
      const tops = this.departments.filter(({ parent }) => parent === ROOT).map((top) => top.id);
      const { departments = tops, people = [] } = this.scope ?? {};
      const ids = { department_ids: departments.map(departmentId), user_ids: people.map(openId) };
      return ok({ has_more: false, ...ids });
    }
    if (kind === 'users' && id !== 'find_by_department') {
      const person = this.person(id?.slice('ou_'.length));
      return person && this.seesPerson(person)
        ? ok({ user: describePerson(person) })
        : fail(41050, 'no user authority', 403);
    }
    const number = numberOf(kind === 'users' ? call.query.department_id : id);
    if (!this.seesDepartment(number)) return fail(40004, 'no dept authority', 403);
    if (kind === 'users') return page(call, this.membersOf(number).map(describePerson));
    const department = this.department(number);
    if (!tail) return department ? ok({ department: describe(department) }) : { status: 404 };
    const below = this.departments.filter(({ parent }) =>
      call.query.fetch_child === 'true' ? this.isWithin(parent, number) : parent === number,
    );
    return page(call, below.map(describe));
  }

  private send({ query, body, raw }: Call) {
    if (query.receive_id_type !== 'open_id' || typeof body.content !== 'string')
      return fail(230001, 'bad parameter');
    if (Buffer.byteLength(raw) > 30 * 1024) return fail(230025, 'too long');
    const person = this.person(String(body.receive_id).slice('ou_'.length));
    if (!person || !this.seesPerson(person)) return fail(230013, 'not available to this user');
    if (person.hasLeft) return fail(230029, 'resigned');
    const { header, elements } = JSON.parse(body.content) as Card;
    const [{ text }, { actions }] = elements;
    if (!body.uuid || !this.uuids.has(body.uuid))
      this.notices.push({
        to: person.id,
        title: header.title.content,
        text: text.content,
        hasMarkup: text.tag !== 'plain_text',
        url: new URL(actions[0].url).searchParams.get('url') ?? '',
      });
    this.uuids.add(body.uuid);
    return ok({ message_id: `om_${this.notices.length}` });
  }
}

function describe({ id, name, parent, head }: Department) {
  return {
    open_department_id: departmentId(id),
    name,
    parent_department_id: departmentId(parent),
    leader_user_id: openId(head),
  };
}

function describePerson({ id, name, mobile, departments, manager, hasLeft = false }: Person) {
  const ids = departments.map(departmentId);
  return {
    open_id: openId(id),
    user_id: id,
    name,
    mobile,
    department_ids: [...ids].sort(),
    orders: ids.map((department_id, index) => ({ department_id, is_primary_dept: index === 0 })),
    leader_user_id: openId(manager),
    status: { is_activated: true, is_frozen: false, is_resigned: hasLeft },
  };
}
