/** A process's record: the fields of all its forms. A file with several forms stays as it is, so
 * nothing of it is lost. Each form is one part of the record, and a field that a later part merely
 * repeats is shown once and changed in all. */
import { textOf, type Moddle } from '../domain/diagram/bpmn';
import { bindingOf, isList } from '../domain/forms/schema';
import type { FormComponent, FormSchema } from '../lib/api/form';
import { parseJson, stringifyJson } from '../lib/api/json';
import { read } from './attributes';
import type { Editor } from './editor';
import { formsOf, isRequestStart, stepsOf } from './forms';

export interface Part {
  form: Moddle;
  schema: FormSchema;
}

/** A component, and where it lies. */
export interface Place {
  field: FormComponent;
  part: Part;
  /** The section or line items that it lies in. */
  holder?: Place;
  /** Its part's and its holders' positions and its own, as in "0/2/1". */
  address: string;
  /** Its name in the record, as in "lines.price". One that holds no value has none. */
  path?: string;
}

export interface FormRecord {
  /** The start's comes first. */
  parts: Part[];
  places: Place[];
}

function isWellFormed(node: unknown): node is FormSchema {
  if (typeof node !== 'object' || node === null || Array.isArray(node)) return false;
  const { components = [] } = node as { components?: unknown };
  return Array.isArray(components) && components.every(isWellFormed);
}

/** A damaged form is none, and the validator reports it. */
function partsIn(form: Moddle): Part[] {
  try {
    const schema = parseJson(textOf(form, 'schema'));
    return isWellFormed(schema) ? [{ form, schema }] : [];
  } catch {
    return [];
  }
}

export const holdersOf = ({ holder }: Place): Place[] =>
  holder ? [holder, ...holdersOf(holder)] : [];

/** The line items of which it is a column. */
export const linesOf = (place: Place) => holdersOf(place).find(({ field }) => isList(field));

/** The path of a variable of that name in that place. */
export function pathFor(place: Place, binding: string): string {
  const base = holdersOf(place).find(({ path }) => path)?.path;
  return base ? `${base}.${binding}` : binding;
}

function placesIn(part: Part, address: string, holder?: Place): Place[] {
  return ((holder?.field ?? part.schema).components ?? []).flatMap((field, index) => {
    const place: Place = { field, part, holder, address: `${address}/${index}` };
    const binding = bindingOf(field);
    place.path = binding && pathFor(place, binding);
    return [place, ...placesIn(part, place.address, place)];
  });
}

export const recordFrom = (parts: Part[]): FormRecord => ({
  parts,
  places: parts.flatMap((part, index) => placesIn(part, String(index))),
});

export function recordOf(editor: Editor, process: Moddle): FormRecord {
  const start = stepsOf(process).find(isRequestStart);
  const rank = (form: Moddle) => (start && read(start, 'bf:form') === form.id ? 0 : 1);
  const forms = formsOf(editor, process).sort((left, right) => rank(left) - rank(right));
  return recordFrom(forms.flatMap(partsIn));
}

/** Of a file that is only read, from the texts of its forms. */
export const recordIn = (schemas: string[]) =>
  recordFrom(schemas.flatMap((schema) => partsIn({ get: () => schema } as unknown as Moddle)));

export const placeAt = ({ places }: FormRecord, address?: string) =>
  places.find((place) => place.address === address);

export const childrenIn = ({ places }: FormRecord, part: Part, holder?: Place) =>
  places.filter((place) => place.part === part && place.holder === holder);

/** What a field is, apart from where it stands and who may edit it. */
function definitionOf({ field, path }: Place): string {
  const rule = typeof field.readonly === 'string' ? field.readonly : undefined;
  const members = Object.entries({ ...field, readonly: rule })
    .filter(([name]) => !['id', 'layout', 'disabled', 'components'].includes(name))
    .filter(([, value]) => value !== undefined)
    .sort(([left], [right]) => left.localeCompare(right));
  return stringifyJson([path ?? '', members]);
}

/** The same field in the other parts. */
export const twinsOf = ({ places }: FormRecord, place: Place) =>
  places.filter(
    (other) =>
      other.part !== place.part &&
      other.path === place.path &&
      (place.path ?? place.field.text) !== undefined &&
      definitionOf(other) === definitionOf(place),
  );

/** Whether an earlier part has all of it. */
export function isRepeat(record: FormRecord, place: Place): boolean {
  const { parts } = record;
  const children = childrenIn(record, place.part, place);
  const isEarlier = ({ part }: Place) => parts.indexOf(part) < parts.indexOf(place.part);
  const onlyArranges = !place.path && children.length > 0 && !place.field.conditional?.hide;
  return (
    (onlyArranges || twinsOf(record, place).some(isEarlier)) &&
    children.every((child) => isRepeat(record, child))
  );
}

/** Whether another part says something else of its variable. */
export const isDisputed = (record: FormRecord, place: Place) =>
  place.path !== undefined &&
  record.places.some(
    (other) =>
      other.part !== place.part &&
      other.path === place.path &&
      definitionOf(other) !== definitionOf(place),
  );

/** Whether a variable would clash with another field's, or lie inside it. */
export function isTaken(record: FormRecord, place: Place, binding: string): boolean {
  const path = pathFor(place, binding);
  const own = [place, ...holdersOf(place)].map((each) => each.path);
  return record.places.some(
    ({ path: taken }) =>
      taken &&
      !own.includes(taken) &&
      !taken.startsWith(`${place.path ?? ''}.`) &&
      (`${taken}.`.startsWith(`${path}.`) || path.startsWith(`${taken}.`)),
  );
}
