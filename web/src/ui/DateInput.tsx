/** The browser's own date input speaks the browser's language, which may not be the reader's. */
import {
  CalendarDays,
  ChevronLeft,
  ChevronRight,
  ChevronsLeft,
  ChevronsRight,
} from 'lucide-preact';
import type { ComponentProps } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { addDays, addMonths, dayOfText, formatDay, today } from '../lib/i18n/days';
import { language } from '../lib/i18n/language';
import { defineTexts } from '../lib/i18n/texts';
import { Button, IconButton } from './Button';
import { placeBeside } from './popup';

const t = defineTexts({
  calendar: ['Calendar', '日历'],
  format: ['yyyy-mm-dd', '年-月-日'],
  notADay: ['Enter a date, such as 2027-01-31.', '请输入日期，例如 2027-01-31。'],
  outside: ['This date cannot be chosen.', '不能选择该日期。'],
  today: ['Today', '今天'],
  clear: ['Clear', '清除'],
  yearBefore: ['Previous year', '上一年'],
  monthBefore: ['Previous month', '上个月'],
  monthAfter: ['Next month', '下个月'],
  yearAfter: ['Next year', '下一年'],
});

const DAYS_BY_KEY: Record<string, number | undefined> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -7,
  ArrowDown: 7,
};

const worded = (day: string, style: Intl.DateTimeFormatOptions) =>
  new Date(`${day}T00:00`).toLocaleDateString(language.value, style);

/** Six whole weeks, from a Monday. */
function daysAround(day: string): string[] {
  const first = `${day.slice(0, 8)}01`;
  const sinceMonday = (new Date(first).getUTCDay() + 6) % 7;
  return Array.from({ length: 42 }, (_, index) => addDays(first, index - sinceMonday));
}

interface MonthProps {
  value: string;
  opensAt: string;
  allows: (day: string) => boolean;
  onChoose: (day: string) => void;
}

function Month({ value, opensAt, allows, onChoose }: MonthProps) {
  const [active, setActive] = useState(opensAt);
  const grid = useRef<HTMLDivElement>(null);
  const followsKeys = useRef(true);
  useLayoutEffect(() => {
    if (followsKeys.current)
      grid.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }, [active]);
  function move(event: KeyboardEvent) {
    const step = DAYS_BY_KEY[event.key];
    if (!step) return;
    event.preventDefault();
    followsKeys.current = true;
    setActive(addDays(active, step));
  }
  const turn = (months: number) => () => {
    followsKeys.current = false;
    setActive(addMonths(active, months));
  };
  const days = daysAround(active);
  return (
    <>
      <div class="row">
        <IconButton isSmall icon={ChevronsLeft} label={t('yearBefore')} onClick={turn(-12)} />
        <IconButton isSmall icon={ChevronLeft} label={t('monthBefore')} onClick={turn(-1)} />
        <strong class="grow" aria-live="polite">
          {worded(active, { year: 'numeric', month: 'long' })}
        </strong>
        <IconButton isSmall icon={ChevronRight} label={t('monthAfter')} onClick={turn(1)} />
        <IconButton isSmall icon={ChevronsRight} label={t('yearAfter')} onClick={turn(12)} />
      </div>
      <div ref={grid} class="month" onKeyDown={move}>
        {days.slice(0, 7).map((day) => (
          <small key={`name ${day}`} class="muted">
            {worded(day, { weekday: language.value === 'en' ? 'short' : 'narrow' })}
          </small>
        ))}
        {days.map((day) => (
          <button
            key={day}
            type="button"
            class={day.slice(0, 7) === active.slice(0, 7) ? undefined : 'muted'}
            tabIndex={day === active ? 0 : -1}
            aria-label={formatDay(day)}
            aria-pressed={day === value}
            aria-current={day === today() ? 'date' : undefined}
            aria-disabled={!allows(day)}
            onClick={() => allows(day) && onChoose(day)}
          >
            {Number(day.slice(8))}
          </button>
        ))}
      </div>
      <div class="month-ends">
        <Button kind="quiet" isSmall onClick={() => onChoose('')}>
          {t('clear')}
        </Button>
        <Button kind="quiet" isSmall disabled={!allows(today())} onClick={() => onChoose(today())}>
          {t('today')}
        </Button>
      </div>
    </>
  );
}

type DateInputProps = Omit<ComponentProps<'input'>, 'value' | 'min' | 'max'> & {
  /** As "2027-01-31", or empty. */
  value: string;
  /** `day` is empty while `typed` is no date. */
  onValue: (day: string, typed: string) => void;
  min?: string;
  max?: string;
};

export function DateInput({ value, onValue, min = '', max = '', ...rest }: DateInputProps) {
  const [typed, setTyped] = useState<string>();
  const [isOpen, setOpen] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const popup = useRef<HTMLDivElement>(null);
  const text = typed !== undefined && dayOfText(typed) === value ? typed : value;
  const day = dayOfText(text);
  const allows = (each: string) => each >= min && each <= (max || '9999-12-30');

  useLayoutEffect(() => {
    const problem = day ? !allows(day) && t('outside') : text.trim() && t('notADay');
    input.current?.setCustomValidity(problem || '');
    return popup.current && box.current ? placeBeside(popup.current, box.current) : undefined;
  });

  function enter(entered: string) {
    setTyped(entered);
    onValue(dayOfText(entered), entered.trim());
  }
  function close() {
    box.current?.querySelector('button')?.focus();
    setOpen(false);
  }
  function choose(chosen: string) {
    enter(chosen);
    close();
  }
  function closeByKey(event: KeyboardEvent) {
    if (event.key !== 'Escape' || !isOpen) return;
    event.preventDefault();
    close();
  }
  // A day that the keys have moved away from is no longer on the page.
  const closeIfLeft = () =>
    setTimeout(() => {
      if (!box.current?.contains(document.activeElement)) setOpen(false);
    });

  return (
    <div ref={box} class="input date-input" onKeyDown={closeByKey} onFocusOut={closeIfLeft}>
      <input
        ref={input}
        autocomplete="off"
        placeholder={t('format')}
        {...rest}
        value={text}
        onInput={(event) => enter(event.currentTarget.value)}
        onBlur={() => day && setTyped(undefined)}
      />
      <button
        type="button"
        title={t('calendar')}
        aria-expanded={isOpen}
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => (isOpen ? close() : setOpen(true))}
      >
        <CalendarDays />
      </button>
      {isOpen && (
        <div
          ref={popup}
          class="popup month-popup"
          role="group"
          aria-label={t('calendar')}
          tabIndex={-1}
          onClick={(event) => event.preventDefault()}
        >
          <Month
            value={day}
            opensAt={day || (min > today() ? min : today())}
            allows={allows}
            onChoose={choose}
          />
        </div>
      )}
    </div>
  );
}
