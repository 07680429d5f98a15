/** People choose whole days, as "2027-02-01", in their own time zone. The API takes instants. */
import { language } from './language';

function midnight(day: string, daysLater: number): string | null {
  const instant = new Date(`${day}T00:00`);
  instant.setDate(instant.getDate() + daysLater);
  return Number.isNaN(instant.getTime()) ? null : instant.toISOString();
}

export const startOf = (day: string) => midnight(day, 0);

/** The first instant that is no longer that day. */
export const endOf = (day: string) => midnight(day, 1);

export function dayAt(instantMs: number): string {
  const offsetMs = new Date(instantMs).getTimezoneOffset() * 60_000;
  return new Date(instantMs - offsetMs).toISOString().slice(0, 10);
}

export const today = () => dayAt(Date.now());

export const dayStartingAt = (time?: string | null) => (time ? dayAt(Date.parse(time)) : '');

export const dayEndingAt = (time?: string | null) => (time ? dayAt(Date.parse(time) - 1) : '');

export function formatDay(day: string): string {
  return new Date(`${day}T00:00`).toLocaleDateString(language.value, { dateStyle: 'medium' });
}

/** The day that somebody has typed or pasted, year first, or nothing. "01/02/2027" is unclear. */
export function dayOfText(typed: string): string {
  const plain = typed.normalize('NFKC').replace(/\s/g, '');
  const [, year = '', month = '', date = ''] =
    /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/.exec(plain) ??
    /^(\d{4})(\d\d)(\d\d)$/.exec(plain) ??
    [];
  const day = `${year}-${month.padStart(2, '0')}-${date.padStart(2, '0')}`;
  return year && !Number.isNaN(Date.parse(day)) && addDays(day, 0) === day ? day : '';
}

export const addDays = (day: string, days: number) =>
  new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);

/** The first day of that month. */
export function addMonths(day: string, months: number): string {
  const first = new Date(`${day.slice(0, 8)}01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  return first.toISOString().slice(0, 10);
}

/** The reader's, in which the pages show all times. */
export const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;
