/** The lists and ledgers that a process needs beside its file, without their rows and entries. */
import { may } from '../../../domain/session/session';
import { api, getAll, path } from '../../../lib/api/client';
import type { DataList, Item } from '../../../lib/api/types';
import { formatList } from '../../../lib/i18n/format';
import { defineTexts } from '../../../lib/i18n/texts';
import { Notice } from '../../../ui';

const t = defineTexts({
  lists: [
    'Lists that are added, or get more columns: {names}.',
    '将新建或补充列的数据列表：{names}。',
  ],
  ledgers: ['Ledgers that are added: {names}.', '将新建的额度台账：{names}。'],
  needsAdmin: [
    'Only an admin can add the ledger {name}, with the id “{id}”. Publish once it is there.',
    '额度台账“{name}”（标识为 {id}）只能由管理员新建，请在建好后再发布。',
  ],
  otherType: [
    'The column “{column}” of “{list}” has another type here, and is left as it is.',
    '“{list}”的“{column}”列在本服务器上的类型不同，将保持不变。',
  ],
});

export interface Data {
  lists: Pick<DataList, 'id' | 'name' | 'columns'>[];
  ledgers: Pick<Item<'/ledgers'>, 'id' | 'name'>[];
}

interface Lacking extends Data {
  misfits: { list: string; column: string }[];
}

export async function dataHere(): Promise<Data> {
  const [lists, ledgers] = await Promise.all([
    getAll<DataList>('/lists'),
    getAll<Item<'/ledgers'>>('/ledgers'),
  ]);
  return {
    lists: lists.map(({ id, name, columns }) => ({ id, name, columns })),
    ledgers: ledgers.map(({ id, name }) => ({ id, name })),
  };
}

const withId = <Each extends { id: string }>(all: Each[], { id }: { id: string }) =>
  all.find((each) => each.id === id);

/** A list that is here keeps its name and all its columns, since a column that goes loses its values. */
export async function lackingOf(needed: Data): Promise<Lacking> {
  const here = await dataHere();
  const ledgers = needed.ledgers.filter((ledger) => !withId(here.ledgers, ledger));
  const lacking: Lacking = { lists: [], ledgers, misfits: [] };
  for (const list of needed.lists) {
    const own = withId(here.lists, list);
    const { name, columns } = own ?? { ...list, columns: [] };
    const added = list.columns.filter((column) => !withId(columns, column));
    if (!own || added.length > 0)
      lacking.lists.push({ id: list.id, name, columns: [...columns, ...added] });
    for (const column of columns)
      if ((withId(list.columns, column) ?? column).type !== column.type)
        lacking.misfits.push({ list: name, column: column.name ?? column.id });
  }
  return lacking;
}

export const mayProvide = ({ ledgers }: Data) => ledgers.length === 0 || may('manageLedgers');

/** Adds what this server lacks, as far as this person may. */
export async function provide(needed: Data) {
  const { lists, ledgers } = await lackingOf(needed);
  for (const { id, name, columns } of lists) await api.put(path`/lists/${id}`, { name, columns });
  for (const { id, name } of may('manageLedgers') ? ledgers : [])
    await api.put(path`/ledgers/${id}`, { name });
}

export function LackingData({ data, hint }: { data: Lacking; hint?: string }) {
  const added = (kind: keyof Data) =>
    data[kind].length > 0 && t(kind, { names: formatList(data[kind].map(({ name }) => name)) });
  const notes = [added('lists'), mayProvide(data) && added('ledgers'), hint].filter(Boolean);
  const warnings = [
    ...(mayProvide(data) ? [] : data.ledgers.map((ledger) => t('needsAdmin', ledger))),
    ...data.misfits.map((misfit) => t('otherType', misfit)),
  ];
  return (
    <>
      {notes.length > 0 && <Notice>{notes.join(' ')}</Notice>}
      {warnings.length > 0 && <Notice tone="warning">{warnings.join(' ')}</Notice>}
    </>
  );
}
