import { columnTitle } from '../../../domain/lists/lists';
import { SheetImport } from '../../../domain/sheets/SheetImport';
import { ReportRows, rowColumn, summaryOfCounts } from '../../../domain/sheets/SheetOutcome';
import { path } from '../../../lib/api/client';
import type { DataList, ListImportReport } from '../../../lib/api/types';
import type { PageProps } from '../../../lib/router/area';
import { Loaded, Noted, PageHeader, type Column } from '../../../ui';
import { useGet } from '../../../ui/hooks';
import { Cell } from './Cell';
import './lists.css';
import { t } from './texts';

type Change = ListImportReport['changes'][number];

function Changes({ list, report }: { list: DataList; report: ListImportReport }) {
  const { changes, created, changed } = report;
  const columns: Column<Change>[] = [
    rowColumn(),
    {
      title: t('key'),
      cell: ({ key, isNew }) => <Noted note={t(isNew ? 'added' : 'changed')}>{key}</Noted>,
    },
    ...list.columns.map((column) => ({
      title: columnTitle(column),
      cell({ values }: Change) {
        const change = values[columnTitle(column)];
        return (
          change && (
            <span class="list-change">
              {change.from != null && (
                <del class="muted">
                  <Cell column={column} value={change.from} />
                </del>
              )}
              <Cell column={column} value={change.to} />
            </span>
          )
        );
      },
    })),
  ];
  return <ReportRows columns={columns} rows={changes} total={created + changed} />;
}

function Importer({ list }: { list: DataList }) {
  const has = (type: string) => list.columns.some((column) => column.type === type);
  const isKeyTaken = list.columns.some(({ id, name }) =>
    [id, name].some((word) => word?.toLowerCase() === t('key').toLowerCase()),
  );
  const headings = [t(isKeyTaken ? 'rowKey' : 'key'), ...list.columns.map(columnTitle)];
  return (
    <>
      <PageHeader title={t('importInto', { name: list.name })} backTo={path`/lists/${list.id}`} />
      <SheetImport<ListImportReport>
        route={path`/lists/${list.id}/import`}
        hint={t('importHint')}
        template={{ name: list.name, headings }}
        asks={[
          ...(has('date') ? (['dateOrder'] as const) : []),
          ...(has('number') ? (['decimalMark'] as const) : []),
        ]}
        summaryOf={summaryOfCounts}
        detailsOf={(report) => <Changes list={list} report={report} />}
      />
    </>
  );
}

export default function ListImportPage({ params: { id = '' } }: PageProps) {
  const list = useGet<DataList>(path`/lists/${id}`);
  return <Loaded from={list}>{(data) => <Importer list={data} />}</Loaded>;
}
