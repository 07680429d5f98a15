/** The variables that a model is known to have, and what conditions and formulas can read. */
import { flowElementsOf, textOf, type Moddle } from '../domain/diagram/bpmn';
import { isList, labelOf, spelt } from '../domain/forms/schema';
import type { FormComponent } from '../lib/api/form';
import { defineTexts } from '../lib/i18n/texts';
import { entriesOf } from './access';
import { read, readList, vendorElements } from './attributes';
import type { Comparison } from './rules';
import type { Editor } from './editor';
import { linesOf, recordOf, type FormRecord, type Place } from './record';
import { resultsOf } from './repeating';
import { writtenByTable } from './tables';

const t = defineTexts({
  start: ['First day', '开始日期'],
  end: ['Last day', '结束日期'],
  days: ['Days', '天数'],
  initiator: ['Initiator', '发起人'],
  applicant: ['Applicant', '申请人'],
  departments: ['Applicant’s department', '申请人所在部门'],
  groups: ['Applicant’s groups', '申请人所在用户组'],
});

export type Directory = 'person' | 'department' | 'group';

export interface Variable {
  name: string;
  label: string;
  /** Of its value, or of each item. A list with no type holds lines or files. */
  type?: Comparison['type'];
  isList?: boolean;
  /** It is all the cells of a column. */
  isColumn?: boolean;
  values?: { label: string; value: string }[];
  /** Its values are ids from there. */
  directory?: Directory;
  place?: Place;
}

export const APPLICANTS_DEPARTMENTS = 'applicant().departments';

const applicantsFacts = (): Variable[] => [
  { name: 'applicant().id', label: t('applicant'), type: 'text', directory: 'person' },
  ...(['departments', 'groups'] as const).map((member) => ({
    name: `applicant().${member}`,
    label: t(member),
    type: 'text' as const,
    isList: true,
    directory: member === 'groups' ? ('group' as const) : ('department' as const),
  })),
];

function typeOf({ type, subtype, resultType, values }: FormComponent): Variable['type'] {
  if (type === 'expression') return resultType;
  if (type === 'datetime') return subtype === 'time' || subtype === 'datetime' ? subtype : 'date';
  if (type === 'number' || typeof values?.[0]?.value === 'number') return 'number';
  if (type === 'checkbox' || typeof values?.[0]?.value === 'boolean') return 'boolean';
  return ['dynamiclist', 'filepicker'].includes(type) ? undefined : 'text';
}

/** A date range gives three, and a section none. */
export function variablesIn(place: Place, name: string, label = labelOf(place.field)): Variable[] {
  const { field } = place;
  const { picker } = field.properties ?? {};
  if (field.type === 'daterange')
    return (['days', 'start', 'end'] as const).map((member) => ({
      name: `${name}.${member}`,
      label: `${label} › ${t(member)}`,
      type: member === 'days' ? 'number' : 'date',
      place,
    }));
  if (field.components && !isList(field)) return [];
  const options = Array.isArray(field.values) && field.values.length > 0 ? field.values : undefined;
  return [
    {
      name,
      label,
      place,
      type: typeOf(field),
      isList: ['checklist', 'taglist', 'dynamiclist', 'filepicker'].includes(field.type),
      directory: picker === 'person' || picker === 'department' ? picker : undefined,
      values: options?.map((each) => ({ label: each.label, value: spelt(each.value) })),
    },
  ];
}

function onceEach(variables: Variable[]): Variable[] {
  const byName = new Map<string, Variable>();
  const labels = new Set<string>();
  for (const variable of variables) {
    const { name } = variable;
    if (byName.has(name)) continue;
    const label = labels.has(variable.label) ? `${variable.label} (${name})` : variable.label;
    labels.add(label);
    byName.set(name, { ...variable, label });
  }
  return [...byName.values()];
}

/** What an expression can read: in a line of `lines`, or else anywhere. Each has its own label. */
export function operandsOf({ places }: FormRecord, lines?: Place): Variable[] {
  const cells: Variable[] = [];
  const fields = places.flatMap((place) => {
    const { path = '', field } = place;
    const holder = linesOf(place);
    if (!path || !holder?.path) return path ? variablesIn(place, path) : [];
    if (holder.path === lines?.path)
      cells.push(...variablesIn(place, `this${path.slice(holder.path.length)}`));
    const label = `${labelOf(holder.field)} › ${labelOf(field)}`;
    return variablesIn(place, path, label).map((each) => ({ ...each, isColumn: true }));
  });
  return onceEach([...cells, ...fields, ...applicantsFacts()]);
}

function otherVariables(editor: Editor, process: Moddle): Variable[] {
  const fields = entriesOf(recordOf(editor, process)).map(({ name }) => name);
  const initiators = flowElementsOf(process).map((each) => read(each, 'flowable:initiator'));
  return flowElementsOf(process)
    .flatMap((element) => [
      read(element, 'flowable:initiator'),
      ...readList(element, 'bf:writes'),
      ...writtenByTable(editor, process, element).map(({ name }) => name),
      ...resultsOf(editor, element),
      ...vendorElements(editor, element, 'out').map((mapping) => textOf(mapping, 'target')),
    ])
    .filter((name) => name && !fields.includes(name))
    .map((name) =>
      initiators.includes(name)
        ? { name, label: t('initiator'), type: 'text', directory: 'person' }
        : { name, label: name },
    );
}

/** Suggestions only: the validator says whether a variable is provided. */
export function variablesOf(editor: Editor, process: Moddle): Variable[] {
  const fields = entriesOf(recordOf(editor, process)).filter(({ lines }) => !lines);
  return onceEach([...fields, ...otherVariables(editor, process)]);
}

/** What a route's condition can read. */
export const routeOperandsOf = (editor: Editor, process: Moddle) =>
  onceEach([...operandsOf(recordOf(editor, process)), ...otherVariables(editor, process)]);

export const asOptions = (variables: Variable[]) =>
  variables.map(({ name, label }) => ({ value: name, label }));
