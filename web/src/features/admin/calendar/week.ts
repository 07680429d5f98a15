import type { Calendar } from '../../../lib/api/types';
import { language } from '../../../lib/i18n/language';

export interface CalendarProps {
  calendar: Calendar;
  onChange: () => void;
}

/** From Monday. */
export const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7];

/** 2024 began on a Monday. */
export const weekdayName = (number: number, weekday: 'short' | 'narrow') =>
  new Date(2024, 0, number).toLocaleDateString(language.value, { weekday });
