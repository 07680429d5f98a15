/** The parts of a form-js schema that the pages read themselves. */
import type { JsonValue } from './json';

export interface FormSchema {
  components?: FormComponent[];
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
  validate?: { required?: boolean };
  appearance?: Appearance | null;
  properties?: Record<string, string>;
}
