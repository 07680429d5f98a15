/** The server's list of changed settings, in the words of the properties panel. */
import { common } from '../../i18n/common';
import { formatList } from '../../i18n/format';
import { defineTexts, textIn } from '../../i18n/texts';
import { labelOf, type FormComponent } from '../../forms/schema';
import type { Change } from '../api';
import { kindName } from '../kinds';
import { wordingOf } from '../vocabulary';

const t = defineTexts({
  field: ['Field “{name}”', '字段“{name}”'],
  unset: ['not set', '未设置'],
  none: ['none', '无'],
  required: ['required', '必填'],
});

const NAMES_STEPS = /(sourceRef|targetRef|attachedToRef|rejectTargets|inside)$/;

export interface Described {
  label: string;
  before: string;
  after: string;
}

function describeField(text: string): string {
  const field = JSON.parse(text) as FormComponent & { validate?: Record<string, unknown> };
  const { required, ...limits } = field.validate ?? {};
  const parts = [
    labelOf(field) || field.type,
    required ? t('required') : '',
    ...Object.entries(limits).map(([name, limit]) => `${name} ${JSON.stringify(limit)}`),
    Array.isArray(field.values) ? field.values.map(({ label }) => label).join('/') : '',
    field.description,
  ];
  return parts.filter(Boolean).join(' · ');
}

function describeValue(
  name: string,
  value: string | null,
  nameOfStep: (id: string) => string,
): string {
  if (value === null) return t('unset');
  if (name.startsWith('field:')) return describeField(value);
  if (name === 'element') return kindName(value);
  if (value === '' || value === 'true' || value === 'false')
    return common(value === 'false' ? 'no' : 'yes');
  if (value === 'none') return t('none');
  const words = value.split(/[\s,]+/);
  if (NAMES_STEPS.test(name)) return formatList(words.map(nameOfStep));
  const options = new Map(Object.entries(wordingOf(name)?.options ?? {}));
  const labels = words.flatMap((word) => options.get(word) ?? []).map(({ label }) => textIn(label));
  return labels.length === words.length ? formatList(labels) : value;
}

export function describeSetting(
  setting: Change['settings'][number],
  nameOfStep: (id: string) => string,
): Described {
  const { name } = setting;
  const [before, after] = [setting.before, setting.after].map((value) =>
    describeValue(name, value, nameOfStep),
  );
  const parts = name.split('/').map((part) => part.replace(/\[\d+]$/, ''));
  const wording = parts.reverse().map(wordingOf).find(Boolean);
  const label = name.startsWith('field:')
    ? t('field', { name: name.slice('field:'.length) })
    : wording && textIn(wording.label);
  // Words can hide a difference that the file shows.
  return before === after
    ? { label: label ?? name, before: setting.before ?? '', after: setting.after ?? '' }
    : { label: label ?? name, before: before ?? '', after: after ?? '' };
}
