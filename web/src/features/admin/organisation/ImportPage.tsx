import { useState } from 'preact/hooks';
import { forgetGroupNames } from '../../../domain/people/GroupNames';
import { SheetImport } from '../../../domain/sheets/SheetImport';
import { ReportRows, rowColumn, summaryOfCounts } from '../../../domain/sheets/SheetOutcome';
import { t as sheetText } from '../../../domain/sheets/texts';
import type { ImportReport, RosterChange } from '../../../lib/api/types';
import { useQueryValue } from '../../../lib/router/router';
import { Checkbox, Noted, PageHeader, Tabs, type Column } from '../../../ui';
import { actionLabel } from './actionLabels';
import { ChangeDetails } from './ChangeDetails';
import { t } from './importTexts';

type Kind = 'users' | 'departments';

function changesIn({ changes, created, changed, dryRun }: ImportReport) {
  const columns: Column<RosterChange>[] = [
    rowColumn(),
    {
      title: sheetText('change'),
      cell: ({ action, id }) => <Noted note={id}>{actionLabel(action, dryRun)}</Noted>,
    },
    {
      title: sheetText('details'),
      cell: ({ details }) => <ChangeDetails details={details} among={changes} />,
    },
  ];
  const rows = [...changes].sort((a, b) => a.row - b.row);
  return <ReportRows columns={columns} rows={rows} total={created + changed} />;
}

function Importer({ kind }: { kind: Kind }) {
  const [createsDepartments, setCreatesDepartments] = useState(false);
  return (
    <SheetImport<ImportReport>
      route={`/${kind}/import`}
      query={{ createDepartments: createsDepartments || undefined }}
      hint={t(`${kind}Hint`)}
      template={{ name: t(kind), headings: t(`${kind}Template`).split(',') }}
      summaryOf={summaryOfCounts}
      detailsOf={changesIn}
      onDone={forgetGroupNames}
    >
      {kind === 'users' && (
        <Checkbox value={createsDepartments} onValue={setCreatesDepartments}>
          {t('createDepartments')}
        </Checkbox>
      )}
    </SheetImport>
  );
}

export default function ImportPage() {
  const [tab, setTab] = useQueryValue('kind', 'users');
  const kind: Kind = tab === 'departments' ? tab : 'users';
  const tabs = (['users', 'departments'] as const).map((value) => ({ value, label: t(value) }));
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')} />
      <Tabs tabs={tabs} value={kind} onValue={setTab} />
      <Importer key={kind} kind={kind} />
    </>
  );
}
