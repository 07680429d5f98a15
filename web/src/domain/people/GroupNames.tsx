import { Users } from 'lucide-preact';
import { getAll } from '../../lib/api/client';
import { NAME_ON_ITS_WAY } from '../../lib/api/names';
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

/** The id stands in for a group that no longer exists. */
export function useGroupNames(isNeeded = true): (id: string) => string {
  const groups = useLoad(async () => (isNeeded ? loadGroups() : []), [isNeeded]).data;
  return (id) => (groups ? (groups.find((group) => group.id === id)?.name ?? id) : NAME_ON_ITS_WAY);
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
