/** What the model says of a field follows it when it is renamed. Its marks go when it is removed. */
import { flowElementsOf, is, type Moddle } from '../domain/diagram/bpmn';
import type { FormSchema } from '../domain/forms/schema';
import { expressionIn, read, readList, write } from './attributes';
import { conditionFrom, expressionOf } from './condition';
import type { Editor } from './editor';
import { formsOf, stepsOf } from './forms';
import { setCondition } from './routes';
import { fieldsOf, type Variable } from './variables';

const namesOf = (variables: Variable[]) => variables.map(({ name }) => name);

const without = (names: string[], others: string[]) =>
  names.filter((name) => !others.includes(name));

function updateMarks(editor: Editor, step: Moddle, follow: (name: string) => string[]) {
  for (const setting of ['bf:writes', 'bf:hidden', 'bf:recheck']) {
    const listed = readList(step, setting);
    const updated = listed.flatMap(follow).join(' ');
    if (updated === listed.join(' ')) continue;
    write(editor, step, { [setting]: updated || (setting === 'bf:writes' ? 'none' : '') });
  }
}

function updateReaders(editor: Editor, node: Moddle, renamed: (name: string) => string) {
  const settings = ['bf:correlateBy'];
  if (read(node, 'bf:approvers') === 'field') settings.push('bf:approverValue');
  for (const setting of settings) write(editor, node, { [setting]: renamed(read(node, setting)) });
}

/** Undefined for a formula, which is left to its author and the validator. */
function updatedCondition(route: Moddle, renamed: (name: string) => string) {
  const expression = expressionIn(route, 'conditionExpression');
  const condition = conditionFrom(expression);
  if (!expression || !condition) return undefined;
  if (condition.comparisons.every(({ variable }) => renamed(variable) === variable))
    return expression;
  for (const comparison of condition.comparisons)
    comparison.variable = renamed(comparison.variable);
  return expressionOf(condition);
}

export function saveForm(editor: Editor, process: Moddle, form: Moddle, schema: FormSchema) {
  const forms = formsOf(editor, process);
  const earlier = fieldsOf(...forms);
  const ownBefore = namesOf(fieldsOf(form));
  editor.inOneStep(() => {
    editor.set(form, { schema: JSON.stringify(schema, null, 2) });
    const variables = fieldsOf(...forms);
    const ownAfter = namesOf(fieldsOf(form));
    const gone = without(ownBefore, ownAfter);
    const come = without(ownAfter, ownBefore);
    const successors = gone.length === 1 && come.length === 1 ? come : [];
    const isInAnotherForm = (name: string) => namesOf(variables).includes(name);
    const follow = (name: string) => {
      if (!gone.includes(name)) return [name];
      return isInAnotherForm(name) ? [name, ...successors] : successors;
    };
    const renamed = (name: string) => follow(name)[0] ?? name;

    for (const step of stepsOf(process)) updateMarks(editor, step, follow);
    for (const element of flowElementsOf(process)) {
      if (is(element, 'FlowNode')) updateReaders(editor, element, renamed);
      const condition = updatedCondition(element, renamed);
      if (!condition) continue;
      if (element.name) setCondition(editor, element, condition, variables, earlier);
      else editor.setExpression(element, 'conditionExpression', condition);
    }
  });
}
