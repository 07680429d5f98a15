import { Download, FileUp } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api, withQuery } from '../../../lib/api/client';
import type { ImportReport as Report } from '../../../lib/api/types';
import { useAction, useLoad } from '../../../ui/hooks';
import { forgetGroupNames } from '../../../domain/people/GroupNames';
import { useQueryValue } from '../../../lib/router/router';
import {
  Button,
  Card,
  Checkbox,
  ErrorNotice,
  Field,
  FileButton,
  PageHeader,
  Select,
  Spinner,
  Tabs,
} from '../../../ui';
import { ImportReport } from './ImportReport';
import { t } from './importTexts';
import './organisation.css';

type Kind = 'users' | 'departments';

/** The bytes as they were when the file was chosen, so that what was previewed is what is imported. */
interface Sheet {
  name: string;
  bytes: Blob;
}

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

function FileChoice({ name, onChoose }: { name?: string; onChoose: (sheet: Sheet) => void }) {
  const read = useAction(async ([file]: File[]) => {
    if (file) onChoose({ name: file.name, bytes: new Blob([await file.arrayBuffer()]) });
  });
  return (
    <Field label={t('file')} isGroup>
      <div class="row">
        <FileButton
          kind={name ? 'plain' : 'primary'}
          icon={FileUp}
          accept=".csv,.tsv,.txt"
          onFiles={read.run}
        >
          {t('choose')}
        </FileButton>
        <span class="ellipsis">{name}</span>
      </div>
    </Field>
  );
}

/** The byte order mark tells Excel that the file is UTF-8. */
function TemplateLink({ kind }: { kind: Kind }) {
  const text = `\uFEFF${t(`${kind}Template`)}\r\n`;
  return (
    <a
      class="button button-plain"
      download={`${t(kind)}.csv`}
      href={`data:text/csv;charset=utf-8,${encodeURIComponent(text)}`}
    >
      <Download />
      {t('template')}
    </a>
  );
}

function Importer({ kind }: { kind: Kind }) {
  const [choice, setChoice] = useState<{ sheet?: Sheet; count: number }>({ count: 0 });
  const [encoding, setEncoding] = useState('UTF-8');
  const [createsDepartments, setCreatesDepartments] = useState(false);
  const encodings = [
    { value: 'UTF-8', label: t('utf8') },
    { value: 'GB18030', label: t('chinese') },
    { value: 'windows-1252', label: t('western') },
    { value: 'UTF-16', label: t('unicode') },
  ];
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
            <Field label={t('encoding')}>
              <Select options={encodings} value={encoding} onValue={setEncoding} />
            </Field>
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
        <TemplateLink kind={kind} />
      </PageHeader>
      <Tabs tabs={tabs} value={kind} onValue={setTab} />
      <Importer key={kind} kind={kind} />
    </>
  );
}
