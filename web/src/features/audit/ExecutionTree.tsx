import { activityName, type RequestRecord } from '../../domain/request/load';
import { Badge } from '../../ui';
import type { Execution } from '../../lib/api/types';
import { t } from './texts';

function Branches({ record, executions }: { record: RequestRecord; executions: Execution[] }) {
  if (executions.length === 0) return null;
  const childrenOf = (id: string) =>
    record.instance.executions.filter(({ parentId }) => parentId === id);
  return (
    <ul class="execution-tree">
      {executions.map(({ id, activityId, active }) => (
        <li key={id}>
          <div class="row">
            {activityId ? activityName(record, activityId) : t('root')}
            <Badge tone={active ? 'info' : 'neutral'}>{t(active ? 'active' : 'inactive')}</Badge>
            <code class="muted">{id}</code>
          </div>
          <Branches record={record} executions={childrenOf(id)} />
        </li>
      ))}
    </ul>
  );
}

export function ExecutionTree({ record }: { record: RequestRecord }) {
  const roots = record.instance.executions.filter(({ parentId }) => !parentId);
  return <Branches record={record} executions={roots} />;
}
