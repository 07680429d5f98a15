/** Which variables a form sends. It echoes no default and no formula: the server adds those. */
import type { JsonValue, Variables } from '../../lib/api/json';
import type { Step } from '../../lib/api/types';
import type { Sheet } from './editor';
import { applied } from './edits';
import { isEmpty } from './schema';

interface Loaded {
  step: Step;
  variables: Variables;
  isNew: boolean;
}

export function submission(sheet: Sheet, { step, variables, isNew }: Loaded): Variables {
  function sentFor(name: string): JsonValue | undefined {
    const edit = sheet.edit?.members?.[name];
    if (Object.hasOwn(variables, name) && !isNew)
      return edit && applied(sheet.base[name], edit, true);
    const value = sheet.values[name];
    // An unticked box or an empty list is an answer only where the process asks for one.
    const isEntered = (edit !== undefined || Array.isArray(value)) && !isEmpty(value);
    const isCleared = edit?.value === null;
    return isNew || isEntered || isCleared || step.reads.includes(name) ? value : undefined;
  }
  const names = Object.keys(sheet.values).filter((name) => name !== step.decision?.variable);
  return Object.fromEntries(
    names.map((name) => [name, sentFor(name)]).filter(([, value]) => value !== undefined),
  ) as Variables;
}
