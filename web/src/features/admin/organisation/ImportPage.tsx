import { useState } from 'preact/hooks';
import { api, withQuery } from '../../../lib/api/client';
import type { ImportReport as Report } from '../../../lib/api/types';
import { useAction, useLoad } from '../../../ui/hooks';
import { forgetGroupNames } from '../../../domain/people/GroupNames';
import { useQueryValue } from '../../../lib/router/router';
import { Button, Card, Checkbox, ErrorNotice, PageHeader, Spinner, Tabs } from '../../../ui';
import { ImportReport } from './ImportReport';
import { t } from './importTexts';
import { EncodingChoice, FileChoice, TemplateLink, type Sheet } from './sheetFile';

type Kind = 'users' | 'departments';

function Outcome({ route, sheet }: { route: string; sheet: Sheet }) {
  const preview = useLoad(() => api.ask<Report>(`${route}&dryRun=true`, sheet.bytes), []);
  const [done, setDone] = useState<Report>();
  const run = useAction(
    async () => {
      setDone(await api.post<Report>(route, sheet.bytes));
      forgetGroupNames();
    },
    { showsError: true },
  );
  const report = done ?? preview.data;
  const button = (
    <Button kind="primary" isBusy={run.isBusy} onClick={() => run.run()}>
      {t('run')}
    </Button>
  );
  return (
    <>
      <ErrorNotice error={preview.error} onRetry={preview.reload} />
      <ErrorNotice error={run.error} />
      {report ? <ImportReport report={report} button={button} /> : !preview.error && <Spinner />}
    </>
  );
}

function Importer({ kind }: { kind: Kind }) {
  const [choice, setChoice] = useState<{ sheet?: Sheet; count: number }>({ count: 0 });
  const [encoding, setEncoding] = useState('UTF-8');
  const [createsDepartments, setCreatesDepartments] = useState(false);
  const route = withQuery(`/${kind}/import`, {
    encoding,
    createDepartments: createsDepartments || undefined,
  });
  return (
    <>
      <Card>
        <div class="stack">
          <p class="muted">{t(`${kind}Hint`)}</p>
          <div class="import-choices">
            <FileChoice
              name={choice.sheet?.name}
              onChoose={(sheet) => setChoice(({ count }) => ({ sheet, count: count + 1 }))}
            />
            <EncodingChoice value={encoding} onValue={setEncoding} />
          </div>
          {kind === 'users' && (
            <Checkbox value={createsDepartments} onValue={setCreatesDepartments}>
              {t('createDepartments')}
            </Checkbox>
          )}
        </div>
      </Card>
      {choice.sheet && (
        <Outcome key={`${route} ${choice.count}`} route={route} sheet={choice.sheet} />
      )}
    </>
  );
}

export default function ImportPage() {
  const [tab, setTab] = useQueryValue('kind', 'users');
  const kind: Kind = tab === 'departments' ? tab : 'users';
  const tabs = (['users', 'departments'] as const).map((value) => ({ value, label: t(value) }));
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')}>
        <TemplateLink name={t(kind)} header={t(`${kind}Template`)} />
      </PageHeader>
      <Tabs tabs={tabs} value={kind} onValue={setTab} />
      <Importer key={kind} kind={kind} />
    </>
  );
}
