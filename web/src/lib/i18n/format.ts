import { language } from './language';

const SECOND_MS = 1000;
const MINUTE_MS = 60 * SECOND_MS;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

const UNITS = [
  ['day', DAY_MS],
  ['hour', HOUR_MS],
  ['minute', MINUTE_MS],
] as const;

const unitFor = (durationMs: number) =>
  UNITS.find(([, lengthMs]) => Math.abs(durationMs) >= lengthMs) ??
  (['second', SECOND_MS] as const);

/** In the reader's time zone. */
export function formatTime(time: string): string {
  const style = { dateStyle: 'medium', timeStyle: 'short' } as const;
  return new Date(time).toLocaleString(language.value, style);
}

/** "3 hr ago", or the date when it is over a week away. */
export function formatRelativeTime(time: string): string {
  const distanceMs = Date.parse(time) - Date.now();
  if (Math.abs(distanceMs) > 7 * DAY_MS)
    return new Date(time).toLocaleDateString(language.value, { dateStyle: 'medium' });
  if (Math.abs(distanceMs) < MINUTE_MS) return language.value === 'en' ? 'just now' : '刚刚';
  const [unit, lengthMs] = unitFor(distanceMs);
  // American English would write "3 min. ago".
  const locale = language.value === 'en' ? 'en-GB' : language.value;
  const format = new Intl.RelativeTimeFormat(locale, { style: 'short' });
  return format.format(Math.round(distanceMs / lengthMs), unit);
}

export function formatDuration(durationMs: number): string {
  const [unit, lengthMs] = unitFor(durationMs);
  const unitDisplay = language.value === 'en' ? 'long' : 'short';
  const style = { style: 'unit', unit, unitDisplay, maximumFractionDigits: 1 } as const;
  return (durationMs / lengthMs).toLocaleString(language.value, style);
}

/** "A, B and C". */
export function formatList(items: readonly string[]): string {
  return language.value === 'en' ? new Intl.ListFormat('en-GB').format(items) : items.join('、');
}

export function formatSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  if (bytes < 1024 * 1024) return `${Math.round(bytes / 1024)} KB`;
  return `${(bytes / 1024 / 1024).toFixed(1)} MB`;
}

/** A step's name in the model may have expressions, which only each of its tasks fills in. */
export const withoutExpressions = (name: string) =>
  name.replace(/[$#]\{(?:[^{}]|\{[^{}]*\})*\}/g, '…');
