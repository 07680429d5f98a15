/** A condition in words. */
import { common } from '../../lib/i18n/common';
import { defineTexts } from '../../lib/i18n/texts';
import { conditionFrom } from '../condition';
import type { Variable } from '../variables';

const t = defineTexts({
  and: [' and ', ' 且 '],
  or: [' or ', ' 或 '],
});

export const relationName = defineTexts({
  '==': ['is', '等于'],
  '!=': ['is not', '不等于'],
  '>': ['is over', '大于'],
  '>=': ['is at least', '大于等于'],
  '<': ['is under', '小于'],
  '<=': ['is at most', '小于等于'],
  contains: ['includes', '包含'],
});

/** Those that it can have, where they are fixed. */
export function valuesOf(variable?: Variable) {
  const booleans = [
    { value: 'true', label: common('yes') },
    { value: 'false', label: common('no') },
  ];
  return variable?.type === 'boolean' ? booleans : variable?.values;
}

/** In words, where it is made of comparisons. */
export function describeCondition(expression: string, variables: Variable[]): string {
  const condition = conditionFrom(expression);
  const sentences = condition?.comparisons.map(({ variable: name, relation, value }) => {
    const variable = variables.find((each) => each.name === name);
    const option = valuesOf(variable)?.find((each) => each.value === value);
    return `${variable?.label ?? name} ${relationName(relation)} ${option?.label ?? value}`;
  });
  return sentences?.join(t(condition?.joiner === '||' ? 'or' : 'and')) ?? expression;
}
