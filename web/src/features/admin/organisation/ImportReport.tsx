import type { ComponentChildren } from 'preact';
import { formatList } from '../../../lib/i18n/format';
import { Card, Noted, Notice, Table, type Column } from '../../../ui';
import { actionLabel } from './actionLabels';
import { ChangeDetails } from './ChangeDetails';
import { t } from './importTexts';
import type { ImportReport as Report, RosterChange, RosterError } from '../../../lib/api/types';

const errorColumns = (): Column<RosterError>[] => [
  { title: t('row'), cell: ({ row }) => row },
  { title: t('column'), cell: ({ column }) => column },
  {
    title: t('problem'),
    cell: ({ message, hint }) => <Noted note={hint}>{message}</Noted>,
  },
];

const changeColumns = (): Column<RosterChange>[] => [
  { title: t('row'), cell: ({ row }) => row },
  {
    title: t('change'),
    cell: ({ action, id }) => <Noted note={id}>{actionLabel(action)}</Noted>,
  },
  { title: t('details'), cell: ({ details }) => <ChangeDetails details={details} /> },
];

function Rows<Row>(props: { columns: Column<Row>[]; rows: Row[]; total: number }) {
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

interface Props {
  report: Report;
  /** Shown where there is something to import. */
  button: ComponentChildren;
}

function Summary({ report, button }: Props) {
  const { created, changed, unchanged } = report;
  if (!report.valid) {
    return (
      <Notice tone="danger" title={t('wrong', { count: report.errorCount })}>
        {t('wrongHint')}
      </Notice>
    );
  }
  if (!report.dryRun) return <Notice tone="success" title={t('done', { created, changed })} />;
  if (created + changed === 0) return <Notice tone="success" title={t('nothingNew')} />;
  return <Notice title={t('preview', { created, changed, unchanged })} action={button} />;
}

export function ImportReport({ report, button }: Props) {
  const ignored = report.ignoredColumns;
  return (
    <>
      <Summary report={report} button={button} />
      {ignored.length > 0 && (
        <Notice tone="warning">{t('ignored', { columns: formatList(ignored) })}</Notice>
      )}
      <Rows columns={errorColumns()} rows={report.errors} total={report.errorCount} />
      <Rows
        columns={changeColumns()}
        rows={[...report.changes].sort((a, b) => a.row - b.row)}
        total={report.created + report.changed}
      />
    </>
  );
}
