import type { FieldState, Operation } from '../../lib/api/types';
import { allComponents, isObject, isSourced, spelt, type FormSchema } from '../forms/schema';

/** Gives each choice from a list the labels that the request keeps, so that its history does not
 * show a row under a later name. */
export function addKeptLabels(
  form: FormSchema,
  states: Record<string, FieldState | undefined>,
  operations: Operation[],
) {
  const read = operations.flatMap(({ details }) => details.read ?? []).reverse();
  for (const component of allComponents(form).filter(isSourced)) {
    const chosen = Object.entries(states)
      .filter(([key]) => `${key}/`.startsWith(`${component.id ?? ''}/`))
      .flatMap(([, state]) => state?.options ?? []);
    const earlier = read.flatMap(({ source, key, value }) =>
      source === (component.list ?? component.request) && isObject(value)
        ? [{ value: key, label: spelt(value.label) }]
        : [],
    );
    component.values = [...chosen, ...earlier];
  }
}
