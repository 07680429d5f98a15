/** Values in words, with the labels and units that their form components give them. */
import { ExactNumber, stringifyJson, type JsonValue, type Variables } from '../../lib/api/json';
import { common } from '../../lib/i18n/common';
import { formatList } from '../../lib/i18n/format';
import { momentToInput } from './moments';
import { withDecimals, withThousands } from './numbers';
import { filesIn, isEmpty, isMoney, isObject, type FormComponent } from './schema';
import { t } from './texts';

type Described = Partial<FormComponent>;

const plain = (adornment = '') => (adornment.startsWith('=') ? '' : adornment);

/** "2.5 working days", or nothing. */
export function lengthOfRange(days: JsonValue | undefined, { count }: Described = {}): string {
  if (days == null) return '';
  return t(count === 'days' ? 'days' : 'workdays', { count: Number(days) });
}

function textOfRange(range: Variables, component: Described): string {
  const half = (stored: JsonValue | undefined, usual: 'am' | 'pm') =>
    component.unit === 'halfDay'
      ? ` ${t(stored === 'am' || stored === 'pm' ? stored : usual)}`
      : '';
  const start = textOf(range.start) + half(range.startHalf, 'am');
  const end = textOf(range.end) + half(range.endHalf, 'pm');
  const length = lengthOfRange(range.days, component);
  const span = start === end ? start : `${start} ${t('until')} ${end}`;
  return [span, length].filter(Boolean).join(' · ');
}

export function textOf(value: JsonValue | undefined, component: Described = {}): string {
  if (value == null || isEmpty(value)) return '—';
  if (Array.isArray(value) && component.components) return t('rows', { count: value.length });
  if (Array.isArray(value)) return formatList(value.map((item) => textOf(item, component)));
  if (isObject(value) && component.type === 'daterange') return textOfRange(value, component);
  if (isObject(value)) return filesIn([value])[0]?.name ?? stringifyJson(value);
  const option = component.values?.find(
    (each) => stringifyJson(each.value) === stringifyJson(value),
  );
  if (option) return option.label;
  if (typeof value === 'boolean') return common(value ? 'yes' : 'no');
  const text = value instanceof ExactNumber ? value.value : String(value);
  if (component.type === 'datetime' && (component.subtype ?? 'date') !== 'date')
    return momentToInput(text, component.subtype ?? '').replace('T', ' ') || text;
  const { prefixAdorner, suffixAdorner } = component.appearance ?? {};
  const [prefix, suffix] = [plain(prefixAdorner), plain(suffixAdorner)];
  // A number with no unit may be an id or a year.
  const isAmount = isMoney(component) || (typeof value !== 'string' && (prefix || suffix));
  const digits = isMoney(component) ? withDecimals(text, component.decimalDigits ?? 2) : text;
  return `${prefix}${isAmount ? withThousands(digits) : text} ${suffix}`.trimEnd();
}
