/** The one file in which a process goes to another server. */
import { api, getAll, type Page } from '../../../lib/api/client';
import { ApiError } from '../../../lib/api/error';
import { defineTexts } from '../../../lib/i18n/texts';
import { download } from '../../../lib/download';
import { dataHere, type Data } from './data';
import { mentionsIn } from './mentions';

const t = defineTexts({
  unreadable: [
    'This file is not a process that Backflow exported.',
    '此文件不是 Backflow 导出的流程。',
  ],
  unreadableHint: [
    'On the other server, open the process and choose “Export for another server”.',
    '请在另一台服务器上打开该流程，选择“导出到其他服务器”。',
  ],
  export: ['Export for another server', '导出到其他服务器'],
});

const FORMAT = 'backflow-process-1';
const IDS_PER_CALL = 50;

const DIRECTORIES = { user: '/people', group: '/groups', department: '/departments' };

export interface Named {
  kind: keyof typeof DIRECTORIES;
  id: string;
  name: string;
}

export interface Bundle extends Data {
  format: typeof FORMAT;
  /** What the first server calls those whom the model names. */
  names: Named[];
  xml: string;
}

type Entry = Omit<Named, 'kind'> & { hasLeft?: boolean };

const KINDS = Object.keys(DIRECTORIES) as Named['kind'][];

async function entriesOf(kind: Named['kind'], ids: string[]): Promise<Entry[]> {
  if (kind !== 'user') return ids.length > 0 ? getAll<Entry>(DIRECTORIES[kind]) : [];
  const people = [];
  for (let from = 0; from < ids.length; from += IDS_PER_CALL)
    people.push(
      ...(await getAll<Entry>('/people', { ids: ids.slice(from, from + IDS_PER_CALL).join() })),
    );
  return people;
}

/** Each whom the file names, with this server's entry of that id if it has one. */
async function lookUp(xml: string) {
  const mentioned = mentionsIn(xml);
  const byKind = KINDS.map(async (kind) => {
    const entries = new Map(
      (await entriesOf(kind, mentioned(kind))).map((each) => [each.id, each]),
    );
    return mentioned(kind).map((id) => ({ kind, id, entry: entries.get(id) }));
  });
  return (await Promise.all(byKind)).flat();
}

export const exportLabel = () => t('export');

export async function exportBundle(key: string, xml: string) {
  const [{ lists, ledgers }, found] = await Promise.all([dataHere(), lookUp(xml)]);
  const mentioned = mentionsIn(xml);
  const bundle: Bundle = {
    format: FORMAT,
    names: found.map(({ kind, id, entry }) => ({ kind, id, name: entry?.name ?? id })),
    lists: lists.filter(({ id }) => mentioned('list').includes(id)),
    ledgers: ledgers.filter(({ id }) => mentioned('ledger').includes(id)),
    xml,
  };
  download(`${key}.backflow.json`, 'application/json', JSON.stringify(bundle, null, 2));
}

const areNamed = (all: unknown) =>
  Array.isArray(all) &&
  all.every((each?: Partial<Entry>) =>
    [each?.id, each?.name].every((it) => typeof it === 'string'),
  );

export async function readBundle(file: File): Promise<Bundle> {
  const unreadable = ApiError.of(t('unreadable'), t('unreadableHint'));
  const read = (await new Response(file).json().catch(() => null)) as Partial<Bundle> | null;
  const isWhole =
    read?.format === FORMAT &&
    typeof read.xml === 'string' &&
    [read.names, read.lists, read.ledgers].every(areNamed) &&
    read.lists?.every(({ columns }) => Array.isArray(columns));
  if (!isWhole) throw unreadable;
  return read as Bundle;
}

export interface Stranger extends Named {
  /** What this server calls the one who has that id here. */
  nameHere?: string;
  /** The id of the only one here who has that name. */
  namesake?: string;
}

async function namesakeOf({ kind, name }: Named): Promise<string | undefined> {
  const { items, next } = await api.get<Page<Entry>>(DIRECTORIES[kind], { q: name, limit: 100 });
  const [only, second] = items.filter((each) => each.name === name && !each.hasLeft);
  return second || next ? undefined : only?.id;
}

/** Those whom this server lacks. One id under two names may well be two people, so they count too. */
export async function strangersIn({ xml, names }: Bundle): Promise<Stranger[]> {
  const strangers = [];
  for (const { kind, id, entry } of await lookUp(xml)) {
    const name = names.find((each) => each.kind === kind && each.id === id)?.name ?? id;
    const nameHere = entry?.hasLeft ? undefined : entry?.name;
    if (nameHere !== name)
      strangers.push({ kind, id, name, nameHere, namesake: await namesakeOf({ kind, id, name }) });
  }
  return strangers;
}
