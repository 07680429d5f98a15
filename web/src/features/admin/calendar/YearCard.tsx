import { ChevronLeft, ChevronRight } from 'lucide-preact';
import { api } from '../../../lib/api/client';
import { language } from '../../../lib/i18n/language';
import { useQueryValue } from '../../../lib/router/router';
import { Card, IconButton, toastError } from '../../../ui';
import { dayAt } from '../../../lib/i18n/days';
import { t } from './texts';
import { weekdayName, WEEKDAYS, type CalendarProps } from './week';

const weekdayOf = (date: Date) => date.getDay() || 7;

function Day({ date, calendar, onChange }: CalendarProps & { date: Date }) {
  const day = dayAt(date.getTime());
  const kind = calendar.days[day];
  const isWeekday = calendar.weekdays.includes(weekdayOf(date));
  const opposite = isWeekday ? 'off' : 'work';
  const toggle = () =>
    api
      .patch('/calendar', { days: { [day]: kind ? 'usual' : opposite } })
      .then(onChange, toastError);
  const mark = kind && t(`${kind}Mark`);
  return (
    <button
      type="button"
      class={`calendar-day is-${kind ?? (isWeekday ? 'usual' : 'rest')}`}
      style={{ gridColumn: weekdayOf(date) }}
      aria-pressed={kind !== undefined}
      onClick={() => void toggle()}
    >
      <span class="visually-hidden">
        {date.toLocaleDateString(language.value, { month: 'long' })}
      </span>{' '}
      {date.getDate()} <small>{mark}</small>
    </button>
  );
}

function Month({ year, month, ...props }: CalendarProps & { year: number; month: number }) {
  const last = new Date(year, month + 1, 0);
  return (
    <div class="calendar-month">
      <h3>{last.toLocaleDateString(language.value, { month: 'long' })}</h3>
      {WEEKDAYS.map((number) => (
        <small key={`weekday ${number}`} class="muted" aria-hidden>
          {weekdayName(number, 'narrow')}
        </small>
      ))}
      {Array.from({ length: last.getDate() }, (_, index) => (
        <Day key={index} date={new Date(year, month, index + 1)} {...props} />
      ))}
    </div>
  );
}

export function YearCard(props: CalendarProps) {
  const [chosen, choose] = useQueryValue('year');
  const year = /^[12]\d{3}$/.test(chosen) ? Number(chosen) : new Date().getFullYear();
  const turns = (
    <>
      <IconButton icon={ChevronLeft} label={t('earlier')} onClick={() => choose(`${year - 1}`)} />
      <IconButton icon={ChevronRight} label={t('later')} onClick={() => choose(`${year + 1}`)} />
    </>
  );
  return (
    <Card title={t('year', { year })} actions={turns}>
      <div class="stack">
        <p class="muted">{t('yearHint')}</p>
        <div class="calendar-year">
          {Array.from({ length: 12 }, (_, month) => (
            <Month key={month} year={year} month={month} {...props} />
          ))}
        </div>
      </div>
    </Card>
  );
}
