import { ROOT, SECRET, StandIn, type Answer, type Call, type Person } from './standIn';

const CORP = 'ww-corp';
const AGENT = 1000002;

const ok = (more: object): Answer => ({ json: { errcode: 0, errmsg: 'ok', ...more } });
const fail = (errcode: number, errmsg: string): Answer => ({ json: { errcode, errmsg } });

export class WeCom extends StandIn {
  readonly kind = 'wecom';
  readonly appAgent = 'Mozilla/5.0 wxwork/4.1.0 MicroMessenger/7.0.1';
  readonly paths = { members: '/cgi-bin/user/list', send: '/cgi-bin/message/send' };
  readonly troubles = {
    rate: fail(45009, 'api freq out of limit'),
    refusal: fail(48002, 'api forbidden'),
    address: fail(60020, 'not in the allow-list'),
  };
  /** Of the notices beyond one person's 30 a minute. */
  dropped = 0;
  private readonly sent = new Map<string, { to: string; at: number }>();

  settings() {
    const hosts = { apiUrl: this.url, loginUrl: this.url, appLoginUrl: this.url };
    return { corpId: CORP, agentId: `${AGENT}`, appSecret: SECRET, ...hosts };
  }

  protected answer(call: Call): Answer {
    const { method, path, query, headers } = call;
    const isOurs = query.appid === CORP && /^[a-z\d]{1,128}$/i.test(query.state ?? '');
    switch (path) {
      case '/cgi-bin/gettoken':
        return query.corpid === CORP && query.corpsecret === SECRET
          ? ok({ access_token: this.appToken(), expires_in: 7200 })
          : fail(40001, 'invalid credential');
      case '/wwlogin/sso/login':
      case '/connect/oauth2/authorize': {
        const isForApp = path.startsWith('/connect');
        const isInApp = headers['user-agent'] === this.appAgent;
        return isOurs && isForApp === isInApp ? this.sendBack(call) : { status: 400 };
      }
    }
    if (!this.tokens.has(query.access_token ?? '')) return fail(42001, 'access_token expired');
    switch (`${method} ${path}`) {
      case 'GET /cgi-bin/agent/get': {
        const { departments = [ROOT], people = [] } = this.scope ?? {};
        if (Number(query.agentid) !== AGENT) return fail(301002, 'not this agent');
        const user = people.map((userid) => ({ userid }));
        return ok({
          agentid: AGENT,
          allow_partys: { partyid: departments },
          allow_userinfos: { user },
        });
      }
      case 'GET /cgi-bin/auth/getuserinfo': {
        const visitor = this.redeem(query.code);
        if (!visitor) return fail(40029, 'invalid code');
        if (visitor.kind === 'outsider') return ok({ openid: visitor.id });
        return ok({ userid: visitor.kind ? `linked/${visitor.id}` : visitor.id.toUpperCase() });
      }
      case 'GET /cgi-bin/user/get': {
        const person = this.person(query.userid?.replace('linked/', ''));
        if (!person) return fail(60111, 'userid not found');
        return this.seesPerson(person) ? ok(this.describe(person)) : fail(60011, 'no privilege');
      }
      case 'GET /cgi-bin/department/list': {
        const all = [{ id: ROOT, name: 'The company', parent: 0 }, ...this.departments];
        const department = all
          .filter(({ id }) => this.seesDepartment(id))
          .map(({ id, name, parent }) => {
            const department_leader = this.inSight(this.department(id)?.head);
            return { id, name, parentid: parent, department_leader };
          });
        return ok({ department });
      }
      case `GET ${this.paths.members}`: {
        const id = Number(query.department_id);
        if (!this.seesDepartment(id)) return fail(60011, 'no privilege');
        return { json: { userlist: this.membersOf(id).map((person) => this.describe(person)) } };
      }
      case `POST ${this.paths.send}`:
        return this.send(call);
    }
    return { status: 404 };
  }

  private inSight(id?: string) {
    const person = this.person(id);
    return person && this.seesPerson(person) ? [person.id] : [];
  }

  private describe({ id, name, departments, manager, hasLeft }: Person) {
    return {
      userid: id,
      name,
      department: departments.filter((one) => this.seesDepartment(one)).sort(),
      main_department: departments[0],
      direct_leader: this.inSight(manager),
      status: hasLeft ? 5 : 1,
    };
  }

  private send({ body, raw }: Call) {
    if (/\\u[\da-f]{4}/i.test(raw)) return fail(40033, 'invalid charset');
    if (body.agentid !== AGENT) return fail(40056, 'invalid agentid');
    const person = this.person(body.touser);
    if (!person || person.hasLeft) return fail(81013, 'all invalid');
    if (!this.seesPerson(person)) return ok({ invaliduser: person.id.toLowerCase() });
    const to = person.id;
    const recent = [...this.sent.values()].filter(
      (one) => one.to === to && one.at > Date.now() - 60_000,
    );
    const card = body.textcard as { title: string; description: string; url: string };
    if (recent.length >= 30) this.dropped++;
    else if (!(body.enable_duplicate_check === 1 && this.sent.has(raw))) {
      const text = card.description.slice(0, 512).replaceAll('<br>', '\n');
      this.sent.set(raw, { to, at: Date.now() });
      this.notices.push({
        to,
        title: card.title,
        text,
        hasMarkup: text.includes('<'),
        url: card.url,
      });
    }
    return ok({ invaliduser: '', msgid: `m${this.notices.length}` });
  }
}
