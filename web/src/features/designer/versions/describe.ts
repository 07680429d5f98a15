/** The server's list of changed settings, in the words of the properties panel. */
import { labelOf, type FormComponent } from '../../../domain/forms/schema';
import { common } from '../../../lib/i18n/common';
import { formatList } from '../../../lib/i18n/format';
import { language } from '../../../lib/i18n/language';
import { defineLabels, defineTexts, textIn } from '../../../lib/i18n/texts';
import type { Change } from '../api';
import { kindNameOf } from '../forms/fieldKinds';
import { NAMES_FIELDS } from '../../../modeling/access';
import { idsIn, isFormula, splitList } from '../../../modeling/attributes';
import { kindName } from '../../../modeling/kinds';
import { durationFrom, type Duration } from '../../../modeling/schedule';
import { conditions, quorums } from '../../../modeling/rules';
import { isFeel, withLabels } from '../../../modeling/formulaText';
import { wordingOf } from '../../../modeling/vocabulary';
import { describeCondition, learnConditions } from '../../../modeling/words/condition';
import type { File } from './files';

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
  rule: ['Rule {number}', '第 {number} 条规则'],
  columns: ['Columns', '表格的列'],
  initiator: ['The initiator', '发起人本人'],
  all: ['All approve', '全部同意'],
  any: ['One approves', '一人同意'],
  majority: ['More than half approve', '过半数同意'],
  ratio: ['{amount}% approve', '{amount}% 的人同意'],
  count: ['{amount} approve', '{amount} 人同意'],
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

const NAMES_STEPS =
  /^(sourceRef|targetRef|attachedToRef|inside|\w+\/activityRef|default|routes|approvedBy|different|before|bf:(form|rejectTargets))$/;
const NAMES_PEOPLE = /:(fallback|copyTo|candidateStarterUsers|assignee|candidateUsers)$/;
const NAMES_GROUPS = /:candidate(Starter)?Groups$/;
const IS_CONDITION = /^(conditionExpression|conditionalEventDefinition\/condition|when)$/;
const IS_QUORUM = /(completionCondition|bf:passCondition)$/;

type Setting = Change['settings'][number];
type NameOf = (id: string) => string;

export interface Names {
  ofPerson: NameOf;
  ofGroup: NameOf;
  ofDepartment: NameOf;
}

/** The element on one side of the comparison. */
export interface Subject {
  file: File;
  id: string;
}

export interface Described {
  label: string;
  before: string;
  after: string;
}

