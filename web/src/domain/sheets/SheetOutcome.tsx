/** The dry run of a file, and its import once that is confirmed. */
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { api } from '../../lib/api/client';
import { ApiError } from '../../lib/api/error';
import type { RosterError, SheetReport } from '../../lib/api/types';
import { formatList } from '../../lib/i18n/format';
import { Button, Card, ErrorNotice, Noted, Notice, Spinner, Table, type Column } from '../../ui';
import { useAction, useLoad } from '../../ui/hooks';
import { t } from './texts';

/** On a phone it heads a card, where a bare number would say nothing. */
export const rowColumn = (): Column<{ row: number }> => ({
  title: t('row'),
  cell: ({ row }) => <span class="nowrap">{t('rowNumber', { row: String(row) })}</span>,
});

export function ReportRows<Row>(props: { columns: Column<Row>[]; rows: Row[]; total: number }) {
  const { columns, rows, total } = props;
  if (total === 0) return null;
  const places = new Map(rows.map((row, place) => [row, place]));
  return (
    <Card isFlush>
      <Table columns={columns} rows={rows} keyOf={(row) => places.get(row) ?? 0} />
      {total > rows.length && (
        <p class="load-more muted">{t('onlyFirst', { count: rows.length })}</p>
      )}
    </Card>
  );
}

type Counted = SheetReport & Record<'created' | 'changed' | 'unchanged', number>;

export function summaryOfCounts({ dryRun, created, changed, unchanged }: Counted) {
  if (!dryRun) return t('done', { created, changed });
  return created + changed > 0 ? t('preview', { created, changed, unchanged }) : undefined;
}

export interface Telling<Report> {
  /** One line on a file with no errors, before or after its import. None if it changes nothing. */
  summaryOf: (report: Report) => string | undefined;
  detailsOf: (report: Report) => ComponentChildren;
  onDone?: () => void;
}

const errorColumns = (): Column<RosterError>[] => [
  rowColumn(),
  { title: t('column'), cell: ({ column }) => column },
  { title: t('problem'), cell: ({ message, hint }) => <Noted note={hint}>{message}</Noted> },
];

/** A refusal for wrong rows comes with the report. */
function orReport<Report>(answer: Promise<Report>): Promise<Report> {
  return answer.catch((thrown: unknown) => {
    const error = ApiError.from(thrown);
    if (error.answer.errors) return error.answer as Report;
    throw error;
  });
}

export function SheetOutcome<Report extends SheetReport>(
  props: Telling<Report> & { route: string; bytes: Blob },
) {
  const { route, bytes } = props;
  const preview = useLoad(() => orReport(api.ask<Report>(`${route}&dryRun=true`, bytes)), []);
  const [done, setDone] = useState<Report>();
  const run = useAction(
    async () => {
      setDone(await orReport(api.post<Report>(route, bytes)));
      props.onDone?.();
    },
    { showsError: true },
  );
  const report = done ?? preview.data;
  if (!report)
    return preview.error ? (
      <ErrorNotice error={preview.error} onRetry={preview.reload} />
    ) : (
      <Spinner />
    );
  const { valid, dryRun, ignoredColumns, ignoredSheets, errors, errorCount } = report;
  const summary = valid ? props.summaryOf(report) : undefined;
  const button = dryRun && summary && (
    <Button kind="primary" isBusy={run.isBusy} onClick={() => run.run()}>
      {t('run')}
    </Button>
  );
  return (
    <>
      <ErrorNotice error={run.error} />
      {!valid && (
        <Notice tone="danger" title={t('wrong', { count: errorCount })}>
          {t('wrongHint')}
        </Notice>
      )}
      {valid && button && <Notice title={summary} action={button} />}
      {valid && !button && <Notice tone="success" title={summary ?? t('nothingNew')} />}
      {ignoredColumns.length > 0 && (
        <Notice tone="warning">{t('ignored', { columns: formatList(ignoredColumns) })}</Notice>
      )}
      {ignoredSheets.length > 0 && (
        <Notice tone="warning">{t('ignoredSheets', { sheets: formatList(ignoredSheets) })}</Notice>
      )}
      {valid ? (
        props.detailsOf(report)
      ) : (
        <ReportRows columns={errorColumns()} rows={errors} total={errorCount} />
      )}
    </>
  );
}
