/** What each step may do with each field and column, and the marks that say so. */
import type { Moddle } from '../domain/diagram/bpmn';
import { isList, labelOf } from '../domain/forms/schema';
import { read, readList, write } from './attributes';
import type { Editor } from './editor';
import { isApplicants } from './forms';
import { holdersOf, type FormRecord, type Place } from './record';

export const ACCESSES = ['editable', 'readOnly', 'hidden'] as const;
export type Access = (typeof ACCESSES)[number];

/** What a mark can name: a variable, or a column of line items. */
export interface Entry {
  name: string;
  label: string;
  /** The name of a column's line items. */
  lines?: string;
  isComputed: boolean;
  places: Place[];
}

interface Marks {
  /** With none, the step may set what its form lets be edited. */
  writes?: string[];
  readonly: string[];
  hidden: string[];
}

export function entriesOf({ places }: FormRecord): Entry[] {
  const entries = new Map<string, Entry>();
  for (const place of places) {
    if (!place.path) continue;
    const [variable = '', column = ''] = place.path.split('.');
    const isColumn = holdersOf(place).some(({ field, path }) => isList(field) && path === variable);
    const name = isColumn ? `${variable}.${column}` : variable;
    const entry = entries.get(name) ?? {
      name,
      label: place.path === name ? labelOf(place.field) : name,
      lines: isColumn ? variable : undefined,
      isComputed: false,
      places: [],
    };
    entry.isComputed ||= place.path === name && place.field.type === 'expression';
    entry.places.push(place);
    entries.set(name, entry);
  }
  const all = [...entries.values()];
  return all.flatMap((entry) =>
    entry.lines ? [] : [entry, ...all.filter(({ lines }) => lines === entry.name)],
  );
}

/** The settings whose values are variables of the form. */
export const NAMES_FIELDS =
  /^(fields|covers|bf:(writes|readonly|hidden|recheck|decides|correlateBy))$/;

const marksOf = (step: Moddle): Marks => ({
  writes: read(step, 'bf:writes') ? readList(step, 'bf:writes') : undefined,
  readonly: readList(step, 'bf:readonly'),
  hidden: readList(step, 'bf:hidden'),
});

const isUnlocked = (place: Place) =>
  [place, ...holdersOf(place)].every(({ field }) => !field.disabled && field.readonly !== true);

export function formEdits(step: Moddle, { places }: Entry): boolean {
  const form = read(step, 'bf:form');
  return !form || places.some((place) => place.part.form.id === form && isUnlocked(place));
}

function accessBy(step: Moddle, marks: Marks, entry: Entry): Access {
  const { name, lines = name, isComputed, places } = entry;
  const { writes, readonly, hidden } = marks;
  if (hidden.includes(name)) return 'hidden';
  if (isComputed || readonly.includes(name) || [...readonly, ...hidden].includes(lines))
    return 'readOnly';
  const form = read(step, 'bf:form');
  const isKeptBack = places.some(
    (place) =>
      place.part.form.id === form && !isUnlocked(place) && place.holder && isUnlocked(place.holder),
  );
  const mayWrite = writes
    ? writes.includes(name) || (writes.includes(lines) && !isKeptBack)
    : formEdits(step, entry);
  return mayWrite ? 'editable' : 'readOnly';
}

/** By its own marks. A column keeps them while its line items are hidden. */
export const accessOf = (step: Moddle, entry: Entry) => accessBy(step, marksOf(step), entry);

export const isHiddenWithLines = (step: Moddle, { lines }: Entry) =>
  lines !== undefined && readList(step, 'bf:hidden').includes(lines);

export const isMarked = (step: Moddle, name: string) =>
  ['bf:writes', 'bf:readonly', 'bf:hidden'].some((mark) => readList(step, mark).includes(name));

/** Marks a step as `wanted` says, and keeps its marks on variables that are no fields, except on
 * those that are `gone`. The applicant's steps list what is locked, and the others what is open. */
export function markStep(
  editor: Editor,
  step: Moddle,
  entries: Entry[],
  wanted: (entry: Entry) => Access,
  gone: string[] = [],
) {
  const present = marksOf(step);
  const access = new Map(entries.map((entry) => [entry.name, wanted(entry)]));
  const fits = (marks: Marks) =>
    entries.every((entry) => accessBy(step, marks, entry) === access.get(entry.name));
  if (fits(present) && !gone.some((name) => isMarked(step, name))) return;

  const others = (names: string[] = []) =>
    names.filter((name) => !access.has(name) && !gone.includes(name));
  const hidden = [...access.keys()].filter((name) => access.get(name) === 'hidden');
  // Line items come before their columns, so a column is named only if that leaves it wrong.
  function marksFrom(writes: string[] | undefined): Marks {
    const marks = {
      writes,
      readonly: others(present.readonly),
      hidden: [...hidden, ...others(present.hidden)],
    };
    for (const entry of entries) {
      const given = accessBy(step, marks, entry);
      if (given !== access.get(entry.name))
        (given === 'editable' ? marks.readonly : writes)?.push(entry.name);
    }
    return marks;
  }
  const byLocks = marksFrom(undefined);
  const needsNoList = !present.writes || (isApplicants(step) && !others(present.writes).length);
  const marks = needsNoList && fits(byLocks) ? byLocks : marksFrom(others(present.writes));
  write(editor, step, {
    'bf:writes': marks.writes ? marks.writes.join(' ') || 'none' : '',
    'bf:readonly': marks.readonly.join(' '),
    'bf:hidden': marks.hidden.join(' '),
  });
}

/** Columns that are not hidden follow their line items. */
export function setAccess(
  editor: Editor,
  step: Moddle,
  entries: Entry[],
  name: string,
  access: Access,
) {
  markStep(editor, step, entries, (entry) => {
    const present = accessOf(step, entry);
    if (entry.name === name) return access;
    if (entry.lines !== name || present === 'hidden') return present;
    return access === 'editable' && !entry.isComputed ? access : 'readOnly';
  });
}

/** The variables beyond the record that a step may set. */
export const otherWrites = (step: Moddle, entries: Entry[]) =>
  readList(step, 'bf:writes').filter((name) => !entries.some((entry) => entry.name === name));

export function setOtherWrites(editor: Editor, step: Moddle, entries: Entry[], names: string[]) {
  const fields = entries.filter((entry) => accessOf(step, entry) === 'editable');
  const writes = new Set([...fields.map(({ name }) => name), ...names]);
  write(editor, step, { 'bf:writes': [...writes].join(' ') || 'none' });
}
