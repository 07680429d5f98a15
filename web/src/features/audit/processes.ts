import { getAll } from '../../lib/api/client';
import { useLoad, type Loading } from '../../ui/hooks';
import type { Option } from '../../ui/fields';
import type { Process } from '../../lib/api/types';

/** Every process of the tenant, for a filter. */
export function useProcessOptions(): Loading<Option<string>[]> {
  return useLoad(async () => {
    const processes = await getAll<Process>('/processes', { all: true });
    return processes.map(({ key, name }) => ({ value: key, label: name ?? key }));
  }, []);
}

/** So that an export shows the times that the page shows. */
export const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;
