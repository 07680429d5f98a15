/** The API names people by id. Their names are fetched together, once, as pages ask for them. */
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { api, type Page } from './client';
import { formatList, formatTime, withoutExpressions } from '../i18n/format';
import { defineTexts } from '../i18n/texts';
import { Store, useStore } from '../store';
import type { Colleague } from './types';

const t = defineTexts({
  andMore: ['{names} and {more} more', '{names}等 {all} 人'],
  distinguished: ['{name} ({distinction})', '{name}（{distinction}）'],
  comma: [', ', '、'],
});

const IDS_PER_CALL = 50;
const NAMES_IN_A_SENTENCE = 5;
export const NAME_ON_ITS_WAY = '…';
const RETRY_AFTER_MS = 10_000;

const names = new Store(new Map<string, string>());
const asked = new Set<string>();
const queue: string[] = [];

/** With what tells them from somebody of the same name. */
export const shownName = ({ name, distinction }: Colleague) =>
  distinction ? t('distinguished', { name, distinction }) : name;

export function rememberPeople(people: readonly Colleague[]) {
  for (const { id } of people) asked.add(id);
  names.set(
    new Map([...names.value, ...people.map((each) => [each.id, shownName(each)] as const)]),
  );
}

/** For somebody whom the directory does not know, or cannot name just now. */
function showIds(ids: readonly string[]) {
  names.set(new Map([...ids.map((id) => [id, id] as const), ...names.value]));
}

function fetchQueued() {
  while (queue.length > 0) {
    const ids = queue.splice(0, IDS_PER_CALL);
    api.get<Page<Colleague>>('/people', { ids: ids.join(',') }).then(
      ({ items }) => {
        showIds(ids);
        rememberPeople(items);
      },
      () => {
        showIds(ids);
        setTimeout(() => ids.forEach((id) => asked.delete(id)), RETRY_AFTER_MS);
      },
    );
  }
}

type NameOf = (id: string) => string;

function nameInDirectory(id: string): string {
  if (!asked.has(id)) {
    asked.add(id);
    if (queue.push(id) === 1) setTimeout(fetchQueued);
  }
  return names.value.get(id) ?? NAME_ON_ITS_WAY;
}

/** A countersign may have a thousand, so only the first are named. */
function joinedNames(ids: readonly string[], nameOf: NameOf): string {
  const named = ids.slice(0, NAMES_IN_A_SENTENCE).map(nameOf);
  if (named.length === ids.length) return formatList(named);
  return t('andMore', {
    names: named.join(t('comma')),
    more: ids.length - named.length,
    all: ids.length,
  });
}

const PERSON_PARAMS = ['user', 'owner', 'assignee', 'closedBy'];
const UTC_TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/g;
const QUOTATION = /(“[^”]*”)/;

/** An id may also be an ordinary word, or part of a step's name. So only its first use as a whole
 * word counts, and a quotation only if it is nothing else. */
function withName(text: string, id: string, nameOf: NameOf): string {
  const word = new RegExp(
    `(^|[\\s“：，])${id.replace(/\W/g, (sign) => `\\${sign}`)}(?=[.,]?(?:$|\\s)|[”。，])`,
  );
  const parts = text.split(QUOTATION);
  const plain = parts.findIndex((part) => !part.startsWith('“') && word.test(part));
  const at = plain >= 0 ? plain : parts.indexOf(`“${id}”`);
  return parts
    .map((part, index) =>
      index === at ? part.replace(word, (_, before: string) => before + nameOf(id)) : part,
    )
    .join('');
}

interface Refusal {
  message: string;
  hint?: string | null;
  params?: Record<string, unknown> | null;
}

/** The server words a refusal for programs too, with ids and UTC times. */
function forPeople(text: string, params: Refusal['params'], nameOf: NameOf): string {
  const { step, activityId } = params ?? {};
  let said = text;
  if (typeof activityId === 'string')
    said = said.replace(`” (${activityId})`, '”').replace(`”（${activityId}）`, '”');
  if (typeof step === 'string') said = said.split(step).join(withoutExpressions(step));
  for (const id of PERSON_PARAMS.map((name) => params?.[name]))
    if (typeof id === 'string' && id !== '') said = withName(said, id, nameOf);
  return said.replace(UTC_TIME, (time) =>
    Object.values(params ?? {}).includes(time) ? formatTime(time) : time,
  );
}

/** Within it, an id that it has a name for is not looked up. */
export const OwnNames = createContext<(id: string) => string | undefined>(() => undefined);

export function useNames() {
  useStore(names);
  const ownName = useContext(OwnNames);
  const nameOf = (id: string) => ownName(id) ?? nameInDirectory(id);
  return {
    nameOf,
    namesOf: (ids: readonly string[]) => joinedNames(ids, nameOf),
    messageOf: ({ message, params }: Refusal) => forPeople(message, params, nameOf),
    hintOf: ({ hint, params }: Refusal) =>
      forPeople(hint ?? '', { nextAt: params?.nextAt }, nameOf),
  };
}
