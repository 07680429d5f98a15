import { defineTexts } from '../../lib/i18n/texts';
import { GroupNames } from '../people/GroupNames';
import { People } from '../people/Person';
import type { Task } from '../../lib/api/types';

const t = defineTexts({ nobody: ['Nobody', '无人处理'] });

/** Whom a task waits for. */
export function Assignees({ task }: { task: Task }) {
  const people = task.assignee ? [task.assignee] : task.candidateUsers;
  const groups = task.assignee ? [] : task.candidateGroups;
  return (
    <span class="people">
      {people.length > 0 && <People ids={people} />}
      <GroupNames ids={groups} />
      {people.length + groups.length === 0 && <span class="muted">{t('nobody')}</span>}
    </span>
  );
}