function describeFormula(text: string, { operands }: File): string {
  if (conditions.of(text)) return describeCondition(text, operands);
  return withLabels(text.replace(/^[$#]\{([^{}]*)\}$/, '$1'), operands);
}

function describeField(text: string, file: File): string {
  const field = JSON.parse(text) as FormComponent;
  const { required, ...limits } = { ...field.validate, decimalDigits: field.decimalDigits };
  const said = (value: unknown) =>
    isFeel(value) ? describeFormula(value, file) : JSON.stringify(value);
  const parts = [
    labelOf(field),
    field.text,
    kindNameOf(field),
    required ? t('required') : '',
    typeof required === 'string' ? said(required) : '',
    field.expression && said(field.expression),
    field.conditional?.hide && `${t('hidden')} ${said(field.conditional.hide)}`,
    field.defaultValue == null ? '' : `${t('preset')} ${said(field.defaultValue)}`,
    field.unique && t('unique'),
    field.list && t('fromList', { id: field.list }),
    field.request && t('fromRequests', { id: field.request }),
    ...Object.entries(limits)
      .filter(([, limit]) => limit !== undefined)
      .map(([name, limit]) => `${limitName(name)} ${said(limit)}`),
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

function namerOf(name: string, { file, id }: Subject, names: Names): NameOf | undefined {
  if (NAMES_STEPS.test(name)) return file.nameOf;
  if (NAMES_FIELDS.test(name)) return file.fieldName;
  if (NAMES_PEOPLE.test(name)) return names.ofPerson;
  if (NAMES_GROUPS.test(name)) return names.ofGroup;
  if (name === 'bf:starterDepartments') return names.ofDepartment;
  if (name !== 'bf:approverValue') return undefined;
  const rule = file.ruleOf(id);
  if (rule.startsWith('department')) return names.ofDepartment;
  if (rule === 'post') return (post) => post;
  return { group: names.ofGroup, field: file.fieldName }[rule] ?? names.ofPerson;
}

function describeValue(name: string, value: Setting['after'], subject: Subject, names: Names) {
  const { file } = subject;
  if (value == null) return t('unset');
  if (/^(name|documentation|columns|rule:\d+)$/.test(name)) return value;
  if (name === 'bf:decision') return file.decisionName(value);
  if (name.startsWith('field:')) return describeField(value, file);
  if (name === 'element') return kindName(value);
  if (name === 'bf:title')
    return value.replace(/\{(.*?)\}/g, (_, path: string) => withLabels(path, file.operands));
  if (value === '${initiator}') return t('initiator');
  const quorum = IS_QUORUM.test(name) && quorums.of(file.quorumTextOf(subject.id));
  if (quorum) return t(quorum.kind, { amount: quorum.amount });
  if (IS_CONDITION.test(name) || isFeel(value) || isFormula(value))
    return describeFormula(value, file);
  if (value === '' || value === 'true' || value === 'false')
    return common(value === 'false' ? 'no' : 'yes');
  if (value === 'none') return t('none');
  const duration = durationFrom(value);
  if (duration) return describeDuration(duration);
  const words = splitList(value);
  const namer = namerOf(name, subject, names);
  const isOfModel = NAMES_STEPS.test(name) || NAMES_FIELDS.test(name);
  if (namer) return formatList((isOfModel ? words : idsIn(name, value)).map((id) => namer(id)));
  const options = new Map(Object.entries(wordingOf(name)?.options ?? {}));
  const labels = words.flatMap((word) => options.get(word) ?? []).map(({ label }) => textIn(label));
  return labels.length === words.length ? labels.join(' · ') : value;
}

export function learnRulesIn(changes: Change[], files: File[]) {
  const settings = changes.flatMap((change) => change.settings);
  const valuesOf = (pattern: RegExp) =>
    settings
      .filter(({ name }) => pattern.test(name))
      .flatMap(({ before, after }) => [before ?? '', after ?? '']);
  const ofRoutes = changes.flatMap(({ elementId }) =>
    files.map((file) => file.conditionOf(elementId)),
  );
  return Promise.all([
    learnConditions(
      [...valuesOf(IS_CONDITION), ...ofRoutes],
      files.flatMap(({ operands }) => operands),
    ),
    quorums.learn(
      changes.flatMap(({ elementId }) => files.map((file) => file.quorumTextOf(elementId))),
    ),
  ]);
}

function labelFor({ name, before, after }: Setting): string {
  if (name.startsWith('field:')) {
    const field = JSON.parse(after ?? before ?? '{}') as FormComponent;
    return t('field', { name: labelOf(field) || kindNameOf(field) });
  }
  if (name.startsWith('rule:')) return t('rule', { number: name.slice('rule:'.length) });
  if (name === 'columns') return t('columns');
  const parts = name.split('/').map((part) => part.replace(/\[\d+]$/, ''));
  // An input's `name` is not the step's.
  if (/^bf:(in|out)put$/.test(parts[0] ?? '')) parts.length = 1;
  const wording = parts.reverse().map(wordingOf).find(Boolean);
  return wording ? textIn(wording.label) : name;
}

export function describeSetting(
  setting: Setting,
  sides: [Subject, Subject],
  names: Names,
): Described {
  const before = describeValue(setting.name, setting.before, sides[0], names);
  const after = describeValue(setting.name, setting.after, sides[1], names);
  const label = labelFor(setting);
  // Words can hide a difference that the file shows.
  return before === after
    ? { label, before: setting.before ?? '', after: setting.after ?? '' }
    : { label, before, after };
}

/** The condition of a route, in words. */
export const describeRoute = ({ file, id }: Subject) =>
  file.conditionOf(id) && describeFormula(file.conditionOf(id), file);
