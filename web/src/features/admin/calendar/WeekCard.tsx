import { Plus, X } from 'lucide-preact';
import { useId, useState } from 'preact/hooks';
import { api } from '../../../lib/api/client';
import type { Calendar } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import {
  Button,
  Card,
  Checkbox,
  ErrorNotice,
  Field,
  IconButton,
  TextInput,
  toast,
  toggled,
} from '../../../ui';
import { useAction } from '../../../ui/hooks';
import { t } from './texts';
import { weekdayName, WEEKDAYS, type CalendarProps } from './week';

type Week = Pick<Calendar, 'timeZone' | 'weekdays' | 'hours'>;

const PERIODS_MAX = 8;

function Hours({ value, onValue }: { value: string[][]; onValue: (hours: string[][]) => void }) {
  const change = (index: number, period: string[]) =>
    onValue(value.map((each, at) => (at === index ? period : each)));
  return (
    <Field label={t('hours')} isGroup>
      {value.map(([from = '', until = ''], index) => (
        <div key={index} class="calendar-period">
          <TextInput
            aria-label={t('from', { number: index + 1 })}
            placeholder="09:00"
            value={from}
            onValue={(time) => change(index, [time, until])}
          />
          –
          <TextInput
            aria-label={t('until', { number: index + 1 })}
            placeholder="12:00"
            value={until}
            onValue={(time) => change(index, [from, time])}
          />
          <IconButton
            icon={X}
            label={t('removePeriod', { number: index + 1 })}
            disabled={value.length === 1}
            onClick={() => onValue(value.filter((_, at) => at !== index))}
          />
        </div>
      ))}
      {value.length < PERIODS_MAX && (
        <div>
          <Button kind="quiet" isSmall icon={Plus} onClick={() => onValue([...value, ['', '']])}>
            {t('addPeriod')}
          </Button>
        </div>
      )}
    </Field>
  );
}

export function WeekCard({ calendar, onChange }: CalendarProps) {
  // Only what was edited is sent, so another admin's change to the rest stays.
  const [edits, setEdits] = useState<Partial<Week>>({});
  const edit = (more: Partial<Week>) => setEdits({ ...edits, ...more });
  const { timeZone, weekdays, hours } = { ...calendar, ...edits };
  const zonesId = useId();
  const save = useAction(
    async () => {
      const typed = edits.hours?.map((period) =>
        period.map((time) => time.normalize('NFKC').trim() || '?'),
      );
      await api.patch('/calendar', { ...edits, hours: typed });
      setEdits({});
      toast(common('saved'));
      onChange();
    },
    { showsError: true },
  );
  return (
    <Card title={t('week')}>
      <div class="stack">
        <Field label={t('timeZone')} hint={t('timeZoneHint', { zone: calendar.serverTimeZone })}>
          <TextInput
            list={zonesId}
            value={timeZone ?? ''}
            onValue={(zone) => edit({ timeZone: zone.trim() })}
          />
        </Field>
        <datalist id={zonesId}>
          {Intl.supportedValuesOf('timeZone').map((zone) => (
            <option key={zone} value={zone} />
          ))}
        </datalist>
        <Field label={t('weekdays')} isGroup>
          <div class="calendar-weekdays">
            {WEEKDAYS.map((number) => (
              <Checkbox
                key={number}
                value={weekdays.includes(number)}
                disabled={weekdays.length === 1 && weekdays.includes(number)}
                onValue={(isOn) => edit({ weekdays: toggled(weekdays, number, isOn) })}
              >
                {weekdayName(number, 'short')}
              </Checkbox>
            ))}
          </div>
        </Field>
        <Hours value={hours} onValue={(value) => edit({ hours: value })} />
        <ErrorNotice error={save.error} />
        <div>
          <Button kind="primary" isBusy={save.isBusy} onClick={() => save.run()}>
            {common('save')}
          </Button>
        </div>
      </div>
    </Card>
  );
}
