/** What a table's columns are about, and the names of the ids and options in their cells. */
import type { Moddle } from '../../../domain/diagram/bpmn';
import { api, getAll, type Page } from '../../../lib/api/client';
import { defineTexts, textIn, type Text } from '../../../lib/i18n/texts';
import { read } from '../../../modeling/attributes';
import type { Editor } from '../../../modeling/editor';
import { stepsUsing, type DecisionTable } from '../../../modeling/tables';
import { routeOperandsOf, type Variable } from '../../../modeling/variables';

const t = defineTexts({
  approvers: ['Approvers', '审批人'],
  groups: ['Approving groups', '审批用户组'],
  department: ['Applicant’s own department', '申请人直属部门'],
});

export interface Named {
  id: string;
  name: string;
}

export const MANAGER = 'applicant().manager';
export const MANAGER_NAME: Text = ['Manager', '直属上级'];

/** An output of one of these names, perhaps with a number, names people or groups. */
export const approverColumns = (): Variable[] => [
  { name: 'approvers', label: t('approvers'), type: 'text', directory: 'person' },
  { name: 'approverGroups', label: t('groups'), type: 'text', directory: 'group' },
];

/** What an input column can test. */
export const inputsOf = (editor: Editor, process: Moddle): Variable[] => [
  ...routeOperandsOf(editor, process).filter(
    ({ isColumn, isList, type }) => !isColumn && (type ?? !isList),
  ),
  { name: 'applicant().department', label: t('department'), type: 'text', directory: 'department' },
];

/** One that a step takes its approvers from, or else one that is named so. */
export function outputOf(process: Moddle, table: DecisionTable, name = ''): Variable | undefined {
  const [people, groups] = approverColumns();
  const step = stepsUsing(process, table).find(
    (each) =>
      each.$type === 'bpmn:UserTask' &&
      (read(each, 'bf:decisionOutput') || table.outputs[0]?.name) === name,
  );
  if (step) return read(step, 'bf:approvers') === 'group' ? groups : people;
  return [people, groups].find((each) => each?.name === name.replace(/\d+$/, ''));
}

export const optionsIn = ({ values = [] }: Variable): Named[] =>
  values.map(({ value, label }) => ({ id: value, name: label }));

export const hasNames = (column?: Variable) =>
  column?.type === 'text' && !!(column.directory ?? column.values);

const ROUTES = { department: '/departments', group: '/groups' };

/** Those whose id or name holds the text. */
export async function searchIn(column: Variable, text: string): Promise<Named[]> {
  const { directory } = column;
  if (directory === 'person')
    return (await api.get<Page<Named>>('/people', { q: text, limit: 50 })).items;
  const all = directory ? await getAll<Named>(ROUTES[directory]) : optionsIn(column);
  return all.filter(({ id, name }) => `${id} ${name}`.toLowerCase().includes(text.toLowerCase()));
}

export const managerOption = (): Named => ({ id: MANAGER, name: textIn(MANAGER_NAME) });

export const quoted = (text: string) => JSON.stringify(text);

/** The cell that names these. */
export function cellFor(ids: string[], column: Variable, isOutput: boolean): string {
  const items = ids.map((id) => (id === MANAGER || column.type === 'number' ? id : quoted(id)));
  if (isOutput) return items.length > 1 ? `[${items.join(', ')}]` : items.join('');
  if (column.isList) return items.map((item) => `list contains(?, ${item})`).join(', ');
  return items.join(', ');
}

const ITEM = /"((?:[^"\\]|\\["\\])*)"|applicant\(\)\.manager/g;

/** The reverse. A cell that says more than that has none. */
export function idsIn(cell: string): string[] | undefined {
  const rest = cell.replace(ITEM, '').replace(/list contains\(\?,\s*\)/g, '');
  if (!/^(-|[\s,[\]]*)$/.test(rest.trim())) return undefined;
  return [...cell.matchAll(ITEM)].map(([whole, text]) => text?.replace(/\\(.)/g, '$1') ?? whole);
}
