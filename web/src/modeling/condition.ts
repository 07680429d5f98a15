/** A condition as rows of field, relation and value, and as the expression in the model. */

export const RELATIONS = ['==', '!=', '>', '>=', '<', '<=', 'contains'] as const;
export type Relation = (typeof RELATIONS)[number];

export interface Comparison {
  variable: string;
  relation: Relation;
  /** As it is typed, so that a long number stays exact. */
  value: string;
  type: 'text' | 'number' | 'boolean';
}

export interface Condition {
  joiner: '&&' | '||';
  comparisons: Comparison[];
}

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*`;
const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
const CONSTANT = String.raw`${NUMBER}|true|false|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`;
const COMPARISON = new RegExp(
  String.raw`^\s*(?:vars:contains\(\s*(${NAME})\s*,\s*(${CONSTANT})\s*\)` +
    String.raw`|(${NAME})\s*(==|!=|>=|<=|>|<)\s*(${CONSTANT}))\s*(&&|\|\||$)`,
  'u',
);

export const isVariableName = (text: string) => new RegExp(`^${NAME}$`, 'u').test(text);
export const isNumber = (text: string) => new RegExp(`^${NUMBER}$`).test(text);

function constantFrom(source: string): Pick<Comparison, 'value' | 'type'> {
  if (!/^['"]/.test(source))
    return { value: source, type: isNumber(source) ? 'number' : 'boolean' };
  return { value: source.slice(1, -1).replace(/\\(.)/g, '$1'), type: 'text' };
}

/** Undefined for an expression that rows cannot show. */
export function conditionFrom(expression: string): Condition | undefined {
  if (!expression.trim()) return { joiner: '&&', comparisons: [] };
  let rest = /^\s*[$#]{(.*)}\s*$/s.exec(expression)?.[1] ?? '';
  const comparisons: Comparison[] = [];
  const joiners = new Set<string>();
  for (;;) {
    const match = COMPARISON.exec(rest);
    if (!match) return undefined;
    const [whole, list, member, variable, relation = 'contains', constant, joiner] = match;
    comparisons.push({
      variable: list ?? variable ?? '',
      relation: relation as Relation,
      ...constantFrom(member ?? constant ?? ''),
    });
    if (!joiner) break;
    joiners.add(joiner);
    rest = rest.slice(whole.length);
  }
  return joiners.size > 1 ? undefined : { joiner: joiners.has('||') ? '||' : '&&', comparisons };
}

const isComplete = ({ variable, value, type }: Comparison) =>
  isVariableName(variable) && (type === 'number' ? isNumber(value) : value !== '');

function comparisonSource({ variable, relation, value, type }: Comparison): string {
  const constant = type === 'text' ? `'${value.replace(/['\\]/g, '\\$&')}'` : value;
  return relation === 'contains'
    ? `vars:contains(${variable}, ${constant})`
    : `${variable} ${relation} ${constant}`;
}

/** Rows that are still being filled in are left out. */
export function expressionOf({ joiner, comparisons }: Condition): string {
  const sources = comparisons.filter(isComplete).map(comparisonSource);
  return sources.length ? `\${${sources.join(` ${joiner} `)}}` : '';
}
