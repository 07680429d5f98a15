import { ROOT, SECRET, StandIn, type Answer, type Call, type Person } from './standIn';

const CORP = 'ding-corp';
const CLIENT = 'ding-client';
const AGENT = 4100200300;
const MESSAGES = '/topapi/message/corpconversation';

const ok = (more: object): Answer => ({ json: { errcode: 0, errmsg: 'ok', ...more } });
const fail = (errcode: number, errmsg: string): Answer => ({ json: { errcode, errmsg } });
const refuse = (code: string): Answer => ({ status: 400, json: { code, message: code } });

interface Message {
  action_card: { title: string; markdown: string; single_title: string; single_url: string };
}

export class DingTalk extends StandIn {
  readonly kind = 'dingtalk';
  readonly appAgent = 'Mozilla/5.0 (Windows NT 10.0) DingTalk(7.6.0-Release) dingtalk-win/1.0.0';
  readonly paths = { members: '/topapi/v2/user/list', send: `${MESSAGES}/asyncsend_v2` };
  readonly troubles = {
    rate: fail(90018, 'too many calls a second'),
    refusal: fail(90020, 'the quota of the month is used up'),
    address: fail(60020, 'not in the allow-list'),
  };
  dailyLimit = 500;
  private readonly sent = new Set<string>();
  private readonly results: object[] = [];

  settings() {
    const hosts = { apiUrl: this.url, oldApiUrl: this.url, loginUrl: this.url };
    return { corpId: CORP, clientId: CLIENT, appSecret: SECRET, agentId: `${AGENT}`, ...hosts };
  }

  protected answer(call: Call): Answer {
    const { method, path, query, body, headers } = call;
    switch (`${method} ${path}`) {
      case 'POST /v1.0/oauth2/accessToken':
        return body.appKey === CLIENT && body.appSecret === SECRET
          ? { json: { accessToken: this.appToken(), expireIn: 7200 } }
          : refuse('invalidClientIdOrSecret');
      case 'GET /oauth2/auth':
        return query.client_id === CLIENT && query.scope === 'openid corpid'
          ? this.sendBack(call, 'authCode')
          : { status: 400 };
      case 'POST /v1.0/oauth2/userAccessToken': {
        const isOurs = body.clientSecret === SECRET && body.grantType === 'authorization_code';
        const visitor = isOurs && this.redeem(body.code);
        if (!visitor) return refuse('invalidParameter.authCode.notFound');
        const corpId = visitor.kind === 'outsider' ? 'another-corp' : CORP;
        return { json: { accessToken: this.grant(visitor), expireIn: 7200, corpId } };
      }
      case 'GET /v1.0/contact/users/me': {
        const visitor = this.redeem(headers['x-acs-dingtalk-access-token']);
        return visitor
          ? { json: { unionId: `${visitor.kind ?? 'staff'}:${visitor.id}` } }
          : refuse('InvalidAuthentication');
      }
    }
    if (!this.tokens.has(query.access_token ?? ''))
      return { json: { errcode: 88, sub_code: '40014', sub_msg: 'bad access_token' } };
    return this.answerOld(call);
  }

  private answerOld({ method, path, body }: Call): Answer {
    const department = Number(body.dept_id);
    if (body.dept_id && !this.seesDepartment(department)) return fail(50004, 'out of scope');
    switch (`${method} ${path}`) {
      case 'GET /auth/scopes': {
        const { departments = [ROOT], people = [] } = this.scope ?? {};
        return ok({ auth_org_scopes: { authed_dept: departments, authed_user: people } });
      }
      case 'POST /topapi/v2/user/getuserinfo': {
        const visitor = this.redeem(body.code);
        if (!visitor) return fail(40078, 'no such code');
        return ok({
          result: { userid: visitor.id, unionid: `${visitor.kind ?? 'staff'}:${visitor.id}` },
        });
      }
      case 'POST /topapi/user/getbyunionid': {
        const [kind, userid] = String(body.unionid).split(':');
        if (kind === 'contact') return ok({ result: { userid, contact_type: 1 } });
        return this.withPerson(userid, () => ({ userid, contact_type: '0' }));
      }
      case 'POST /topapi/v2/user/get':
        return this.withPerson(body.userid, (person) => ({
          ...describe(person),
          manager_userid: person.manager,
        }));
      case 'POST /topapi/v2/department/listsub': {
        const children = this.departments.filter(({ parent }) => parent === department);
        return ok({
          result: children.map(({ id, name }) => ({ dept_id: id, name, parent_id: department })),
        });
      }
      case 'POST /topapi/v2/department/get': {
        const { name = 'The company', parent, head } = this.department(department) ?? {};
        const heads = { dept_manager_userid_list: head && [head] };
        return ok({ result: { dept_id: department, name, parent_id: parent, ...heads } });
      }
      case `POST ${this.paths.members}`: {
        const [start, size] = [Number(body.cursor), Number(body.size)];
        if (!(start >= 0 && size <= 100)) return fail(40069, 'bad size');
        const members = this.membersOf(department);
        const list = members.slice(start, start + size).map(describe);
        const has_more = start + size < members.length;
        return ok({ result: { has_more, next_cursor: has_more ? start + size : undefined, list } });
      }
      case `POST ${this.paths.send}`:
        return this.send(body);
      case `POST ${MESSAGES}/getsendresult`:
        return ok({ send_result: this.results[Number(body.task_id) - 1] });
    }
    return fail(404, 'no such path');
  }

  private withPerson(id: unknown, show: (person: Person) => object) {
    const person = this.person(id);
    if (!person || person.hasLeft) return fail(60121, 'no such user');
    return this.seesPerson(person) ? ok({ result: show(person) }) : fail(50002, 'out of scope');
  }

  private send({ agent_id, userid_list, msg }: Call['body']) {
    const card = (msg as Message).action_card;
    const content = JSON.stringify(msg);
    if (agent_id !== AGENT) return fail(40056, 'bad agent');
    if (Buffer.byteLength(content) > 2048 || card.single_url.length > 500)
      return fail(40035, 'too long');
    const to = String(userid_list);
    const person = this.person(to);
    const forbid = (code: string) => ({ forbidden_list: [{ code, count: 1, userid: to }] });
    let result: object = { unread_user_id_list: [to] };
    if (!person || person.hasLeft || !this.seesPerson(person))
      result = { invalid_user_id_list: [to] };
    else if (this.sent.has(to + content)) result = forbid('143106');
    else if (this.notices.filter((notice) => notice.to === to).length >= this.dailyLimit)
      result = forbid('143105');
    else {
      const url = new URL(card.single_url).searchParams.get('url') ?? card.single_url;
      this.sent.add(to + content);
      const { title, markdown: text } = card;
      this.notices.push({ to, title, text, hasMarkup: /[[<]/.test(text), url });
    }
    return ok({ task_id: this.results.push(result) });
  }
}

function describe({ id, name, mobile, departments }: Person) {
  return { userid: id, name, mobile, dept_id_list: departments, active: false };
}
