/** The API names people by id. Their names are fetched together, once, as pages ask for them. */
import { api, type Page } from './client';
import type { ApiError } from './error';
import { formatList, withoutExpressions } from '../i18n/format';
import { defineTexts } from '../i18n/texts';
import { Store, useStore } from '../store';
import type { Colleague } from './types';

const t = defineTexts({
  andMore: ['{names} and {more} more', '{names}等 {all} 人'],
  comma: [', ', '、'],
});

const IDS_PER_CALL = 50;
const NAMES_IN_A_SENTENCE = 5;

const names = new Store(new Map<string, string>());
const asked = new Set<string>();
const queue: string[] = [];

export function rememberPeople(people: readonly Colleague[]) {
  for (const { id } of people) asked.add(id);
  names.set(new Map([...names.value, ...people.map(({ id, name }) => [id, name] as const)]));
}

function fetchQueued() {
  while (queue.length > 0) {
    const ids = queue.splice(0, IDS_PER_CALL);
    api.get<Page<Colleague>>('/people', { ids: ids.join(',') }).then(
      ({ items }) => rememberPeople(items),
      () => ids.forEach((id) => asked.delete(id)),
    );
  }
}

/** The id stands in until the name has come, and for somebody whom the directory does not know. */
function nameOf(id: string): string {
  if (!asked.has(id)) {
    asked.add(id);
    if (queue.push(id) === 1) setTimeout(fetchQueued);
  }
  return names.value.get(id) ?? id;
}

/** A countersign may have a thousand, so only the first are named. */
function namesOf(ids: readonly string[]): string {
  const named = ids.slice(0, NAMES_IN_A_SENTENCE).map(nameOf);
  if (named.length === ids.length) return formatList(named);
  return t('andMore', {
    names: named.join(t('comma')),
    more: ids.length - named.length,
    all: ids.length,
  });
}

/** A refusal that is about a person begins with their id. Elsewhere an id may be an ordinary word. */
function messageOf({ message, params: { user, step } }: ApiError): string {
  const said =
    typeof step === 'string' ? message.split(step).join(withoutExpressions(step)) : message;
  const isAboutThem = typeof user === 'string' && said.startsWith(`${user} `);
  return isAboutThem ? nameOf(user) + said.slice(user.length) : said;
}

export function useNames() {
  useStore(names);
  return { nameOf, namesOf, messageOf };
}
