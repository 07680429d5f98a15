/** Short ways to write a template's fields. A field is required unless its settings say otherwise. */
import { say, type Words } from './template';

interface Settings {
  validate?: object;
  [member: string]: unknown;
}

export const OPTIONAL = { validate: { required: false } };

const kind =
  (type: string, { validate, ...defaults }: Settings = {}) =>
  (key: string, label: Words, settings: Settings = {}) => ({
    id: `Field_${key}`,
    type,
    key,
    label,
    ...defaults,
    ...settings,
    validate: { required: true, ...validate, ...settings.validate },
  });

const MONEY = {
  decimalDigits: 2,
  properties: { kind: 'money' },
  appearance: { prefixAdorner: say('', '¥') },
};

/** For the sum that is approved, which a Chinese voucher also writes in capitals. */
export const TOTAL = { ...MONEY, properties: { kind: 'money', capitals: say('false', 'true') } };

export const text = kind('textfield', { validate: { maxLength: 200 } });
export const paragraph = kind('textarea', { validate: { maxLength: 2000 } });
export const number = kind('number', { decimalDigits: 0, validate: { min: 1 } });
export const money = kind('number', { ...MONEY, validate: { min: 0.01 } });
export const flag = kind('checkbox', { defaultValue: false, ...OPTIONAL });
export const period = kind('daterange');
export const files = kind('filepicker', { multiple: true });
export const pick = kind('select');

export const department = kind('textfield', {
  properties: { picker: 'department' },
  defaultValue: '=applicant().department',
  ...OPTIONAL,
});

export const date = (key: string, label: Words, settings?: Settings) =>
  kind('datetime', { subtype: 'date', dateLabel: label })(key, label, settings);

export const moment = (key: string, label: Words) =>
  kind('datetime', {
    subtype: 'datetime',
    dateLabel: label,
    timeSerializingFormat: 'utc_offset',
  })(key, label);

export const choice = (key: string, label: Words, options: Record<string, Words>) =>
  kind(Object.keys(options).length > 2 ? 'select' : 'radio')(key, label, {
    values: Object.entries(options).map(([value, words]) => ({ value, label: words })),
  });

export const formula = (key: string, label: Words, expression: string, settings: object = {}) => ({
  id: `Field_${key}`,
  type: 'expression',
  key,
  label,
  expression,
  resultType: 'number',
  ...settings,
});

export const sum = (key: string, label: Words, expression: string) =>
  formula(key, label, expression, MONEY);

/** Of the column `amount` of `lines`. */
export const total = () =>
  formula('total', say('Total', '合计'), '=get or else(sum(lines.amount[item != null]), 0)', TOTAL);

export const lines = (label: Words, ...components: object[]) => ({
  id: 'Field_lines',
  type: 'dynamiclist',
  path: 'lines',
  label,
  validate: { minItems: 1 },
  components,
});

/** Side by side. */
export const row = (...fields: { id: string }[]) =>
  fields.map((field) => ({ ...field, layout: { row: `Row_${fields[0]?.id}` } }));

export const hiddenIf = (hide: string, ...fields: object[]) =>
  fields.map((field) => ({ ...field, conditional: { hide } }));
