import { BellRing, CheckCheck, Clock } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { usePaged } from '../../ui/hooks';
import { formatRelativeTime } from '../../lib/i18n/format';
import { useVisitState } from '../../lib/router/router';
import { openTasks } from '../../domain/workflow/openTasks';
import {
  Badge,
  Button,
  Card,
  Checkbox,
  Empty,
  PagedList,
  PageHeader,
  toggled,
  useSearch,
} from '../../ui';
import { RoundBadge, StatusBadge, stepName, titleOfTask } from '../../domain/workflow/labels';
import type { TaskRow } from '../../lib/api/types';
import { BatchDialog } from './BatchDialog';
import { RequestRow } from './RequestRow';
import { t } from './texts';

function DueBadge({ dueAt }: { dueAt: string }) {
  const isOverdue = Date.parse(dueAt) < Date.now();
  return (
    <Badge tone={isOverdue ? 'danger' : 'neutral'}>
      <Clock />
      {isOverdue ? t('overdue') : t('due', { time: formatRelativeTime(dueAt) })}
    </Badge>
  );
}

function TodoRow(props: { task: TaskRow; isSelected: boolean; onSelect: (isOn: boolean) => void }) {
  const { task } = props;
  return (
    <RequestRow
      to={`/tasks/${task.id}`}
      title={titleOfTask(task)}
      request={task}
      step={stepName(task)}
      at={task.createdAt}
      checkbox={
        <Checkbox
          value={props.isSelected}
          onValue={props.onSelect}
          disabled={task.isSubmission === true}
        >
          <span class="visually-hidden">{t('select', { title: titleOfTask(task) })}</span>
        </Checkbox>
      }
      badges={
        <>
          {task.instanceStatus !== 'in-review' && (
            <StatusBadge status={task.instanceStatus} isRecalled={task.isRecalled} />
          )}
          <RoundBadge roundNo={task.roundNo} />
          {!task.assignee && <Badge tone="info">{t('unclaimed')}</Badge>}
          {task.urgedAt && task.urgedAt >= task.createdAt && (
            <Badge tone="warning">
              <BellRing />
              {t('urged')}
            </Badge>
          )}
          {task.dueAt && <DueBadge dueAt={task.dueAt} />}
        </>
      }
    />
  );
}

export default function TodoPage() {
  const { q, searchBox } = useSearch(t('search'));
  const tasks = usePaged<TaskRow>('/tasks', { q, summary: true });
  useEffect(() => openTasks.subscribe(tasks.reload), []);

  const [selectedIds, setSelectedIds] = useVisitState<string[]>('ticked', []);
  const [batch, setBatch] = useState<TaskRow[]>();
  const shown = (tasks.data ?? []).filter(({ isSubmission }) => !isSubmission);
  const selected = shown.filter(({ id }) => selectedIds.includes(id));

  const empty = <Empty title={t('todoEmpty')} hint={t('todoEmptyHint')} />;

  return (
    <>
      <PageHeader title={t('todo')}>{searchBox}</PageHeader>
      <Card isFlush>
        {shown.length > 0 && (
          <div class="toolbar batch-bar">
            <Checkbox
              value={selected.length === shown.length}
              onValue={(isOn) => setSelectedIds(isOn ? shown.map(({ id }) => id) : [])}
            >
              {tasks.loadMore ? t('selectShown', { count: shown.length }) : t('selectAll')}
            </Checkbox>
            <span class="grow" />
            <Button
              isSmall
              kind={selected.length > 0 ? 'primary' : 'plain'}
              icon={CheckCheck}
              disabled={selected.length === 0}
              onClick={() => setBatch(selected)}
            >
              {selected.length > 0 ? t('batch', { count: selected.length }) : t('batchNone')}
            </Button>
          </div>
        )}
        <PagedList from={tasks} isFiltered={q !== ''} empty={empty}>
          {(rows) => (
            <ul class="plain-list">
              {rows.map((task) => (
                <TodoRow
                  key={task.id}
                  task={task}
                  isSelected={selected.includes(task)}
                  onSelect={(isOn) => setSelectedIds(toggled(selectedIds, task.id, isOn))}
                />
              ))}
            </ul>
          )}
        </PagedList>
      </Card>
      {batch && (
        <BatchDialog
          tasks={batch}
          leavesOwnOut={shown.length !== tasks.data?.length}
          onClose={() => setBatch(undefined)}
        />
      )}
    </>
  );
}
