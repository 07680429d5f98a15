/** The company's lists, for those who design with them, and the labels of rows for everybody. */
import { useEffect } from 'preact/hooks';
import { api, getAll, path, type Page } from '../../lib/api/client';
import type { DataList, ListColumn, ListOption } from '../../lib/api/types';
import { Store, useStore } from '../../lib/store';

const SUGGESTIONS = 30;

export const knownLists = new Store<DataList[]>([]);

/** Loads them anew whenever a component that asks appears. */
export function useLists(): DataList[] {
  useEffect(() => {
    getAll<DataList>('/lists').then(
      (lists) => knownLists.set(lists),
      () => undefined,
    );
  }, []);
  return useStore(knownLists);
}

export const columnTitle = ({ id, name }: ListColumn) => name ?? id;

const labels = new Store(new Map<string, string>());
const asked = new Set<string>();

export async function searchRows(list: string, query: { q?: string; key?: string }) {
  const route = path`/lists/${list}/options`;
  const { items } = await api.get<Page<ListOption>>(route, { ...query, limit: SUGGESTIONS });
  const found = items.map(({ key, label }) => [`${list}\n${key}`, label] as const);
  labels.set(new Map([...labels.value, ...found]));
  return items;
}

/** As the list has it now. The key stands in until it has come, and for a row that has gone. */
function rowLabelOf(list: string, key: string): string {
  const name = `${list}\n${key}`;
  if (!asked.has(name) && !labels.value.has(name)) {
    asked.add(name);
    searchRows(list, { key }).catch(() => undefined);
  }
  return labels.value.get(name) ?? key;
}

export function useRowLabels() {
  useStore(labels);
  return rowLabelOf;
}
