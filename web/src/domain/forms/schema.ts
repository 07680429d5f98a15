import type { FormComponent, FormSchema } from '../../lib/api/form';
import { ExactNumber, stringifyJson, type JsonValue, type Variables } from '../../lib/api/json';
import type { Step, StoredFile } from '../../lib/api/types';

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

export const holdsDepartments = ({ properties }: FormComponent) =>
  properties?.picker === 'department';

export const holdsSeveral = ({ type }: FormComponent) => type === 'checklist' || type === 'taglist';

export const isSourced = ({ type, list, request }: FormComponent) =>
  ['select', 'radio', 'checklist', 'taglist'].includes(type) && Boolean(list ?? request);

export const isMoney = ({ properties }: Partial<FormComponent>) => properties?.kind === 'money';

export const isQuantity = (component: FormComponent) =>
  component.type === 'number' || component.resultType === 'number' || isMoney(component);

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

export const cellOf = (within: JsonValue | undefined, component: FormComponent) =>
  valueAt(within, bindingOf(component)?.split('.') ?? []);

export function filesIn(value: JsonValue | undefined): StoredFile[] {
  const isFile = (item: JsonValue) =>
    isObject(item) && [item.id, item.name, item.sha256].every((each) => typeof each === 'string');
  return (Array.isArray(value) ? value.filter(isFile) : []) as StoredFile[];
}

/** As an input shows it. */
export function spelt(value: JsonValue | undefined): string {
  if (value == null) return '';
  return typeof value === 'string' ? value : stringifyJson(value);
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
