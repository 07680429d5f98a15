/** Common formulas, ready-made from the fields that are there. */
import { isList } from '../../../domain/forms/schema';
import { defineTexts } from '../../../lib/i18n/texts';
import { withLabels } from '../../../modeling/formulaText';
import type { Variable } from '../../../modeling/variables';
import { lookupsFor } from './lookups';

const t = defineTexts({
  total: ['Total of {a}', '{a}的合计'],
  count: ['Number of lines in {a}', '{a}的行数'],
  product: ['{a} × {b}', '{a} × {b}'],
  sum: ['{a} + {b}', '{a} + {b}'],
  difference: ['{a} − {b}', '{a} − {b}'],
  share: ['6% of {a}, to the cent', '{a}的 6%，保留两位小数'],
  capitals: ['{a} in Chinese capitals', '{a}的人民币大写'],
  choice: ['One result or another, by {a}', '按{a}的大小取不同结果'],
  workdays: ['Working days from {a} to {b}', '从{a}到{b}的工作日天数'],
  days: ['Calendar days from {a} to {b}', '从{a}到{b}的自然日天数'],
  workhours: ['Working hours from {a} to {b}', '从{a}到{b}的工作小时数'],
  today: ['Today', '今天'],
  name: ['Applicant’s name', '申请人姓名'],
});

export interface Recipe {
  label: string;
  formula: string;
}

export function recipesFor(operands: Variable[]): Recipe[] {
  const ofType = (type: Variable['type']) =>
    operands.filter((each) => each.type === type && !each.isList && !each.isColumn);
  const from = (
    name: Parameters<typeof t>[0],
    [a, b = a]: (Variable | undefined)[],
    write: (first: string, second: string) => string,
  ): Recipe[] =>
    a && b ? [{ label: t(name, { a: a.label, b: b.label }), formula: write(a.name, b.name) }] : [];
  const two = (type: Variable['type']) => (ofType(type).length > 1 ? ofType(type) : []);
  const number = ofType('number').slice(0, 1);
  return [
    ...lookupsFor(operands),
    ...from('product', two('number'), (a, b) => `${a} * ${b}`),
    // FEEL's sum is null if one cell is empty, or there is no line.
    ...operands
      .filter(({ isColumn, type }) => isColumn && type === 'number')
      .flatMap((each) => from('total', [each], (a) => `get or else(sum(${a}[item != null]), 0)`)),
    ...operands
      .filter(({ place, isColumn }) => place && !isColumn && isList(place.field))
      .flatMap((each) => from('count', [each], (a) => `count(${a})`)),
    ...from('sum', two('number'), (a, b) => `${a} + ${b}`),
    ...from('difference', two('number'), (a, b) => `${a} - ${b}`),
    ...from('share', number, (a) => `round half up(${a} * 0.06, 2)`),
    ...from('capitals', number, (a) => `capitals(${a})`),
    ...from('choice', number, (a) => `if ${a} > 1000 then 100 else 50`),
    ...from('workdays', two('date'), (a, b) => `workdays(${a}, ${b})`),
    ...from('days', two('date'), (a, b) => `(${b} - ${a}).days + 1`),
    ...from('workhours', two('datetime'), (a, b) => `workhours(${a}, ${b})`),
    { label: t('today'), formula: 'today()' },
    { label: t('name'), formula: 'applicant().name' },
  ];
}

/** A ready-made one goes by its name. */
export const describeFormula = (formula: string, operands: Variable[]) =>
  recipesFor(operands).find((each) => `=${each.formula}` === formula)?.label ??
  withLabels(formula, operands);
