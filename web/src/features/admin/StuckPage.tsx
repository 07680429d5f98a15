import { CircleCheck } from 'lucide-preact';
import { usePaged } from '../../ui/hooks';
import { Link } from '../../lib/router/router';
import { Card, Empty, PagedList, PageHeader, type Column } from '../../ui';
import { titleOfTask } from '../../domain/workflow/labels';
import type { TaskRow } from '../../lib/api/types';
import { TaskTable } from '../../domain/workflow/TaskTable';
import { t } from './texts';

export default function StuckPage() {
  const tasks = usePaged<TaskRow>('/tasks/stuck');
  const request: Column<TaskRow> = {
    title: t('request'),
    cell: (task) => <Link to={`/audit/requests/${task.instanceId}`}>{titleOfTask(task)}</Link>,
  };
  return (
    <>
      <PageHeader title={t('stuck')} subtitle={t('stuckHint')} />
      <Card isFlush>
        <PagedList from={tasks} empty={<Empty icon={CircleCheck} title={t('stuckEmpty')} />}>
          {(rows) => <TaskTable tasks={rows} firstColumn={request} onChange={tasks.reload} />}
        </PagedList>
      </Card>
    </>
  );
}
