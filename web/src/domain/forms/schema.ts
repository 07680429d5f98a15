import type { FormComponent, FormSchema } from '../../lib/api/form';
import { ExactNumber, type JsonValue, type Variables } from '../../lib/api/json';
import type { Step } from '../../lib/api/types';

export type { FormComponent, FormSchema };

export const bindingOf = (component: FormComponent) =>
  (component.key ?? component.path) || undefined;

export const variableOf = (component: FormComponent) => bindingOf(component)?.split('.')[0];

export function labelOf(component: FormComponent): string {
  const { label, dateLabel, timeLabel } = component;
  const shown = component.type === 'datetime' ? [dateLabel, timeLabel, label] : [label];
  return shown.find((text) => text && !text.startsWith('=')) ?? bindingOf(component) ?? '';
}

/** A text field or tag list whose custom property `picker` is `person` holds user ids. */
export const holdsPeople = (component: FormComponent) => component.properties?.picker === 'person';

/** The components that each stand for a variable, looking through groups that only arrange. */
export function boundComponents(schema: FormSchema | null | undefined): FormComponent[] {
  return (schema?.components ?? []).flatMap((component) =>
    bindingOf(component) ? [component] : boundComponents(component),
  );
}

export function allComponents(schema: FormSchema): FormComponent[] {
  return (schema.components ?? []).flatMap((component) => [component, ...allComponents(component)]);
}

export const isList = ({ type, isRepeating }: FormComponent) =>
  type === 'dynamiclist' && isRepeating !== false;

export const isLocked = ({ disabled, readonly }: FormComponent) =>
  disabled === true || readonly === true;

/** A copy in which only the variables that `mayWrite` accepts can be edited. What lies in a locked
 * group or list is locked too. */
export function lockFields<Schema extends FormSchema>(
  schema: Schema,
  mayWrite: (variable: string) => boolean,
): Schema {
  const components = schema.components?.map((component): FormComponent => {
    const variable = variableOf(component);
    if (!isLocked(component) && !variable) return lockFields(component, mayWrite);
    if (!isLocked(component) && mayWrite(variable ?? '')) return lockFields(component, () => true);
    const locked = lockFields(component, () => false);
    return { ...locked, disabled: true, allowAddRemove: false, validate: undefined };
  });
  return components ? { ...schema, components } : schema;
}

export function isObject(value: JsonValue | undefined): value is Variables {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    !(value instanceof ExactNumber)
  );
}

export function valueAt(
  root: JsonValue | undefined,
  path: readonly (string | number)[],
): JsonValue | undefined {
  return path.reduce((value, key) => {
    if (Array.isArray(value)) return value[Number(key)];
    return isObject(value) ? value[key] : undefined;
  }, root);
}

export function isEmpty(value: JsonValue | undefined): boolean {
  return value == null || value === '' || (Array.isArray(value) && value.length === 0);
}

/** For a process that only a timer or a message starts. */
export const NO_STEP: Step = {
  activityId: '',
  writes: [],
  hidden: [],
  fields: [],
  reads: [],
  othersColumns: [],
};
