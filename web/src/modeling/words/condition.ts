/** A condition in words. */
import { api, getAll, path, type Page } from '../../lib/api/client';
import { common } from '../../lib/i18n/common';
import { defineTexts } from '../../lib/i18n/texts';
import { conditions, type Comparison } from '../rules';
import { APPLICANTS_DEPARTMENTS, type Directory, type Variable } from '../variables';

const t = defineTexts({
  all: [' and ', ' 且 '],
  any: [' or ', ' 或 '],
});

type Operator = Comparison['operator'];

const plainName = defineTexts({
  equal: ['is', '等于'],
  notEqual: ['is not', '不等于'],
  over: ['is over', '大于'],
  atLeast: ['is at least', '大于等于'],
  under: ['is under', '小于'],
  atMost: ['is at most', '小于等于'],
  contains: ['includes', '包含'],
  lacks: ['does not include', '不包含'],
  mentions: ['contains the text', '含有文字'],
  empty: ['is empty', '未填写'],
  filled: ['is filled in', '已填写'],
});

const momentName = defineTexts({
  over: ['is after', '晚于'],
  atLeast: ['is not before', '不早于'],
  under: ['is before', '早于'],
  atMost: ['is not after', '不晚于'],
});

const departmentName = defineTexts({
  contains: ['is within', '属于'],
  lacks: ['is not within', '不属于'],
});

export const ORDERINGS = ['over', 'atLeast', 'under', 'atMost'] as const;

export const isMoment = (type?: string) => ['date', 'time', 'datetime'].includes(type ?? '');

export function operatorName(operator: Operator, variable?: Pick<Variable, 'name' | 'type'>) {
  const ordering = ORDERINGS.find((each) => each === operator);
  if (ordering && isMoment(variable?.type)) return momentName(ordering);
  const isMembership = operator === 'contains' || operator === 'lacks';
  return isMembership && variable?.name === APPLICANTS_DEPARTMENTS
    ? departmentName(operator)
    : plainName(operator);
}

/** Those that it can have, where they are fixed. */
export function valuesOf(variable?: Variable) {
  const booleans = [
    { value: 'true', label: common('yes') },
    { value: 'false', label: common('no') },
  ];
  return variable?.values ?? (variable?.type === 'boolean' ? booleans : undefined);
}

interface Named {
  id: string;
  name: string;
}

const LOOK_UPS: Record<Directory, (id: string) => Promise<Named[]>> = {
  person: async (id) => (await api.get<Page<Named>>('/people', { ids: id })).items,
  department: async (id) => [await api.get<Named>(path`/departments/${id}`)],
  group: (id) => getAll<Named>('/groups', { q: id }),
};

const names = new Map<string, string>();

/** Asks for all that describeCondition needs. An id whose name does not come stands for itself. */
export async function learnConditions(expressions: string[], variables: Variable[]) {
  await conditions.learn(expressions);
  const rows = expressions.flatMap((each) => conditions.of(each)?.comparisons ?? []);
  for (const { field, value, type } of rows) {
    const directory = variables.find(({ name }) => name === field)?.directory;
    if (!directory || !value || type !== 'text' || names.has(`${directory}/${value}`)) continue;
    for (const { id, name } of await LOOK_UPS[directory](value).catch(() => []))
      names.set(`${directory}/${id}`, name);
  }
}

function describeRow({ field, operator, value, type }: Comparison, variables: Variable[]) {
  const named = (name: string) => variables.find((each) => each.name === name);
  const variable = named(field);
  const words =
    type === 'field'
      ? named(value)?.label
      : (valuesOf(variable)?.find((each) => each.value === value)?.label ??
        names.get(`${variable?.directory ?? ''}/${value}`));
  const relation = operatorName(operator, variable ?? { name: field, type });
  return `${variable?.label ?? field} ${relation} ${words ?? value}`.trim();
}

/** In words, where it is made of comparisons. */
export function describeCondition(expression: string, variables: Variable[]): string {
  const rule = conditions.of(expression);
  if (!rule) return expression;
  return rule.comparisons.map((row) => describeRow(row, variables)).join(t(rule.match));
}
