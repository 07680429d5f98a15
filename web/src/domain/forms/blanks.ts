/** What a form holds where there is no data. */
import type { JsonValue, Variables } from '../../lib/api/json';
import { applied, changedAt } from './edits';
import {
  bindingOf,
  boundComponents,
  isList,
  isLocked,
  isObject,
  valueAt,
  type FormComponent,
  type FormSchema,
} from './schema';

const EMPTY: Record<string, JsonValue | undefined> = {
  textfield: '',
  textarea: '',
  checkbox: false,
  checklist: [],
  taglist: [],
};

/** `data`, with what `valueOf` gives in the place of each field, list and group of `schema`. */
export function withFields(
  schema: FormSchema,
  data: JsonValue | undefined,
  valueOf: (component: FormComponent, value: JsonValue | undefined) => JsonValue | undefined,
): Variables {
  return boundComponents(schema).reduce(
    (result, component) => {
      const path = bindingOf(component)?.split('.') ?? [];
      const before = valueAt(result, path);
      const value = valueOf(component, before);
      if (value === before) return result;
      const edit = changedAt(result, undefined, path, () => ({ value }));
      return applied(result, edit) as Variables;
    },
    isObject(data) ? data : {},
  );
}

/** A new request, or a new line of a list. Fields that nobody can fill in here are left out. */
export function blankOf(schema: FormSchema, data?: JsonValue): Variables {
  return withFields(schema, data, (component, value) => {
    if (isLocked(component)) return value;
    if (isList(component))
      return Array.from({ length: component.defaultRepetitions ?? 1 }, () => blankOf(component));
    if (component.components) return blankOf(component, value);
    return component.defaultValue ?? EMPTY[component.type] ?? null;
  });
}

/** With a value for each field, form-js makes up none: no default, and no first line. */
export function drawable(schema: FormSchema, data: JsonValue | undefined): Variables {
  return withFields(schema, data, (component, value) => {
    if (isList(component))
      return Array.isArray(value) ? value.map((line) => drawable(component, line)) : [];
    return component.components ? drawable(component, value) : (value ?? null);
  });
}
