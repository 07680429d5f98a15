import { useState } from 'preact/hooks';
import { SheetImport } from '../../../domain/sheets/SheetImport';
import type { HolidayReport } from '../../../lib/api/types';
import { formatDay } from '../../../lib/i18n/days';
import { formatList } from '../../../lib/i18n/format';
import { Card, Facts, Field, Select } from '../../../ui';
import { fieldLabel } from '../organisation/fieldLabels';
import { t } from './texts';

function summaryOf({ days, dryRun }: HolidayReport) {
  const count = Object.keys(days).length;
  return count > 0 ? t(dryRun ? 'toImport' : 'imported', { count }) : undefined;
}

function daysIn({ days, dryRun }: HolidayReport) {
  const dates = Object.keys(days).sort();
  const listOf = (kind: string) =>
    formatList(dates.filter((date) => days[date] === kind).map(formatDay));
  return (
    dryRun &&
    dates.length > 0 && (
      <Card>
        <Facts facts={['off', 'work'].map((kind) => [fieldLabel(kind), listOf(kind)])} />
      </Card>
    )
  );
}

export function HolidayImport({ onChange }: { onChange: () => void }) {
  const [year, setYear] = useState('');
  const years = ['', ...[-1, 0, 1].map((later) => String(new Date().getFullYear() + later))];
  return (
    <SheetImport<HolidayReport>
      route="/calendar/import"
      query={{ year }}
      title={t('import')}
      hint={t('importHint')}
      template={{ name: t('title'), headings: t('template').split(',') }}
      asks={['dateOrder']}
      summaryOf={summaryOf}
      detailsOf={daysIn}
      onDone={onChange}
    >
      <Field label={t('importYear')}>
        <Select
          options={years.map((value) => ({ value, label: value }))}
          value={year}
          onValue={setYear}
        />
      </Field>
    </SheetImport>
  );
}
