/** Has the server compute a formula in the draft's form, on sample values. */
import { bindingOf, isList } from '../../../domain/forms/schema';
import { api } from '../../../lib/api/client';
import type { FormComponent } from '../../../lib/api/form';
import type { JsonValue, Variables } from '../../../lib/api/json';
import { addDays, today } from '../../../lib/i18n/days';
import { isWithin, pathsIn } from '../../../modeling/formulaText';
import { childrenIn, linesOf, type Place } from '../../../modeling/record';
import { operandsOf, variablesIn, type Variable } from '../../../modeling/variables';
import { valuesOf } from '../../../modeling/words/condition';
import type { Scope } from './scope';
import { storedValue } from './values';

const PROBE = 'formula_on_trial';
const SAMPLE_LINES = 2;

/** One value that the formula rests on. */
export interface Sample {
  id: string;
  variable: Variable;
  path: (string | number)[];
  /** From 1, for a cell. */
  line?: number;
  value: string;
}

export interface Trial {
  scope: Scope;
  formula: string;
  /** The formula field whose formula it is to be. */
  own?: Place;
}

/** The fields that it reads, also through other formulas. */
function fieldsRead({ scope, formula, own }: Trial): Set<Place> {
  const found = new Set<Place>();
  function visit(text: string, lines?: Place) {
    const paths = pathsIn(text).flatMap((path) => (lines ? [path, `this.${path}`] : path));
    for (const { name, place } of operandsOf(scope.record, lines)) {
      const isRead = paths.some((path) => isWithin(path, name) || isWithin(name, path));
      if (!place || !isRead || found.has(place) || place.address === own?.address) continue;
      found.add(place);
      visit(place.field.expression ?? '', linesOf(place));
    }
  }
  visit(formula, scope.lines);
  return found;
}

function suggestion(variable: Variable, index: number): string {
  const day = addDays(today(), index);
  const hour = `${String(9 + (index % 12)).padStart(2, '0')}:00:00`;
  const zone = variable.place?.field.timeSerializingFormat?.startsWith('utc') ? 'Z' : '';
  const byType: Record<string, string> = {
    number: String(10 * (index + 1)),
    date: day,
    time: hour + zone,
    datetime: `${day}T${hour}${zone}`,
    text: variable.directory ? '' : 'abc',
  };
  return valuesOf(variable)?.[0]?.value ?? byType[variable.type ?? ''] ?? '';
}

/** `entered` has those that the designer has changed, by their ids. */
export function samplesFor(trial: Trial, entered: Record<string, string>): Sample[] {
  const read = fieldsRead(trial);
  const inputs = trial.scope.record.places
    .filter((place) => read.has(place) && place.field.type !== 'expression')
    .flatMap((place) => variablesIn(place, place.path ?? ''))
    .filter(({ type, place }) => type && !(type === 'number' && place?.field.type === 'daterange'));
  const cellsOf = (line?: number) =>
    inputs.flatMap((variable) => {
      const lines = variable.place && linesOf(variable.place)?.path?.split('.');
      const path: Sample['path'] = variable.name.split('.');
      if (lines && line) path.splice(lines.length, 0, line - 1);
      return !lines === !line ? [{ id: path.join('.'), variable, path, line }] : [];
    });
  const lineCount = trial.scope.lines ? 1 : SAMPLE_LINES;
  return [cellsOf(), ...Array.from({ length: lineCount }, (_, index) => cellsOf(index + 1))]
    .flat()
    .map((each, index) => ({
      ...each,
      value: entered[each.id] ?? suggestion(each.variable, index),
    }));
}

function put(holder: JsonValue | undefined, path: Sample['path'], value: JsonValue): JsonValue {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const copy = (holder ?? (typeof key === 'number' ? [] : {})) as Variables;
  copy[key] = put(copy[key], rest, value);
  return copy;
}

/** The record with the formula in it, and without the rules that would hide or refuse a sample. */
function componentsFor({ scope: { record, lines }, formula, own }: Trial): FormComponent[] {
  const probe = { type: 'expression', key: PROBE, id: PROBE, expression: formula };
  const seen = new Set<string>();
  const copy = (places: Place[]): FormComponent[] =>
    places.flatMap((place) => {
      const { field, path, part } = place;
      if (!path) return copy(childrenIn(record, part, place));
      if (seen.has(path)) return [];
      seen.add(path);
      if (path === own?.path) return [{ ...field, ...probe, key: field.key, conditional: {} }];
      const twins = record.places.filter((each) => each.path === path);
      const components = field.components && [
        ...copy(twins.flatMap((each) => childrenIn(record, each.part, each))),
        ...(path === lines?.path && !own ? [probe] : []),
      ];
      const unruled = { conditional: {}, validate: {}, readonly: false, disabled: false };
      return [{ ...field, ...unruled, id: path, components }];
    });
  const all = copy(record.places.filter(({ holder }) => !holder));
  return own || lines ? all : [...all, probe];
}

interface Answer {
  values: Variables;
  problems?: { at: string; message: string }[];
}

export async function tryFormula(trial: Trial, samples: Sample[]) {
  const { scope, own } = trial;
  const variables: Variables = {};
  for (const { field, path } of scope.record.places) {
    const count = scope.lines ? 1 : SAMPLE_LINES;
    if (path && path === bindingOf(field) && isList(field))
      put(
        variables,
        path.split('.'),
        Array.from({ length: count }, () => ({})),
      );
  }
  for (const { variable, path, value } of samples)
    put(variables, path, storedValue(value, variable) ?? null);
  const form = { type: 'default', components: componentsFor(trial) };
  const { values, problems } = await api.ask<Answer>('/forms/compute', { form, variables });
  const lines = scope.lines?.path;
  const value = (own?.path ?? (lines ? `${lines}.${PROBE}` : PROBE))
    .split('.')
    .reduce<JsonValue | undefined>(
      (holder, key) =>
        ((Array.isArray(holder) ? holder[0] : holder) as Variables | undefined)?.[key],
      values,
    );
  return { value, problem: problems?.find(({ at }) => at.split('/')[0] === PROBE)?.message };
}
