/** The parts of a form-js schema that the pages read themselves. */
import type { JsonValue } from './json';

export interface FormSchema {
  components?: FormComponent[];
  checks?: FormCheck[];
}

export interface FormCheck {
  require: string;
  message: string;
}

/** Text that begins with "=" is a formula. */
export interface FormRules {
  required?: boolean | string;
  min?: JsonValue;
  max?: JsonValue;
  minLength?: number | string;
  maxLength?: number | string;
  minItems?: number | string;
  maxItems?: number | string;
  pattern?: string;
  validationType?: string;
}

export interface Appearance {
  prefixAdorner?: string;
  suffixAdorner?: string;
}

export interface FormComponent extends FormSchema {
  type: string;
  id?: string;
  key?: string;
  path?: string;
  label?: string;
  dateLabel?: string;
  timeLabel?: string;
  description?: string;
  subtype?: string;
  values?: { label: string; value: JsonValue }[];
  valuesKey?: string;
  valuesExpression?: string;
  /** Its options are the rows of this list, or the applicant's approved requests of this process. */
  list?: string;
  request?: string;
  unique?: boolean;
  defaultValue?: JsonValue;
  defaultRepetitions?: number;
  isRepeating?: boolean;
  allowAddRemove?: boolean;
  timeSerializingFormat?: string;
  searchable?: boolean;
  disabled?: boolean;
  readonly?: boolean | string;
  serializeToString?: boolean;
  disallowPassedDates?: boolean;
  validate?: FormRules;
  conditional?: { hide?: string };
  /** Fields of one row stand side by side, in sixteenths of its width. */
  layout?: { row?: string; columns?: number | null };
  decimalDigits?: number;
  expression?: string;
  resultType?: 'number' | 'text' | 'boolean' | 'date';
  unit?: 'day' | 'halfDay';
  count?: 'workdays' | 'days';
  multiple?: boolean | string;
  accept?: string;
  showOutline?: boolean;
  /** Of the components that hold no value. */
  text?: string;
  content?: string;
  source?: string;
  alt?: string;
  url?: string;
  height?: number;
  action?: string;
  dataSource?: string;
  columns?: { key: string; label: string }[];
  columnsExpression?: string;
  appearance?: Appearance | null;
  properties?: Record<string, string>;
}
