import { ReportRows } from '../../../domain/sheets/SheetOutcome';
import { ApiError } from '../../../lib/api/error';
import type { SyncReport } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import { Button, ErrorNotice, Noted, Notice, Time, type Column } from '../../../ui';
import { actionLabel } from '../organisation/actionLabels';
import { ChangeDetails } from '../organisation/ChangeDetails';
import { t } from './texts';

const changeColumns = ({
  changes,
  dryRun,
  stopped,
}: SyncReport): Column<SyncReport['changes'][number]>[] => [
  {
    title: common('name'),
    cell: ({ action, name }) => <Noted note={actionLabel(action, dryRun || stopped)}>{name}</Noted>,
  },
  {
    title: t('change'),
    cell: ({ details }) => <ChangeDetails details={details} among={changes} />,
  },
];

const problemColumns = (): Column<SyncReport['problems'][number]>[] => [
  { title: common('name'), cell: ({ name }) => name },
  { title: t('problem'), cell: ({ message, hint }) => <Noted note={hint}>{message}</Noted> },
];

interface Props {
  report: SyncReport;
  onConfirm: () => void;
}

export function SyncOutcome({ report, onConfirm }: Props) {
  const { error, stopped, dryRun, created, changed, left, unseen, problemCount } = report;
  const total = created + changed + left;
  const when = <Time at={report.at} />;
  if (error)
    return (
      <>
        <ErrorNotice error={ApiError.of(error.message, error.hint)} />
        <small class="muted">{when}</small>
      </>
    );
  const summary = total ? t(dryRun ? 'would' : 'did', { created, changed, left }) : t('inStep');
  return (
    <>
      {stopped ? (
        <Notice tone="warning" title={t('stopped', { count: left })}>
          <div class="stack">
            <p>
              {when} · {t('stoppedHint')}
            </p>
            <div>
              <Button kind="danger" onClick={onConfirm}>
                {t('confirm')}
              </Button>
            </div>
          </div>
        </Notice>
      ) : (
        <Notice tone={dryRun && total ? 'info' : 'success'} title={summary}>
          {when}
        </Notice>
      )}
      {unseen > 0 && <Notice tone="warning">{t('unseen', { count: unseen })}</Notice>}
      {problemCount > 0 && (
        <details open>
          <summary>{t('problems', { count: problemCount })}</summary>
          <ReportRows columns={problemColumns()} rows={report.problems} total={problemCount} />
        </details>
      )}
      {total > 0 && (
        <details open={dryRun || stopped}>
          <summary>{t('changes', { count: total })}</summary>
          <ReportRows columns={changeColumns(report)} rows={report.changes} total={total} />
        </details>
      )}
    </>
  );
}
