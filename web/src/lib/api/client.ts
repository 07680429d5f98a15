/** Calls to /api/v1. They resolve to the answer, or throw an ApiError. */
import { language } from '../i18n/language';
import { Store } from '../store';
import { ApiError } from './error';
import { parseJson, stringifyJson } from './json';

export type Query = Record<string, string | number | boolean | null | undefined>;

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

/** True from a 401 until the next sign-in. */
export const isSignedOut = new Store(false);

/** The code of the last 401, which may ask for a second factor and not for a password. */
export const signInRefusal = new Store('');

/** Escapes what is put in: path`/users/${id}`. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** Empty values are left out. */
export function withQuery(address: string, query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== '');
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `${address}?${search.toString()}` : address;
}

/** For a download link. */
export function apiUrl(route: string, query?: Query): string {
  return withQuery(`/api/v1${route}`, query);
}

async function send(method: string, url: string, body?: unknown, key?: string): Promise<unknown> {
  const headers = new Headers({ 'Accept-Language': language.value });
  if (key) headers.set('Idempotency-Key', key);
  const isJson = body !== undefined && !(body instanceof Blob);
  if (isJson) headers.set('Content-Type', 'application/json');

  let response: Response;
  let text: string;
  try {
    const content = isJson ? stringifyJson(body) : body;
    response = await fetch(url, { method, headers, body: content });
    text = await response.text();
  } catch {
    throw ApiError.unreachable();
  }

  const isJsonAnswer = response.headers.get('Content-Type')?.includes('json') && text !== '';
  if (response.ok) return isJsonAnswer ? parseJson(text) : text;
  if (response.status === 401) isSignedOut.set(true);
  // Only a proxy in front of Backflow refuses in anything but JSON.
  if (!isJsonAnswer) throw ApiError.unreachable();
  const error = new ApiError(response.status, parseJson(text) as ApiError['answer']);
  if (response.status === 401) signInRefusal.set(error.code);
  throw error;
}

export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** The keys of POSTs whose outcome is not known yet. The same POST sent again, by a double click or
 * after a lost answer, has the same key, so the server acts once. */
const unsettledKeys = new Map<unknown, string>();

async function postOnce(url: string, body: unknown): Promise<unknown> {
  const identity = body instanceof Blob ? body : `${url} ${stringifyJson(body)}`;
  const key = unsettledKeys.get(identity) ?? newKey();
  unsettledKeys.set(identity, key);
  try {
    const answer = await send('POST', url, body, key);
    unsettledKeys.delete(identity);
    return answer;
  } catch (thrown) {
    const { status } = ApiError.from(thrown);
    if (status >= 400 && status < 500) unsettledKeys.delete(identity);
    throw thrown;
  }
}

/** A body is sent as JSON, unless it is a Blob. An answer that is not JSON comes as text. */
export const api = {
  get: <Answer>(route: string, query?: Query) =>
    send('GET', apiUrl(route, query)) as Promise<Answer>,
  post: <Answer>(route: string, body: unknown = {}, query?: Query) =>
    postOnce(apiUrl(route, query), body) as Promise<Answer>,
  /** For a caller that keeps the idempotency key itself, across a reload. */
  postWithKey: <Answer>(key: string, route: string, body: unknown, query?: Query) =>
    send('POST', apiUrl(route, query), body, key) as Promise<Answer>,
  /** A POST with no idempotency key: one that may safely be repeated, or whose answer is a secret. */
  ask: <Answer>(route: string, body: unknown = {}, query?: Query) =>
    send('POST', apiUrl(route, query), body) as Promise<Answer>,
  put: <Answer>(route: string, body: unknown, query?: Query) =>
    send('PUT', apiUrl(route, query), body) as Promise<Answer>,
  patch: <Answer>(route: string, body: unknown, query?: Query) =>
    send('PATCH', apiUrl(route, query), body) as Promise<Answer>,
  delete: <Answer>(route: string, query?: Query) =>
    send('DELETE', apiUrl(route, query)) as Promise<Answer>,
};

/** Every page of a list. */
export async function allPages<Item>(load: (after: string | null) => Promise<Page<Item>>) {
  const items: Item[] = [];
  let after: string | null = null;
  do {
    const page: Page<Item> = await load(after);
    items.push(...page.items);
    after = page.next;
  } while (after);
  return items;
}

export const getAll = <Item>(route: string, query?: Query) =>
  allPages<Item>((after) => api.get(route, { ...query, limit: 1000, after }));
