/** What can be done to the record. Each is one step to undo. Fields are named by their addresses. */
import type { Moddle } from '../../../domain/diagram/bpmn';
import { bindingOf, isList, spelt } from '../../../domain/forms/schema';
import type { FormCheck, FormComponent, FormSchema } from '../../../lib/api/form';
import type { JsonValue } from '../../../lib/api/json';
import { textIn } from '../../../lib/i18n/texts';
import { read, write } from '../../../modeling/attributes';
import type { Editor } from '../../../modeling/editor';
import { stepsOf } from '../../../modeling/forms';
import {
  childrenIn,
  holdersOf,
  isRepeat,
  pathFor,
  placeAt,
  recordFrom,
  twinsOf,
  type FormRecord,
  type Place,
} from '../../../modeling/record';
import { changeRecord, type Renaming } from '../../../modeling/saveForm';
import type { FieldKind } from './fieldKinds';

/** Where a field is to go. The address of a part stands for its end. */
export interface Spot {
  address: string;
  side: 'before' | 'after' | 'beside' | 'inside';
}

const parentOf = ({ holder, part }: Place): FormSchema => holder?.field ?? part.schema;

const bindingName = (field: FormComponent) => (field.key ? 'key' : 'path');

function takeOut(place: Place) {
  const parent = parentOf(place);
  parent.components = parent.components?.filter((each) => each !== place.field);
}

function unusedName(stem: string, taken: (string | undefined)[]): string {
  let number = 1;
  while (taken.includes(`${stem}${number}`)) number++;
  return `${stem}${number}`;
}

function unusedBinding({ places }: FormRecord, stem: string) {
  return unusedName(
    stem,
    places.flatMap(({ path }) => path?.split('.')),
  );
}

/** Puts it in the row of `neighbour`, or else in one of its own. */
function setRow({ places }: FormRecord, field: FormComponent, neighbour?: FormComponent) {
  delete field.layout;
  if (!neighbour) return;
  const row =
    neighbour.layout?.row ??
    unusedName(
      'row',
      places.map((each) => each.field.layout?.row),
    );
  const mates = places.map((each) => each.field).filter((each) => each.layout?.row === row);
  for (const each of [...mates, neighbour, field]) each.layout = { row, columns: null };
}

/** Returns its address there. */
function putAt(record: FormRecord, field: FormComponent, { address, side }: Spot) {
  const target = placeAt(record, address);
  const beside = side === 'inside' ? undefined : target;
  const parent = beside
    ? parentOf(beside)
    : (target?.field ?? record.parts[Number(address)]?.schema);
  if (!parent) return undefined;
  const siblings = (parent.components ??= []);
  const index = beside
    ? siblings.indexOf(beside.field) + Number(side !== 'before')
    : siblings.length;
  const row = siblings[index - 1]?.layout?.row;
  const splitsRow = row !== undefined && row === siblings[index]?.layout?.row;
  setRow(record, field, side === 'beside' || splitsRow ? siblings[index - 1] : undefined);
  siblings.splice(index, 0, field);
  return recordFrom(record.parts).places.find((place) => place.field === field);
}

/** A line holds only single fields, and nothing lies in itself. */
export function fitsAt(record: FormRecord, field: FormComponent, { address, side }: Spot): boolean {
  const target = placeAt(record, address);
  if (!target) return true;
  const around = [...(side === 'inside' ? [target] : []), ...holdersOf(target)];
  if ([target, ...around].some((each) => each.field === field)) return false;
  const isSingle = !['dynamiclist', 'group', 'text', 'separator'].includes(field.type);
  return isSingle || !around.some((each) => isList(each.field));
}

/** Drops what is empty, so that the file says only what was chosen. */
function assign(target: object, changes: object) {
  for (const [name, value] of Object.entries(changes) as [string, unknown][]) {
    if (value === undefined || value === '') Reflect.deleteProperty(target, name);
    else Object.assign(target, { [name]: value });
  }
}

export class FormEdits {
  constructor(
    private readonly editor: Editor,
    private readonly process: Moddle,
  ) {}

  private change(change: (record: FormRecord) => void) {
    changeRecord(this.editor, this.process, (record) => {
      change(record);
      return undefined;
    });
  }

  /** `change` is called for the field, and for its twins in other forms. */
  private changeField(address: string, change: (place: Place) => void) {
    this.renameIn(address, (place) => {
      change(place);
      return undefined;
    });
  }

  private renameIn(address: string, change: (place: Place) => Renaming | undefined) {
    changeRecord(this.editor, this.process, (record) => {
      const place = placeAt(record, address);
      return place && [place, ...twinsOf(record, place)].map(change)[0];
    });
  }

  set(address: string, changes: Partial<FormComponent>) {
    this.changeField(address, ({ field }) => assign(field, changes));
  }

