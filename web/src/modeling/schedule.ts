/** Durations and repeats as a person enters them, and as ISO 8601 or cron in the model. Each
 * reader gives undefined for a text that its controls cannot show. */

export const AMOUNT_MAX = 99_999;

export const UNITS = ['seconds', 'minutes', 'hours', 'days'] as const;
export type Unit = (typeof UNITS)[number];

export interface Duration {
  amount: number;
  unit: Unit;
}

const PATTERNS: Record<Unit, string> = {
  seconds: 'PT#S',
  minutes: 'PT#M',
  hours: 'PT#H',
  days: 'P#D',
};

export const durationText = ({ amount, unit }: Duration) =>
  PATTERNS[unit].replace('#', String(amount));

export function durationFrom(text: string): Duration | undefined {
  const amount = Number(/\d+/.exec(text)?.[0]);
  const unit = UNITS.find((each) => PATTERNS[each] === text.trim().replace(/\d+/, '#'));
  return unit && { amount, unit };
}

export const isLocalTime = (text: string) => /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d)?$/.test(text);

export interface Interval {
  every: Duration;
  /** Absent: with no end. */
  times?: number;
}

export const intervalText = ({ every, times }: Interval) =>
  `R${times ?? ''}/${durationText(every)}`;

export function intervalFrom(text: string): Interval | undefined {
  const [, times, rest = ''] = /^R(\d*)\/(.*)$/.exec(text.trim()) ?? [];
  const every = durationFrom(rest);
  return every && { every, times: times ? Number(times) : undefined };
}

/** The last three of cron's six parts. */
export const DAYS = {
  daily: '* * ?',
  weekdays: '? * MON-FRI',
  mondays: '? * MON',
  fridays: '? * FRI',
  monthStart: '1 * ?',
  monthEnd: 'L * ?',
};

export interface Calendar {
  days: keyof typeof DAYS;
  /** 09:30 */
  time: string;
}

export function calendarText({ days, time }: Calendar): string {
  const [hour = 0, minute = 0] = time.split(':').map(Number);
  return `0 ${minute} ${hour} ${DAYS[days]}`;
}

export function calendarFrom(text: string): Calendar | undefined {
  const [, minute = '', hour = '', rest] = /^0 (\d\d?) (\d\d?) (.*)$/.exec(text.trim()) ?? [];
  const days = (Object.keys(DAYS) as Calendar['days'][]).find((each) => DAYS[each] === rest);
  return days && { days, time: `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}` };
}
