/** From the cells of a spreadsheet, as people write them, to FEEL. */
import { defineTexts } from '../../../lib/i18n/texts';
import type { Variable } from '../../../modeling/variables';
import { cellFor, MANAGER, MANAGER_NAME, quoted, searchIn, type Named } from './columns';
import type { Grid } from './grid';

const t = defineTexts({
  place: ['Row {row}, “{column}”: {problem}', '第 {row} 行“{column}”：{problem}'],
  unknown: ['there is no “{word}”.', '找不到“{word}”。'],
  several: ['several are named “{word}”. Write the id.', '有多个“{word}”，请改写为 ID。'],
  number: [
    '“{word}” is no number or range, such as 500, >= 500 or 500-1000.',
    '“{word}”不是数字或区间，请写成 500、>= 500 或 500-1000。',
  ],
  date: [
    '“{word}” is no day or range of days, such as >= 2026-01-31.',
    '“{word}”不是日期或日期区间，请写成 >= 2026-01-31。',
  ],
  boolean: ['“{word}” is neither yes nor no.', '“{word}”既不是“是”也不是“否”。'],
});

class CellProblem extends Error {}

export interface PastedColumn {
  variable: Variable;
  isOutput: boolean;
}

const ANY = /^(|-|—|\*|any|任意|不限)$/i;
const NUMBER = String.raw`-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?万?`;
const DAY = String.raw`\d{4}[-/]\d{1,2}[-/]\d{1,2}`;
const SIGNS: Record<string, string> = {
  '≤': '<=',
  '≥': '>=',
  以上: '>=',
  以下: '<=',
  以内: '<=',
  '=': '',
};

function numberOf(text: string): string {
  const digits = text.replace(/[,万]/g, '');
  const [whole = '', fraction = ''] = digits.split('.');
  const shifted = `${whole}${fraction.padEnd(4, '0').slice(0, 4)}.${fraction.slice(4)}`;
  return text.endsWith('万') ? shifted.replace(/^(-?)0+(?=\d)|\.$/g, '$1') : digits;
}

const dayOf = (text: string) =>
  `date("${text.replace(/[-/](\d+)/g, (_part, digits: string) => `-${digits.padStart(2, '0')}`)}")`;

/** A range with a dash includes both ends. Brackets say which, as in FEEL. */
function testOf(cell: string, type: 'number' | 'date'): string {
  const [value, constant] = type === 'number' ? [`(${NUMBER})`, numberOf] : [`(${DAY})`, dayOf];
  const text = cell.normalize('NFKC').replace(/[\s¥$€£元]/g, '');
  const [, open, low, high, close] =
    new RegExp(String.raw`^([[(]?)${value}(?:\.\.|[-–—~至到])${value}([\])]?)$`).exec(text) ?? [];
  // 1-5万 may begin at 1 or at 10,000.
  const isUnclear = /^[1-9]\d{0,2}(\.\d+)?$/.test(low ?? '') && high?.endsWith('万');
  if (low && high && !isUnclear)
    return `${open === '(' ? '(' : '['}${constant(low)}..${constant(high)}${close === ')' ? ')' : ']'}`;
  const [, before, only, after] =
    new RegExp(`^(<=|>=|[<>=≤≥])?${value}(?:及?(以上|以下|以内))?$`).exec(text) ?? [];
  if (!only || (before && after)) throw new CellProblem(t(type, { word: cell }));
  const sign = before ?? after ?? '';
  return `${SIGNS[sign] ?? sign} ${constant(only)}`.trim();
}

function booleanOf(word: string): string {
  if (/^(true|yes|是)$/i.test(word)) return 'true';
  if (/^(false|no|否)$/i.test(word)) return 'false';
  throw new CellProblem(t('boolean', { word }));
}

/** Each name is asked for once, however many rules have it. */
function nameFinder() {
  const asked = new Map<string, Promise<Named[]>>();
  return async (column: Variable, word: string) => {
    const text = column.directory === 'person' ? word : '';
    const key = `${column.name} ${text}`;
    if (!asked.has(key)) asked.set(key, searchIn(column, text));
    const found = (await asked.get(key)) ?? [];
    const byId = found.filter(({ id }) => id === word);
    return byId.length > 0 ? byId : found.filter(({ name }) => name === word);
  };
}

type Finder = ReturnType<typeof nameFinder>;

const wordsIn = (cell: string) => cell.split(/\s*[,，、;；\n]\s*/).filter(Boolean);

async function idsFor(cell: string, { variable, isOutput }: PastedColumn, find: Finder) {
  const isOneName = wordsIn(cell).length > 1 && (await find(variable, cell)).length > 0;
  const ids: string[] = [];
  for (const word of isOneName ? [cell] : wordsIn(cell)) {
    const [first, second] = await find(variable, word);
    const isManager = isOutput && variable.directory === 'person' && MANAGER_NAME.includes(word);
    if (second || (!first && !isManager))
      throw new CellProblem(t(second ? 'several' : 'unknown', { word }));
    ids.push(first?.id ?? MANAGER);
  }
  return ids;
}

async function cellOf(cell: string, column: PastedColumn, find: Finder): Promise<string> {
  const { variable, isOutput } = column;
  const { type, directory, values } = variable;
  if (ANY.test(cell)) return isOutput ? '' : '-';
  if (type === 'boolean') return booleanOf(cell);
  if (directory ?? values) return cellFor(await idsFor(cell, column, find), variable, isOutput);
  if (type === 'number' || type === 'date') return testOf(cell, type);
  return isOutput ? quoted(cell) : cellFor(wordsIn(cell), variable, false);
}

/** Of a column that is no field. */
export function typeOfCells(cells: string[], isOutput: boolean): Variable['type'] {
  const filled = cells.filter((cell) => !ANY.test(cell));
  const all = (pattern: RegExp) => filled.length > 0 && filled.every((cell) => pattern.test(cell));
  if (all(/^(true|false|yes|no|是|否)$/i)) return 'boolean';
  if (all(new RegExp(`^[<>=≤≥ ]*${DAY}`))) return 'date';
  return all(isOutput ? new RegExp(`^(?!0\\d)${NUMBER}$`) : /^[<>=≤≥[( -]*\d/) ? 'number' : 'text';
}

/** `rows` are those below the headings. A column that is undefined is left out. */
export async function gridFrom(rows: string[][], columns: (PastedColumn | undefined)[]) {
  const find = nameFinder();
  const problems: string[] = [];
  const kept = columns.flatMap((column, index) => (column ? [{ ...column, index }] : []));
  const inputs = kept.filter(({ isOutput }) => !isOutput);
  const outputs = kept.filter(({ isOutput }) => isOutput);
  const rules: Grid['rules'] = [];
  for (const [position, row] of rows.entries()) {
    const cells: string[] = [];
    for (const column of row.some(Boolean) ? [...inputs, ...outputs] : []) {
      try {
        cells.push(await cellOf(row[column.index] ?? '', column, find));
      } catch (thrown) {
        if (!(thrown instanceof CellProblem)) throw thrown;
        const { label } = column.variable;
        problems.push(t('place', { row: position + 2, column: label, problem: thrown.message }));
      }
    }
    if (cells.length > 0) rules.push(cells);
  }
  const variables = (list: PastedColumn[]) => list.map(({ variable }) => variable);
  return { grid: { inputs: variables(inputs), outputs: variables(outputs), rules }, problems };
}