  /** For a member that is an object of settings itself. */
  setIn<Name extends 'validate' | 'conditional' | 'appearance' | 'properties'>(
    address: string,
    name: Name,
    changes: Partial<NonNullable<FormComponent[Name]>>,
  ) {
    this.changeField(address, ({ field }) => {
      const settings: object = Object.assign({}, field[name]);
      assign(settings, changes);
      assign(field, { [name]: Object.keys(settings).length > 0 ? settings : undefined });
    });
  }

  /** Of line items, or of a part. */
  setChecks(address: string, change: (checks: FormCheck[]) => FormCheck[]) {
    const apply = (holder: FormSchema = {}) => {
      const checks = change(Array.isArray(holder.checks) ? holder.checks : []);
      assign(holder, { checks: checks.length > 0 ? checks : undefined });
    };
    if (address.includes('/')) this.changeField(address, ({ field }) => apply(field));
    else this.change(({ parts }) => apply(parts[Number(address)]?.schema));
  }

  rename(address: string, binding: string) {
    this.renameIn(address, (place) => {
      place.field[bindingName(place.field)] = binding;
      return { what: 'path', place, from: place.path ?? '', to: pathFor(place, binding) };
    });
  }

  renameOption(address: string, from: string, to: string) {
    this.renameIn(address, (place) => {
      const { field } = place;
      const renamed = <Value extends JsonValue | undefined>(value: Value) =>
        spelt(value) === from ? to : value;
      field.values = field.values?.map((each) => ({ ...each, value: renamed(each.value) }));
      const preset = field.defaultValue;
      assign(field, {
        defaultValue: Array.isArray(preset) ? preset.map(renamed) : renamed(preset),
      });
      return { what: 'option', place, from, to };
    });
  }

  remove(address: string) {
    this.changeField(address, (place) => takeOut(place));
  }

  setBeside(address: string, isBeside: boolean) {
    this.change((record) => {
      const place = placeAt(record, address);
      const siblings = (place && parentOf(place).components) ?? [];
      const neighbour = place && isBeside ? siblings[siblings.indexOf(place.field) - 1] : undefined;
      if (place) setRow(record, place.field, neighbour);
    });
  }

  /** Returns the new field's address. */
  add(kind: FieldKind, spot: Spot): string | undefined {
    let added: Place | undefined;
    this.change((record) => {
      const field = kind.make(textIn(kind.label));
      const binding = kind.stem && unusedBinding(record, kind.stem);
      if (binding) field[field.components ? 'path' : 'key'] = binding;
      field.id = unusedName(
        'Field_',
        record.places.map((each) => each.field.id),
      );
      added = putAt(record, field, spot);
    });
    return added?.address;
  }

  /** Returns its new address. */
  move(address: string, spot: Spot): string | undefined {
    let moved: Place | undefined;
    this.change((record) => {
      const place = placeAt(record, address);
      if (!place || !fitsAt(record, place.field, spot)) return;
      const { field } = place;
      const twins = twinsOf(record, place);
      takeOut(place);
      moved = putAt(record, field, spot);
      if (moved?.path === place.path && moved?.part === place.part) return;
      for (const twin of twins) takeOut(twin);
      const { places } = recordFrom(record.parts);
      if (places.some((other) => other.field !== field && other.path && other.path === moved?.path))
        field[bindingName(field)] = unusedBinding(record, bindingOf(field) ?? '');
      moved = places.find((each) => each.field === field);
    });
    return moved?.address;
  }

  /** Makes one form of several that do not dispute a field. */
  join() {
    this.change((record) => {
      const [main, ...others] = record.parts;
      if (!main) return;
      const fresh = record.places.filter((each) => each.part !== main && !isRepeat(record, each));
      const homes = new Map<string | undefined, FormSchema>();
      const ids = new Set<string | undefined>();
      for (const { field, path } of record.places.filter(({ part }) => part === main)) {
        if (path) homes.set(path, field);
        ids.add(field.id);
      }
      const bring = (places: Place[], parent: FormSchema) => {
        for (const place of places.filter((each) => fresh.includes(each))) {
          const { field, path, part } = place;
          if (!homes.has(path)) {
            if (ids.has(field.id)) field.id = unusedName('Field_', [...ids]);
            if (field.layout?.row) field.layout.row += `_${part.form.id}`;
            field.components &&= [];
            ids.add(field.id);
            (parent.components ??= []).push(field);
            if (path) homes.set(path, field);
          }
          bring(childrenIn(record, part, place), homes.get(path) ?? field);
        }
      };
      for (const part of others) {
        bring(childrenIn(record, part), main.schema);
        const known = (main.schema.checks ?? []).map((check) => check.require);
        for (const check of part.schema.checks ?? [])
          if (!known.includes(check.require)) (main.schema.checks ??= []).push(check);
        this.editor.swapExtension(this.process, part.form, undefined);
        for (const step of stepsOf(this.process))
          if (read(step, 'bf:form') === part.form.id)
            write(this.editor, step, { 'bf:form': main.form.id });
      }
      record.parts.length = 1;
    });
  }
}
