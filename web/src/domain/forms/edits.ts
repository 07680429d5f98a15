/** What a person has changed in a value, kept apart from that value. It holds no copy of what they
 * left alone, so it can be laid over fresher data. */
import { stringifyJson, type JsonValue } from '../../lib/api/json';
import { isEmpty, isObject } from './schema';

export type ValuePath = readonly (string | number)[];
type Value = JsonValue | undefined;

export interface Edit {
  /** Takes the place of what is there. */
  value?: JsonValue;
  isRemoved?: boolean;
  members?: Record<string, Edit | undefined>;
  /** The lines that a list now has, and the fingerprints of those that it had. */
  lines?: Line[];
  had?: string[];
}

/** One of the list's own lines by its place, or an added one as it began. */
export interface Line {
  from?: number;
  blank?: JsonValue;
  edit?: Edit;
}

export function fingerprint(value: unknown): string {
  let hash = 0x811c9dc5;
  for (const letter of stringifyJson(value))
    hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  return (hash >>> 0).toString(36);
}

const listOf = (value: Value) => (Array.isArray(value) ? value : []);
const objectOf = (value: Value) => (isObject(value) ? value : {});
const beginningOf = ({ from, blank }: Line, list: Value) =>
  from === undefined ? blank : listOf(list)[from];

/** With `marksLines`, each line of a changed list tells the server which stored one it is. */
export function applied(base: Value, edit: Edit | undefined, marksLines = false): Value {
  if (!edit) return base;
  if (edit.lines)
    return edit.lines.map((line) => {
      const isStored = line.from !== undefined;
      const value = applied(beginningOf(line, base), line.edit, marksLines && isStored) ?? null;
      if (!marksLines || !isObject(value)) return value;
      return line.from === undefined ? { ...value, $new: true } : { ...value, $line: line.from };
    });
  if (!edit.members) return edit.value;
  const members = new Map(Object.entries(objectOf(base)));
  for (const [name, inner] of Object.entries(edit.members)) {
    const value = applied(members.get(name), inner, marksLines);
    if (value === undefined) members.delete(name);
    else members.set(name, value);
  }
  return Object.fromEntries(members);
}

function ofMembers(members: [string, Edit | undefined][]): Edit | undefined {
  const edited = members.filter(([, edit]) => edit);
  return edited.length > 0 ? { members: Object.fromEntries(edited) } : undefined;
}

function ofLines(base: Value, lines: Line[]): Edit | undefined {
  const isAsItWas =
    lines.length === listOf(base).length &&
    lines.every(({ from, edit }, index) => from === index && !edit);
  return isAsItWas ? undefined : { lines, had: listOf(base).map(fingerprint) };
}

export const linesOf = (base: Value, edit: Edit | undefined): Line[] =>
  edit?.lines ?? listOf(base).map((_, from) => ({ from }));

export type Change = (base: Value, edit: Edit | undefined) => Edit | undefined;

export function changedAt(
  base: Value,
  edit: Edit | undefined,
  [key, ...rest]: ValuePath,
  change: Change,
): Edit | undefined {
  if (key === undefined) return change(base, edit);
  if (typeof key === 'string') {
    const inner = changedAt(objectOf(base)[key], edit?.members?.[key], rest, change);
    return ofMembers(Object.entries({ ...edit?.members, [key]: inner }));
  }
  const changed = (line: Line) => changedAt(beginningOf(line, base), line.edit, rest, change);
  return ofLines(
    base,
    linesOf(base, edit).map((line, at) => (at === key ? { ...line, edit: changed(line) } : line)),
  );
}

export function editAt(edit: Edit | undefined, path: ValuePath): Edit | undefined {
  return path.reduce(
    (outer, key) => (typeof key === 'string' ? outer?.members?.[key] : outer?.lines?.[key]?.edit),
    edit,
  );
}

/** The least that turns `base` into `value`. */
function difference(base: Value, value: Value): Edit | undefined {
  if (value === undefined) return base === undefined ? undefined : { isRemoved: true };
  if (isObject(base) && isObject(value)) {
    const names = Object.keys({ ...base, ...value });
    return ofMembers(names.map((name) => [name, difference(base[name], value[name])]));
  }
  const isSame = base !== undefined && stringifyJson(base) === stringifyJson(value);
  return isSame ? undefined : { value };
}

/** A field that was empty and is empty again has not changed, however that is spelt. */
export const setting =
  (value: JsonValue): Change =>
  (base) =>
    isEmpty(value) && isEmpty(base) ? undefined : difference(base, value);

export const editingLines =
  (change: (lines: Line[], beginning: (line: Line) => Value) => Line[]): Change =>
  (base, edit) =>
    ofLines(
      base,
      change(linesOf(base, edit), (line) => beginningOf(line, base)),
    );

export const addingLine = (blank: JsonValue) => editingLines((lines) => [...lines, { blank }]);

export const removingLine = (index: number) =>
  editingLines((lines) => lines.filter((_, at) => at !== index));

/** For each line of a list, its place among those that the list had. A line that somebody has
 * changed is known by its place, unless lines have also come or gone. */
function earlierPlaces(had: string[], list: JsonValue[]): (number | undefined)[] {
  const has = list.map(fingerprint);
  const stayed = (print: string, at: number) => had[at] === print;
  const free = new Map<string, number[]>();
  had.forEach((print, at) => {
    if (has[at] !== print) free.set(print, [...(free.get(print) ?? []), at]);
  });
  const places = has.map((print, at) => (stayed(print, at) ? at : free.get(print)?.shift()));
  const hasMoved = places.some((place, at) => place !== undefined && place !== at);
  return had.length === has.length && !hasMoved ? has.map((_, at) => at) : places;
}

/** The same edit, for a value that may have changed since. `onLost` hears of a changed line that
 * is no longer to be found. */
export function rebased(edit: Edit | undefined, base: Value, onLost: () => void): Edit | undefined {
  if (edit?.members)
    return ofMembers(
      Object.entries(edit.members).map(([name, inner]) => [
        name,
        rebased(inner, objectOf(base)[name], onLost),
      ]),
    );
  if (!edit?.lines) return edit;
  const unplaced = new Map(edit.lines.map((line) => [line.from, line]));
  unplaced.delete(undefined);
  const lines = earlierPlaces(edit.had ?? [], listOf(base)).flatMap((place, from): Line[] => {
    if (place === undefined) return [{ from }];
    const line = unplaced.get(place);
    unplaced.delete(place);
    return line ? [{ from, edit: rebased(line.edit, listOf(base)[from], onLost) }] : [];
  });
  if ([...unplaced.values()].some((line) => line.edit)) onLost();
  return ofLines(base, [...lines, ...edit.lines.filter(({ from }) => from === undefined)]);
}
