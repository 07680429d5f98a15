import { Users } from 'lucide-preact';
import { getAll } from '../../lib/api/client';
import type { GroupSummary } from '../../lib/api/types';
import { useLoad } from '../../ui/hooks';

let allGroups: Promise<GroupSummary[]> | undefined;

function loadGroups(): Promise<GroupSummary[]> {
  allGroups ??= getAll<GroupSummary>('/groups').catch(() => {
    allGroups = undefined;
    return [];
  });
  return allGroups;
}

/** The id stands in until the name has come. */
export function useGroupNames(isNeeded = true): (id: string) => string {
  const groups = useLoad(async () => (isNeeded ? loadGroups() : []), [isNeeded]).data;
  return (id) => groups?.find((group) => group.id === id)?.name ?? id;
}

/** After a group was added or renamed. */
export function forgetGroupNames() {
  allGroups = undefined;
}

export function GroupNames({ ids }: { ids: readonly string[] }) {
  const nameOf = useGroupNames(ids.length > 0);
  return (
    <>
      {ids.map((id) => (
        <span key={id} class="person">
          <Users />
          {nameOf(id)}
        </span>
      ))}
    </>
  );
}
