import { getAll } from '../../lib/api/client';
import { useLoad, type Loading } from '../../ui/hooks';
import type { Option } from '../../ui/fields';
import type { Item } from '../../lib/api/types';

/** The processes that the reader oversees, for a filter. */
export function useProcessOptions(): Loading<Option<string>[]> {
  return useLoad(async () => {
    const processes = await getAll<Item<'/records'>>('/records', { owned: true });
    return processes.map(({ key, name }) => ({ value: key, label: name }));
  }, []);
}
