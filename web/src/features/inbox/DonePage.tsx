import { CheckCheck } from 'lucide-preact';
import { usePaged } from '../../ui/hooks';
import { formatList } from '../../lib/i18n/format';
import { Badge, Card, Empty, PagedList, PageHeader, useSearch } from '../../ui';
import {
  DecisionBadge,
  RoundBadge,
  statusLabel,
  stepName,
  titleOfTask,
} from '../../domain/workflow/labels';
import type { TaskRow } from '../../lib/api/types';
import { RequestRow } from './RequestRow';
import { t } from './texts';

function LaterChanges({ task: { changedLabels, attachedSince } }: { task: TaskRow }) {
  return (
    <>
      {changedLabels?.length ? (
        <Badge tone="warning">{t('changedSince', { fields: formatList(changedLabels) })}</Badge>
      ) : null}
      {attachedSince ? (
        <Badge tone="warning">{t('attachedSince', { count: attachedSince })}</Badge>
      ) : null}
    </>
  );
}

export default function DonePage() {
  const { q, searchBox } = useSearch(t('search'));
  const tasks = usePaged<TaskRow>('/tasks/done', { q, summary: true });
  const empty = <Empty icon={CheckCheck} title={t('doneEmpty')} hint={t('doneEmptyHint')} />;
  return (
    <>
      <PageHeader title={t('done')}>{searchBox}</PageHeader>
      <Card isFlush>
        <PagedList from={tasks} isFiltered={q !== ''} empty={empty}>
          {(rows) => (
            <ul class="plain-list">
              {rows.map((task) => (
                <RequestRow
                  key={task.id}
                  to={`/requests/${task.instanceId}`}
                  title={titleOfTask(task)}
                  request={task}
                  step={`${stepName(task)} · ${t('nowIs', { status: statusLabel(task.instanceStatus) })}`}
                  at={task.endedAt ?? task.createdAt}
                  badges={
                    <>
                      <DecisionBadge
                        decision={task.takenBack ? 'takenBack' : (task.decision ?? null)}
                      />
                      <RoundBadge roundNo={task.roundNo} />
                      <LaterChanges task={task} />
                    </>
                  }
                />
              ))}
            </ul>
          )}
        </PagedList>
      </Card>
    </>
  );
}
