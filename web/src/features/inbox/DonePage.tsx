import { CheckCheck } from 'lucide-preact';
import { usePaged } from '../../ui/hooks';
import { formatList } from '../../lib/i18n/format';
import { useNames } from '../../lib/api/names';
import { useQueryValue } from '../../lib/router/router';
import { Badge, Card, Empty, PagedList, PageHeader, Tabs, useSearch } from '../../ui';
import {
  DecisionBadge,
  decisionLabel,
  RoundBadge,
  statusLabel,
  stepName,
  titleOfTask,
  toneOf,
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

function decisionOf({ decision, takenBack, isSubmission }: TaskRow) {
  if (takenBack) return 'takenBack';
  return isSubmission && decision === 'approved' ? 'submitted' : decision;
}

function whereItIs(task: TaskRow) {
  const status = statusLabel(task.isRecalled ? 'recalled' : task.instanceStatus);
  return `${stepName(task)} · ${t('nowIs', { status })}`;
}

function DecidedRow({ task }: { task: TaskRow }) {
  return (
    <RequestRow
      to={`/requests/${task.instanceId}`}
      title={titleOfTask(task)}
      request={task}
      step={whereItIs(task)}
      at={task.endedAt ?? task.createdAt}
      badges={
        <>
          <DecisionBadge decision={decisionOf(task)} />
          <RoundBadge roundNo={task.roundNo} />
          <LaterChanges task={task} />
        </>
      }
    />
  );
}

function PassedRow({ task }: { task: TaskRow }) {
  const { nameOf } = useNames();
  const { decision, paused, assignee } = task;
  const name = nameOf(assignee ?? '');
  let fate = paused ? t('waitsForSigner') : t('heldBy', { name });
  if (decision) fate = t('decidedBy', { name, decision: decisionLabel(decision) });
  return (
    <RequestRow
      to={`/requests/${task.instanceId}`}
      title={titleOfTask(task)}
      request={task}
      step={whereItIs(task)}
      at={task.endedAt ?? task.createdAt}
      badges={<Badge tone={toneOf(decision)}>{fate}</Badge>}
    />
  );
}

function Tasks({ list, q }: { list: 'done' | 'passed'; q: string }) {
  const isDone = list === 'done';
  const tasks = usePaged<TaskRow>(`/tasks/${list}`, { q, summary: isDone || undefined });
  const Row = isDone ? DecidedRow : PassedRow;
  const title = t(tasks.loadMore ? 'noneLately' : `${list}Empty`);
  const empty = <Empty icon={CheckCheck} title={title} hint={t(`${list}EmptyHint`)} />;
  return (
    <Card isFlush>
      <PagedList from={tasks} isFiltered={q !== ''} empty={empty}>
        {(rows) => (
          <ul class="plain-list">
            {rows.map((task) => (
              <Row key={task.id} task={task} />
            ))}
          </ul>
        )}
      </PagedList>
    </Card>
  );
}

export default function DonePage() {
  const { q, searchBox } = useSearch(t('search'));
  const [chosen, choose] = useQueryValue('list', 'done');
  const list = chosen === 'passed' ? 'passed' : 'done';
  const tabs = (['done', 'passed'] as const).map((value) => ({ value, label: t(`${value}Tab`) }));
  return (
    <>
      <PageHeader title={t('done')}>{searchBox}</PageHeader>
      <Tabs tabs={tabs} value={list} onValue={choose} />
      <Tasks key={list} list={list} q={q} />
    </>
  );
}
