/** What the stand-ins for DingTalk, Feishu and WeCom share: a company, and a server on loopback.
 * They follow the vendors' documentation, and were never compared with the live services. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export const ROOT = 1;
export const SECRET = 'the-secret-of-the-app';

export interface Department {
  id: number;
  name: string;
  parent: number;
  head?: string;
}

export interface Person {
  id: string;
  name: string;
  /** The main one first. */
  departments: number[];
  manager?: string;
  mobile?: string;
  hasLeft?: boolean;
}

export interface Call {
  method: string;
  path: string;
  query: Record<string, string | undefined>;
  headers: IncomingHttpHeaders;
  raw: string;
  body: Record<string, unknown>;
}

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  json?: object;
}

/** An outsider has the suite, and nothing to do with us. A contact is known to the company. */
export interface Visitor {
  id: string;
  kind?: 'outsider' | 'contact';
}

export interface Notice {
  to: string;
  title: string;
  text: string;
  /** Whether the app would draw a link or a tag from the text. */
  hasMarkup: boolean;
  url: string;
}

export type Trouble = 'rate' | 'refusal' | 'address';

export abstract class StandIn {
  departments: Department[] = [];
  people: Person[] = [];
  /** With none, the app sees everybody. */
  scope?: { departments: number[]; people: string[] };
  /** Who scans the next QR code, or is in the app. With none, the sign-on is declined. */
  visitor?: Visitor;
  readonly notices: Notice[] = [];
  readonly calls: Call[] = [];
  readonly tokens = new Set<string>();
  url = '';
  private readonly grants = new Map<string, Visitor>();
  private readonly mishaps: { path: string; answer: Answer; isAfterwards: boolean }[] = [];

  abstract readonly kind: string;
  abstract readonly appAgent: string;
  /** The paths that list a department's people, and that send a notice. */
  abstract readonly paths: { members: string; send: string };
  abstract readonly troubles: Record<Trouble, Answer>;
  abstract settings(): Record<string, string>;
  protected abstract answer(call: Call): Answer;

  async start() {
    const server = createServer((request, response) => {
      void text(request).then((raw) => {
        const { pathname: path, searchParams } = new URL(request.url ?? '', this.url);
        const { method = '', headers } = request;
        const body = JSON.parse(raw || '{}') as Call['body'];
        const query = Object.fromEntries(searchParams);
        const answer = this.serve({ method, path, query, headers, raw, body });
        const type = answer.json ? 'application/json' : 'text/html';
        response
          .writeHead(answer.status ?? 200, {
            'Content-Type': type,
            Connection: 'close',
            ...answer.headers,
          })
          .end(answer.json ? JSON.stringify(answer.json) : '<html></html>');
      });
    });
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    this.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    return this;
  }

  /** The next call of that path gets this answer; with `isAfterwards`, once it has had its effect. */
  failOnce(path: string, answer: Answer, isAfterwards = false) {
    this.mishaps.push({ path, answer, isAfterwards });
  }

  private serve(call: Call): Answer {
    this.calls.push(call);
    const index = this.mishaps.findIndex(({ path }) => path === call.path);
    const [mishap] = index < 0 ? [] : this.mishaps.splice(index, 1);
    if (mishap?.isAfterwards) this.answer(call);
    return mishap?.answer ?? this.answer(call);
  }

  /** Asking early gives the same one. */
  protected appToken() {
    const [token = `app-${randomUUID()}`] = this.tokens;
    this.tokens.add(token);
    return token;
  }

  /** A code or a person's token. Each works once. */
  grant(visitor: Visitor) {
    const code = randomUUID();
    this.grants.set(code, visitor);
    return code;
  }

  protected redeem(code: unknown) {
    const visitor = this.grants.get(String(code));
    this.grants.delete(String(code));
    return visitor;
  }

  protected sendBack({ query }: Call, codeName = 'code'): Answer {
    const url = new URL(query.redirect_uri ?? '');
    url.searchParams.set('state', query.state ?? '');
    if (this.visitor) url.searchParams.set(codeName, this.grant(this.visitor));
    else url.searchParams.set('error', 'access_denied');
    return { status: 302, headers: { Location: url.href } };
  }

  protected person(id: unknown) {
    return this.people.find((person) => person.id.toLowerCase() === String(id).toLowerCase());
  }

  protected department(id: number) {
    return this.departments.find((department) => department.id === id);
  }

  protected isWithin(id: number, top: number): boolean {
    const parent = this.department(id)?.parent;
    return id === top || (parent !== undefined && this.isWithin(parent, top));
  }

  protected seesDepartment(id: number) {
    return this.scope?.departments.some((top) => this.isWithin(id, top)) ?? true;
  }

  protected seesPerson({ id, departments }: Person) {
    return this.scope?.people.includes(id) || departments.some((one) => this.seesDepartment(one));
  }

  protected membersOf(id: number) {
    return this.people.filter(({ departments, hasLeft }) => !hasLeft && departments.includes(id));
  }
}
