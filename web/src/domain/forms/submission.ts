/** Which variables a form sends. */
import type { JsonValue, Variables } from '../../lib/api/json';
import type { Step } from '../../lib/api/types';
import type { Sheet } from './editor';
import { applied, type Edit, type ValuePath } from './edits';
import {
  allComponents,
  boundComponents,
  isEmpty,
  isList,
  isLocked,
  type FormComponent,
  variableOf,
  type FormSchema,
} from './schema';

type IsShown = (path: ValuePath) => boolean;

interface Filling {
  step: Step;
  schema: FormSchema;
  /** As they were loaded. */
  variables: Variables;
  isNew: boolean;
  mayWrite: (variable: string) => boolean;
}

/** What was typed into a field that a condition has since hidden is taken back. */
function shownOf(edit: Edit | undefined, isShown: IsShown, path: ValuePath): Edit | undefined {
  if (!edit || !isShown(path)) return undefined;
  const within = (key: string | number, inner?: Edit) => shownOf(inner, isShown, [...path, key]);
  if (edit.lines)
    return { lines: edit.lines.map((line, at) => ({ ...line, edit: within(at, line.edit) })) };
  if (!edit.members) return edit;
  const members = Object.entries(edit.members)
    .map(([name, inner]) => [name, within(name, inner)] as const)
    .filter(([, inner]) => inner);
  return members.length > 0 ? { members: Object.fromEntries(members) } : undefined;
}

const hasDefault = (field: FormComponent) =>
  !isLocked(field) && !isEmpty(field.defaultValue) && field.defaultValue !== false;

/** What an untouched field gives for a variable that does not exist. A default that the person saw
 * is their answer. So is an unticked box, in a new request or where the process asks for it. */
function answerFor(name: string, blank: JsonValue, { step, schema, isNew }: Filling) {
  const components = boundComponents(schema).filter((each) => variableOf(each) === name);
  if (allComponents({ components }).some(hasDefault)) return blank;
  if (!isNew && !step.reads.includes(name)) return undefined;
  if (Array.isArray(blank) && components.some(isList)) return [];
  return isEmpty(blank) ? undefined : blank;
}

export function submission(sheet: Sheet, filling: Filling, isShown: IsShown = () => true) {
  const { variables, isNew, mayWrite } = filling;
  const sent: Variables = {};
  for (const name of Object.keys(sheet.values).filter(mayWrite)) {
    const base = sheet.base[name];
    const edit = shownOf(sheet.edit?.members?.[name], isShown, [name]);
    let value: JsonValue | undefined;
    if (edit) value = applied(base, edit, !isNew);
    else if (base === undefined || !isShown([name])) continue;
    else if (!Object.hasOwn(variables, name)) value = answerFor(name, base, filling);
    else if (isNew) value = base;
    if (value !== undefined) sent[name] = value;
  }
  return sent;
}
