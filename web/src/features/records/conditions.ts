/** The conditions on fields, as the address keeps them and as the server's `where` says them. */
import { digitsOf } from '../../domain/forms/numbers';
import type { FormComponent } from '../../domain/forms/schema';
import { stringifyJson } from '../../lib/api/json';
import type { RecordColumn } from '../../lib/api/types';

export type Comparison = '=' | '!=' | '>' | '>=' | '<' | '<=' | 'empty' | 'filled';
export type Condition = readonly [name: string, comparison: Comparison, typed: string];

export const componentOf = ({ field }: RecordColumn) => field as unknown as FormComponent;

export const isDate = ({ kind }: RecordColumn) => kind === 'date' || kind === 'dateTime';

export function comparisonsOf(column: RecordColumn): Comparison[] {
  if (componentOf(column).request) return ['filled', 'empty'];
  if (column.kind === 'dateTime') return ['>=', '<=', 'empty', 'filled'];
  if (column.kind === 'date') return ['>=', '<=', '=', 'empty', 'filled'];
  const orders: Comparison[] = ['>=', '>', '<=', '<'];
  return [
    ...(['number', 'other'].includes(column.kind) ? orders : []),
    '=',
    '!=',
    'empty',
    'filled',
  ];
}

const isCondition = (row: unknown): row is Condition =>
  Array.isArray(row) && row.length === 3 && row.every((part) => typeof part === 'string');

/** An address may have been typed, or saved when the form had other fields. */
export function readConditions(text: string, columns: RecordColumn[]): Condition[] {
  const fits = ([name, comparison]: Condition) =>
    columns.some((column) => column.name === name && comparisonsOf(column).includes(comparison));
  try {
    const rows: unknown = JSON.parse(text);
    return Array.isArray(rows) ? rows.filter(isCondition).filter(fits) : [];
  } catch {
    return [];
  }
}

function constantOf(column: RecordColumn, [, comparison, typed]: Condition): string | undefined {
  const option = componentOf(column).values?.find(({ value }) => stringifyJson(value) === typed);
  if (option || column.kind === 'boolean') return typed;
  if (column.kind === 'number') return digitsOf(typed);
  if (column.kind === 'dateTime' && comparison === '<=') return `"${typed}T23:59:59.999"`;
  return (column.kind === 'other' ? digitsOf(typed) : undefined) ?? JSON.stringify(typed);
}

/** One that is not yet filled in is left out. */
export function whereOf(conditions: Condition[], columns: RecordColumn[]): string {
  const parts = conditions.map((condition) => {
    const [name, comparison, typed] = condition;
    const column = columns.find((each) => each.name === name);
    if (comparison === 'empty') return `${name} = null`;
    if (comparison === 'filled') return `${name} != null`;
    const constant = column && typed && constantOf(column, condition);
    return constant && `${name} ${comparison} ${constant}`;
  });
  return parts.filter(Boolean).join(' and ');
}
