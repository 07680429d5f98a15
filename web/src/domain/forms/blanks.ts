/** What a form holds where there is no data. Defaults are the server's. */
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

/** A new request, or a new line: each list has its first lines, and each box is unticked. */
export function blankOf(schema: FormSchema, data?: JsonValue): Variables {
  return withFields(schema, data, (component, value) => {
    if (isLocked(component) || component.defaultValue !== undefined) return value;
    if (isList(component))
      return Array.from({ length: component.defaultRepetitions ?? 1 }, () => blankOf(component));
    if (!component.components) return component.type === 'checkbox' ? false : value;
    const members = blankOf(component, value);
    return Object.keys(members).length > 0 ? members : value;
  });
}
