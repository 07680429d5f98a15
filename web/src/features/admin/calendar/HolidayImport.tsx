import { useState } from 'preact/hooks';
import { api, withQuery } from '../../../lib/api/client';
import type { HolidayReport } from '../../../lib/api/types';
import { formatDay } from '../../../lib/i18n/days';
import { formatList } from '../../../lib/i18n/format';
import { Button, Card, Facts, Field, Loaded, Notice, Select, toast } from '../../../ui';
import { useAction, useLoad } from '../../../ui/hooks';
import { fieldLabel } from '../organisation/fieldLabels';
import { t as importText } from '../organisation/importTexts';
import { EncodingChoice, FileChoice, TemplateLink, type Sheet } from '../organisation/sheetFile';
import { t } from './texts';

interface PreviewProps {
  route: string;
  sheet: Sheet;
  onDone: () => void;
}

function Preview({ route, sheet, onDone }: PreviewProps) {
  const preview = useLoad(() => api.ask<HolidayReport>(`${route}&dryRun=true`, sheet.bytes), []);
  const run = useAction(async () => {
    const { days } = await api.post<HolidayReport>(route, sheet.bytes);
    toast(t('imported', { count: Object.keys(days).length }));
    onDone();
  });
  return (
    <Loaded from={preview}>
      {({ days, ignoredColumns }) => {
        const dates = Object.keys(days).sort();
        const listOf = (kind: string) =>
          formatList(dates.filter((date) => days[date] === kind).map(formatDay));
        if (dates.length === 0) return <Notice tone="warning">{t('nothing')}</Notice>;
        return (
          <>
            {ignoredColumns.length > 0 && (
              <Notice>{importText('ignored', { columns: formatList(ignoredColumns) })}</Notice>
            )}
            <Facts facts={['off', 'work'].map((kind) => [fieldLabel(kind), listOf(kind)])} />
            <div>
              <Button kind="primary" isBusy={run.isBusy} onClick={() => run.run()}>
                {importText('run')}
              </Button>
            </div>
          </>
        );
      }}
    </Loaded>
  );
}

export function HolidayImport({ onChange }: { onChange: () => void }) {
  const [choice, setChoice] = useState<{ sheet?: Sheet; count: number }>({ count: 0 });
  const choose = (sheet?: Sheet) => setChoice(({ count }) => ({ sheet, count: count + 1 }));
  const [encoding, setEncoding] = useState('UTF-8');
  const [dateOrder, setDateOrder] = useState('');
  const [year, setYear] = useState('');
  const orders = [
    { value: '', label: t('orderUnknown') },
    { value: 'dayFirst', label: t('dayFirst') },
    { value: 'monthFirst', label: t('monthFirst') },
  ];
  const years = ['', ...[-1, 0, 1].map((later) => String(new Date().getFullYear() + later))];
  const route = withQuery('/calendar/import', { encoding, dateOrder, year });
  function finish() {
    choose(undefined);
    onChange();
  }
  return (
    <Card title={t('import')} actions={<TemplateLink name={t('title')} header={t('template')} />}>
      <div class="stack">
        <p class="muted">{t('importHint')}</p>
        <div class="import-choices">
          <FileChoice name={choice.sheet?.name} onChoose={choose} />
          <EncodingChoice value={encoding} onValue={setEncoding} />
          <Field label={t('order')}>
            <Select options={orders} value={dateOrder} onValue={setDateOrder} />
          </Field>
          <Field label={t('importYear')}>
            <Select
              options={years.map((value) => ({ value, label: value }))}
              value={year}
              onValue={setYear}
            />
          </Field>
        </div>
        {choice.sheet && (
          <Preview
            key={`${route} ${choice.count}`}
            route={route}
            sheet={choice.sheet}
            onDone={finish}
          />
        )}
      </div>
    </Card>
  );
}
