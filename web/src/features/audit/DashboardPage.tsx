import { ChartNoAxesColumn } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { path, withQuery } from '../../lib/api/client';
import type { Item, Reply } from '../../lib/api/types';
import { useGet } from '../../ui/hooks';
import { addDays, startOf, today } from '../../lib/i18n/days';
import { formatDuration } from '../../lib/i18n/format';
import { Link, useQueryValue } from '../../lib/router/router';
import {
  Card,
  Empty,
  Loaded,
  Noted,
  PageHeader,
  Select,
  Table,
  type Column,
  type Tone,
} from '../../ui';
import { stepName } from '../../domain/workflow/labels';
import { useProcessOptions } from './processes';
import { t } from './texts';
import './audit.css';

const DAYS_MAX = 36_500;
/** So that a wait of a moment does not fill its bar for being the longest. */
const FULL_BAR_MIN_MS = 60 * 1000;

type StepFigures = Item<'/processes/{key}/statistics'>;

function Bar({ share, tone, label }: { share: number; tone: Tone; label: ComponentChildren }) {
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

interface FiguresProps {
  figures: Reply<'/processes/{key}/statistics'>;
  processKey: string;
  firstDay: string;
}

function Figures({ figures: { instances, items: steps }, processKey, firstDay }: FiguresProps) {
  function requests(having?: string, step?: StepFigures) {
    const from = having === 'open-task' ? '' : firstDay;
    const at = { step: step?.activityId, stepName: step && stepName(step) };
    return withQuery('/audit/requests', { key: processKey, having, from, ...at });
  }
  /** A figure of nothing leads nowhere. */
  const linked = (count: number, to: string, figure: ComponentChildren = count.toLocaleString()) =>
    count > 0 ? <Link to={to}>{figure}</Link> : figure;
  const total = (name: 'finished' | 'rejected' | 'open') =>
    steps.reduce((sum, step) => sum + step[name], 0);
  const [finished, rejected] = [total('finished'), total('rejected')];
  const slowestMs = Math.max(FULL_BAR_MIN_MS, ...steps.map(({ averageWaitMs }) => averageWaitMs));
  const totals = [
    [t('requests'), linked(instances, requests())],
    [t('finished'), linked(finished, requests('decision'))],
    [t('rejected'), linked(rejected, requests('reject'))],
    [t('rejectRate'), linked(rejected, requests('reject'), percent({ rejected, finished }))],
    [t('open'), linked(total('open'), requests('open-task'))],
  ] as const;
  const count = (name: 'finished' | 'rejected' | 'open', having: string): Column<StepFigures> => ({
    title: t(name),
    cell: (step) => linked(step[name], requests(having, step)),
    isRight: true,
  });
  const columns: Column<StepFigures>[] = [
    {
      title: t('step'),
      cell: (step) => <Noted note={step.retired && t('retired')}>{stepName(step)}</Noted>,
    },
    {
      title: t('rejectRate'),
      cell: (step) => (
        <Bar
          tone="warning"
          share={rejectRate(step)}
          label={linked(step.rejected, requests('reject', step), percent(step))}
        />
      ),
    },
    {
      title: t('averageWait'),
      cell: (step) => (
        <Bar
          tone="info"
          share={step.averageWaitMs / slowestMs}
          label={linked(step.finished, requests('decision', step), wait(step, step.averageWaitMs))}
        />
      ),
    },
    {
      title: t('longestWait'),
      cell: (step) =>
        linked(
          step.finished,
          `/audit/requests/${step.longestWaitIn ?? ''}`,
          wait(step, step.longestWaitMs),
        ),
      isRight: true,
    },
    count('finished', 'decision'),
    count('rejected', 'reject'),
    count('open', 'open-task'),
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
      <small class="muted">{t('figuresNote')}</small>
    </>
  );
}

function Nothing() {
  return (
    <Card>
      <Empty icon={ChartNoAxesColumn} title={t('dashboardEmpty')} hint={t('dashboardEmptyHint')} />
    </Card>
  );
}

function ProcessFigures({ processKey, days }: { processKey: string; days: number }) {
  const firstDay = days > 0 ? addDays(today(), 1 - Math.min(days, DAYS_MAX)) : '';
  const loading = useGet<FiguresProps['figures']>(path`/processes/${processKey}/statistics`, {
    from: startOf(firstDay),
  });
  return (
    <Loaded from={loading}>
      {(figures) =>
        figures.items.length > 0 ? (
          <Figures figures={figures} processKey={processKey} firstDay={firstDay} />
        ) : (
          <Nothing />
        )
      }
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
