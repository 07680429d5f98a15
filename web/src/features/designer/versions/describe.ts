/** The server's list of changed settings, in the words of the properties panel. */
import { labelOf, type FormComponent } from '../../../domain/forms/schema';
import { common } from '../../../lib/i18n/common';
import { formatList } from '../../../lib/i18n/format';
import { language } from '../../../lib/i18n/language';
import { defineLabels, defineTexts, textIn } from '../../../lib/i18n/texts';
import type { Change } from '../api';
import { kindNameOf } from '../forms/fieldKinds';
import { isFormula } from '../../../modeling/attributes';
import { kindName } from '../../../modeling/kinds';
import { durationFrom, type Duration } from '../../../modeling/schedule';
import { conditions } from '../../../modeling/rules';
import { wordingOf } from '../../../modeling/vocabulary';
import { describeCondition } from '../../../modeling/words/condition';

const t = defineTexts({
  unique: ['unique', '不可重复'],
  fromList: ['from the list {id}', '选项来自列表 {id}'],
  fromRequests: ['from approved requests of {id}', '选项来自 {id} 已通过的申请'],
  field: ['Field “{name}”', '字段“{name}”'],
  unset: ['not set', '未设置'],
  none: ['none', '无'],
  required: ['required', '必填'],
  hidden: ['hidden when', '隐藏条件'],
  preset: ['default', '默认值'],
});

const limitName = defineLabels({
  min: ['at least', '最小值'],
  max: ['at most', '最大值'],
  minLength: ['fewest characters', '最少字数'],
  maxLength: ['most characters', '最多字数'],
  minItems: ['fewest items', '最少项数'],
  maxItems: ['most items', '最多项数'],
  decimalDigits: ['decimal places', '小数位数'],
});

const NAMES_STEPS = /(sourceRef|targetRef|attachedToRef|rejectTargets|inside|default|bf:form)$/;
const NAMES_PEOPLE = /:(approverValue|fallback|copyTo|candidateStarterUsers)$/;

export interface Names {
  ofElement: (id: string) => string;
  ofPerson: (id: string) => string;
}

export interface Described {
  label: string;
  before: string;
  after: string;
}

function describeField(text: string): string {
  const field = JSON.parse(text) as FormComponent;
  const { required, ...limits } = { ...field.validate, decimalDigits: field.decimalDigits };
  const parts = [
    labelOf(field),
    kindNameOf(field),
    required ? t('required') : '',
    typeof required === 'string' ? required : '',
    field.expression,
    field.unique && t('unique'),
    field.list && t('fromList', { id: field.list }),
    field.request && t('fromRequests', { id: field.request }),
    field.conditional?.hide && `${t('hidden')} ${field.conditional.hide}`,
    field.defaultValue == null ? '' : `${t('preset')} ${JSON.stringify(field.defaultValue)}`,
    ...Object.entries(limits)
      .filter(([, limit]) => limit !== undefined)
      .map(([name, limit]) => `${limitName(name)} ${JSON.stringify(limit)}`),
    Array.isArray(field.values) ? field.values.map(({ label }) => label).join('/') : '',
    field.appearance?.prefixAdorner,
    field.appearance?.suffixAdorner,
    field.description,
  ];
  return [...new Set(parts.filter(Boolean))].join(' · ');
}

const describeDuration = ({ amount, unit }: Duration) =>
  amount.toLocaleString(language.value, {
    style: 'unit',
    unit: unit.slice(0, -1),
    unitDisplay: 'long',
  });

function describeValue(name: string, value: string | null | undefined, names: Names): string {
  if (value == null) return t('unset');
  if (name.startsWith('field:')) return describeField(value);
  if (name === 'element') return kindName(value);
  if (name === 'conditionExpression') return describeCondition(value, []);
  if (value === '' || value === 'true' || value === 'false')
    return common(value === 'false' ? 'no' : 'yes');
  if (value === 'none') return t('none');
  const duration = durationFrom(value);
  if (duration) return describeDuration(duration);
  const words = value.split(/[\s,]+/);
  if (NAMES_STEPS.test(name)) return formatList(words.map(names.ofElement));
  if (NAMES_PEOPLE.test(name) && !isFormula(value) && !value.startsWith('='))
    return formatList(words.map(names.ofPerson));
  const options = new Map(Object.entries(wordingOf(name)?.options ?? {}));
  const labels = words.flatMap((word) => options.get(word) ?? []).map(({ label }) => textIn(label));
  return labels.length === words.length ? labels.join(' · ') : value;
}

export const learnRulesIn = (changes: Change[]) =>
  conditions.learn(
    changes
      .flatMap(({ settings }) => settings.filter(({ name }) => name === 'conditionExpression'))
      .flatMap(({ before, after }) => [before ?? '', after ?? '']),
  );

export function describeSetting(setting: Change['settings'][number], names: Names): Described {
  const { name } = setting;
  const [before, after] = [setting.before, setting.after].map((value) =>
    describeValue(name, value, names),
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
