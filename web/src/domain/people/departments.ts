import { api, path } from '../../lib/api/client';
import { NAME_ON_ITS_WAY } from '../../lib/api/names';
import type { Department } from '../../lib/api/types';
import { Store, useStore } from '../../lib/store';

const names = new Store(new Map<string, string>());
const asked = new Set<string>();

export function rememberDepartments(departments: readonly Department[]) {
  for (const { id } of departments) asked.add(id);
  names.set(new Map([...names.value, ...departments.map(({ id, name }) => [id, name] as const)]));
}

/** The id stands in for a department that no longer exists. */
function nameOf(id: string): string {
  if (!asked.has(id)) {
    asked.add(id);
    api.get<Department>(path`/departments/${id}`).then(
      (department) => rememberDepartments([department]),
      () => names.set(new Map([[id, id], ...names.value])),
    );
  }
  return names.value.get(id) ?? NAME_ON_ITS_WAY;
}

export function useDepartmentNames() {
  useStore(names);
  return nameOf;
}
