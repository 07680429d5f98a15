import { Cog } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { stepName } from '../../../domain/workflow/labels';
import { api, path } from '../../../lib/api/client';
import type { Job } from '../../../lib/api/types';
import { usePaged } from '../../../ui/hooks';
import { defineLabels, defineTexts } from '../../../lib/i18n/texts';
import { Link, useQueryValue } from '../../../lib/router/router';
import {
  Badge,
  Button,
  buttonsColumn,
  Empty,
  Noted,
  Notice,
  PagedTable,
  PageHeader,
  Tabs,
  Time,
  type ChangeDialogProps,
  type Column,
  type Tone,
} from '../../../ui';
import { CommentDialog } from '../../../domain/workflow/CommentDialog';
import { ContentDialog } from './dialogs';
import { Problem, RefreshButton, RetryButton } from './listParts';
import { retryJob } from './retrying';
import { shared } from './texts';
import { readVariables, VariablesField } from './VariablesField';

const t = defineTexts({
  title: ['Jobs', '作业'],
  subtitle: [
    'Timers, calls to endpoints, and work for external workers.',
    '定时器、接口调用，以及交给外部工作者的任务。',
  ],
  empty: ['There is no such job', '没有此类作业'],
  step: ['Step', '节点'],
  request: ['Request', '申请'],
  problem: ['Last failure', '最近一次失败'],
  timer: ['Timer', '定时器'],
  worker: ['Topic {name}', '主题 {name}'],
  endpoint: ['Endpoint {name}', '接口 {name}'],
  attemptsLeft: ['{count} {count|attempt|attempts} left', '还可尝试 {count} 次'],
  skip: ['Skip the step', '跳过此节点'],
  skipTitle: ['Skip “{name}” and go on?', '跳过“{name}”并继续？'],
  skipped: ['The step is skipped, and the request goes on', '已跳过该节点，申请继续流转'],
  ofOneRequest: ['Only the jobs of one request are shown', '仅显示一个申请的作业'],
  showAll: ['Show all', '显示全部'],
  skipHint: [
    'The request goes on to its next step as if this one had succeeded.',
    '申请将视同此节点已成功，继续进入下一节点。',
  ],
});

const STATE_TONES = {
  dead: 'danger',
  waiting: 'neutral',
  running: 'info',
  timer: 'neutral',
  suspended: 'warning',
} satisfies Record<string, Tone>;

const stateLabel = defineLabels({
  dead: ['Dead', '已失败'],
  waiting: ['Ready', '待执行'],
  running: ['Running', '执行中'],
  timer: ['Scheduled', '定时等待'],
  suspended: ['Suspended', '已挂起'],
});

const stepOf = (job: Job) => stepName({ ...job, name: job.activityName });

const workOf = ({ kind, name }: Job) =>
  kind === 'timer' ? t(kind) : t(kind, { name: name ?? '' });

function State({ job: { state, dueAt, worker } }: { job: Job }) {
  return (
    <Noted note={state === 'timer' && dueAt ? <Time at={dueAt} /> : worker}>
      <Badge tone={STATE_TONES[state]}>{stateLabel(state)}</Badge>
    </Noted>
  );
}

function LastFailure({ job: { lastError, state, attemptsLeft } }: { job: Job }) {
  if (lastError == null) return null;
  return (
    <Noted note={state !== 'dead' && t('attemptsLeft', { count: attemptsLeft })}>
      <Problem text={lastError} />
    </Noted>
  );
}

function SkipDialog({ job, onChange, onClose }: ChangeDialogProps & { job: Job }) {
  const [variables, setVariables] = useState('');
  async function skip(comment?: string) {
    await api.post(path`/jobs/${job.id}/skip`, { comment, variables: readVariables(variables) });
    onChange();
  }
  return (
    <CommentDialog
      title={t('skipTitle', { name: stepOf(job) })}
      submitLabel={t('skip')}
      submitKind="danger"
      requires="reason"
      draft={`skip ${job.id}`}
      success={t('skipped')}
      onSubmit={skip}
      onClose={onClose}
    >
      <p>{t('skipHint')}</p>
      <VariablesField value={variables} onValue={setVariables} />
    </CommentDialog>
  );
}

export default function JobsPage() {
  const [state, setState] = useQueryValue('state');
  const [instanceId, setInstanceId] = useQueryValue('instanceId');
  const jobs = usePaged<Job>('/jobs', { state, instanceId });
  const [shown, setShown] = useState<Job>();
  const [skipping, setSkipping] = useState<Job>();

  const columns: Column<Job>[] = [
    { title: t('step'), cell: (job) => <Noted note={workOf(job)}>{stepOf(job)}</Noted> },
    {
      title: t('request'),
      cell: ({ instanceId, businessKey, processKey, processName }) => (
        <Noted note={businessKey}>
          <Link to={`/audit/requests/${instanceId}`}>{processName ?? processKey}</Link>
        </Noted>
      ),
    },
    { title: shared('state'), cell: (job) => <State job={job} /> },
    { title: t('problem'), cell: (job) => <LastFailure job={job} /> },
    buttonsColumn((job) => (
      <>
        {job.lastError != null && ['dead', 'timer'].includes(job.state) && (
          <RetryButton retry={() => retryJob(job).finally(jobs.reload)} />
        )}
        {job.lastError != null && (
          <Button kind="quiet" isSmall onClick={() => setShown(job)}>
            {shared('details')}
          </Button>
        )}
        {(job.kind !== 'timer' || job.name != null) && job.state !== 'suspended' && (
          <Button kind="quiet" isSmall onClick={() => setSkipping(job)}>
            {t('skip')}
          </Button>
        )}
      </>
    )),
  ];
  const tabs = Object.keys(STATE_TONES).map((value) => ({ value, label: stateLabel(value) }));
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('subtitle')}>
        <RefreshButton list={jobs} />
      </PageHeader>
      <Tabs
        tabs={[{ value: '', label: shared('all') }, ...tabs]}
        value={state}
        onValue={setState}
      />
      {instanceId && (
        <Notice
          title={t('ofOneRequest')}
          action={
            <Button isSmall onClick={() => setInstanceId('')}>
              {t('showAll')}
            </Button>
          }
        />
      )}
      <PagedTable from={jobs} empty={<Empty icon={Cog} title={t('empty')} />} columns={columns} />
      {shown && (
        <ContentDialog
          title={stepOf(shown)}
          content={shown.lastError}
          onClose={() => setShown(undefined)}
        />
      )}
      {skipping && (
        <SkipDialog job={skipping} onChange={jobs.reload} onClose={() => setSkipping(undefined)} />
      )}
    </>
  );
}
