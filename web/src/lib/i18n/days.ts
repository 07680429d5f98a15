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

function dayAt(instantMs: number): string {
  const offsetMs = new Date(instantMs).getTimezoneOffset() * 60_000;
  return new Date(instantMs - offsetMs).toISOString().slice(0, 10);
}

export const today = () => dayAt(Date.now());

export const dayStartingAt = (time?: string | null) => (time ? dayAt(Date.parse(time)) : '');

export const dayEndingAt = (time?: string | null) => (time ? dayAt(Date.parse(time) - 1) : '');

export function formatDay(day: string): string {
  return new Date(`${day}T00:00`).toLocaleDateString(language.value, { dateStyle: 'medium' });
}
