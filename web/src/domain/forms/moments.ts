/** Between stored dates and times, and the text of the browser's own inputs, which is local time. */

const two = (number: number) => String(number).padStart(2, '0');
const dayOf = (date: Date) =>
  `${String(date.getFullYear()).padStart(4, '0')}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;
const onToday = (time: string) => `${dayOf(new Date())}T${time}`;

/** Empty for what is no date or time. A date is the day that it names, in whichever zone. */
export function momentToInput(stored: string, subtype: string): string {
  if (subtype === 'date') return /^\d{4}-\d\d-\d\d/.exec(stored)?.[0] ?? '';
  const text = subtype === 'time' ? onToday(stored) : stored.replace(/^[\d-]{10}$/, '$&T00:00');
  const date = new Date(/^\d{4}-\d\d-\d\d[T ]\d/.test(text) ? text.replace(/\[.*\]$/, '') : NaN);
  if (Number.isNaN(date.getTime())) return '';
  const time = `${two(date.getHours())}:${two(date.getMinutes())}`;
  return subtype === 'time' ? time : `${dayOf(date)}T${time}`;
}

/** `format` is form-js's `timeSerializingFormat`. */
export function momentToStore(entered: string, subtype: string, format?: string): string | null {
  if (!entered || subtype === 'date') return entered || null;
  const date = new Date(subtype === 'time' ? onToday(entered) : entered);
  if (format === 'utc_normalized')
    return `${date.toISOString().slice(subtype === 'time' ? 11 : 0, 16)}Z`;
  if (format !== 'utc_offset') return entered;
  const east = Math.round(-date.getTimezoneOffset());
  const minutes = Math.abs(east);
  return `${entered}${east < 0 ? '-' : '+'}${two(Math.floor(minutes / 60))}:${two(minutes % 60)}`;
}
