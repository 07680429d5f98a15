import { ChartNoAxesColumn } from 'lucide-preact';
import { api, path, type Page } from '../../lib/api/client';
import type { Item } from '../../lib/api/types';
import { useLoad } from '../../ui/hooks';
import { formatDuration } from '../../lib/i18n/format';
import { useQueryValue } from '../../lib/router/router';
import { Card, Empty, Loaded, PageHeader, Select, Table, type Column, type Tone } from '../../ui';
import { stepName } from '../../domain/workflow/labels';
import { useProcessOptions } from './processes';
import { t } from './texts';
import './audit.css';

const DAY_MS = 24 * 60 * 60 * 1000;
/** So that a wait of a moment does not fill its bar for being the longest. */
const FULL_BAR_MIN_MS = 60 * 1000;

type StepFigures = Item<'/processes/{key}/statistics'>;

function Bar({ share, tone, label }: { share: number; tone: Tone; label: string }) {
  return (
    <span class={`figure-bar tone-${tone}`}>
      <span class="figure-track">
        <span style={{ width: `${share * 100}%` }} />
      </span>
      {label}
    </span>
  );
}

type Counts = Pick<StepFigures, 'rejected' | 'finished'>;

const rejectRate = ({ rejected, finished }: Counts) => (finished > 0 ? rejected / finished : 0);
const percent = (counts: Counts) =>
  counts.finished > 0 ? `${Math.round(rejectRate(counts) * 100)}%` : '—';
const wait = ({ finished }: StepFigures, waitMs: number) =>
  finished > 0 ? formatDuration(waitMs) : '—';

function Figures({ steps }: { steps: StepFigures[] }) {
  const total = (name: 'finished' | 'rejected' | 'open') =>
    steps.reduce((sum, step) => sum + step[name], 0);
  const slowestMs = Math.max(FULL_BAR_MIN_MS, ...steps.map(({ averageWaitMs }) => averageWaitMs));
  const totals = [
    [t('finished'), total('finished')],
    [t('rejected'), total('rejected')],
    [t('rejectRate'), percent({ rejected: total('rejected'), finished: total('finished') })],
    [t('open'), total('open')],
  ] as const;
  const columns: Column<StepFigures>[] = [
    { title: t('step'), cell: stepName },
    {
      title: t('rejectRate'),
      cell: (step) => <Bar tone="warning" share={rejectRate(step)} label={percent(step)} />,
    },
    {
      title: t('averageWait'),
      cell: (step) => (
        <Bar
          tone="info"
          share={step.averageWaitMs / slowestMs}
          label={wait(step, step.averageWaitMs)}
        />
      ),
    },
    { title: t('longestWait'), cell: (step) => wait(step, step.longestWaitMs), isRight: true },
    { title: t('finished'), cell: (step) => step.finished, isRight: true },
    { title: t('rejected'), cell: (step) => step.rejected, isRight: true },
    { title: t('open'), cell: (step) => step.open, isRight: true },
  ];
  return (
    <>
      <dl class="figure-totals">
        {totals.map(([name, value]) => (
          <div key={name} class="card">
            <dt class="muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Card isFlush>
        <Table columns={columns} rows={steps} keyOf={({ activityId }) => activityId} />
      </Card>
    </>
  );
}

async function loadFigures(key: string, days: number): Promise<StepFigures[]> {
  const from = days > 0 ? new Date(Date.now() - days * DAY_MS).toISOString() : undefined;
  return (await api.get<Page<StepFigures>>(path`/processes/${key}/statistics`, { from })).items;
}

function Nothing() {
  return (
    <Card>
      <Empty icon={ChartNoAxesColumn} title={t('dashboardEmpty')} hint={t('dashboardEmptyHint')} />
    </Card>
  );
}

function ProcessFigures({ processKey, days }: { processKey: string; days: number }) {
  const figures = useLoad(() => loadFigures(processKey, days), [processKey, days]);
  return (
    <Loaded from={figures}>
      {(steps) => (steps.length > 0 ? <Figures steps={steps} /> : <Nothing />)}
    </Loaded>
  );
}

export default function DashboardPage() {
  const processes = useProcessOptions();
  const [key, setKey] = useQueryValue('key', processes.data?.[0]?.value);
  const [days, setDays] = useQueryValue('days', '30');
  const periods = [7, 30, 90].map((count) => ({
    value: String(count),
    label: t('lastDays', { days: count }),
  }));
  return (
    <>
      <PageHeader title={t('dashboard')} subtitle={t('dashboardHint')}>
        {key && (
          <>
            <Select
              aria-label={t('process')}
              value={key}
              onValue={setKey}
              options={processes.data ?? []}
            />
            <Select
              aria-label={t('period')}
              value={days}
              onValue={setDays}
              options={[...periods, { value: '0', label: t('allTime') }]}
            />
          </>
        )}
      </PageHeader>
      <Loaded from={processes}>
        {() => (key ? <ProcessFigures processKey={key} days={Number(days)} /> : <Nothing />)}
      </Loaded>
    </>
  );
}
