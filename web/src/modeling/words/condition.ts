/** A condition in words. */
import { common } from '../../lib/i18n/common';
import { defineTexts } from '../../lib/i18n/texts';
import { conditions } from '../rules';
import type { Variable } from '../variables';

const t = defineTexts({
  all: [' and ', ' 且 '],
  any: [' or ', ' 或 '],
});

export const operatorName = defineTexts({
  equal: ['is', '等于'],
  notEqual: ['is not', '不等于'],
  over: ['is over', '大于'],
  atLeast: ['is at least', '大于等于'],
  under: ['is under', '小于'],
  atMost: ['is at most', '小于等于'],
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
  const condition = conditions.of(expression);
  const sentences = condition?.comparisons.map(({ field, operator, value }) => {
    const variable = variables.find((each) => each.name === field);
    const option = valuesOf(variable)?.find((each) => each.value === value);
    return `${variable?.label ?? field} ${operatorName(operator)} ${option?.label ?? value}`;
  });
  return sentences?.join(t(condition?.match ?? 'all')) ?? expression;
}
