import { amountText } from '../../../domain/forms/numbers';
import { SheetImport } from '../../../domain/sheets/SheetImport';
import { ReportRows, rowColumn } from '../../../domain/sheets/SheetOutcome';
import { path } from '../../../lib/api/client';
import type { GrantReport, Ledger } from '../../../lib/api/types';
import type { PageProps } from '../../../lib/router/area';
import { Loaded, Noted, PageHeader, type Column } from '../../../ui';
import { useGet } from '../../../ui/hooks';
import { t } from './texts';

function summaryOf({ dryRun, count, total }: GrantReport) {
  return count > 0
    ? t(dryRun ? 'toImport' : 'imported', { count, total: amountText(total) })
    : undefined;
}

function entriesIn({ entries, count }: GrantReport) {
  const columns: Column<GrantReport['entries'][number]>[] = [
    rowColumn(),
    {
      title: t('account'),
      cell: ({ account, name, isUnknown }) => (
        <Noted note={isUnknown && t('unknownAccount')}>{name ?? account}</Noted>
      ),
    },
    { title: t('amount'), isRight: true, cell: ({ amount }) => amountText(amount) },
    { title: t('comment'), cell: ({ comment }) => comment },
  ];
  return <ReportRows columns={columns} rows={entries} total={count} />;
}

export default function GrantImportPage({ params: { id = '' } }: PageProps) {
  const ledger = useGet<Ledger>(path`/ledgers/${id}`);
  return (
    <Loaded from={ledger}>
      {({ name }) => (
        <>
          <PageHeader title={t('importInto', { name })} backTo={path`/admin/ledgers/${id}`} />
          <SheetImport<GrantReport>
            route={path`/ledgers/${id}/import`}
            hint={t('importHint')}
            template={{ name, headings: [t('account'), t('amount'), t('comment')] }}
            asks={['decimalMark']}
            summaryOf={summaryOf}
            detailsOf={entriesIn}
          />
        </>
      )}
    </Loaded>
  );
}
