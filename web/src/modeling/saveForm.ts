/** What the model says of a field follows it when it is renamed. Its marks go when it is removed. */
import { flowElementsOf, is, type Moddle } from '../domain/diagram/bpmn';
import type { FormSchema } from '../domain/forms/schema';
import { toastError } from '../ui';
import { expressionIn, read, readList, write } from './attributes';
import type { Editor } from './editor';
import { formsOf, schemaOf, stepsOf } from './forms';
import { setCondition } from './routes';
import { conditions } from './rules';
import { fieldsIn, fieldsOf, type Variable } from './variables';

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

/** A formula is left to its author and the validator. */
async function updatedConditions(process: Moddle, renamed: (name: string) => string) {
  const updated = new Map<Moddle, string>();
  for (const route of flowElementsOf(process)) {
    const expression = expressionIn(route, 'conditionExpression');
    const condition = expression && conditions.of(expression);
    if (!condition) continue;
    const comparisons = condition.comparisons.map((row) => ({ ...row, field: renamed(row.field) }));
    const isSame = condition.comparisons.every(({ field }) => renamed(field) === field);
    updated.set(route, isSame ? expression : await conditions.write({ ...condition, comparisons }));
  }
  return updated;
}

/** `onSaved` is called before anything is rendered again. */
export async function saveForm(
  editor: Editor,
  process: Moddle,
  form: Moddle,
  schema: FormSchema,
  onSaved: () => void,
) {
  const forms = formsOf(editor, process);
  const earlier = fieldsOf(...forms);
  const variables = fieldsIn(...forms.map((each) => (each === form ? schema : schemaOf(each))));
  const ownBefore = namesOf(fieldsOf(form));
  const ownAfter = namesOf(fieldsIn(schema));
  const gone = without(ownBefore, ownAfter);
  const come = without(ownAfter, ownBefore);
  const successors = gone.length === 1 && come.length === 1 ? come : [];
  const isInAnotherForm = (name: string) => namesOf(variables).includes(name);
  const follow = (name: string) => {
    if (!gone.includes(name)) return [name];
    return isInAnotherForm(name) ? [name, ...successors] : successors;
  };
  const renamed = (name: string) => follow(name)[0] ?? name;
  // The form is kept even if the server cannot be asked. The validator then finds the old name.
  const updated = await updatedConditions(process, renamed).catch((thrown: unknown) => {
    toastError(thrown);
    return [];
  });

  editor.inOneStep(() => {
    editor.set(form, { schema: JSON.stringify(schema, null, 2) });
    for (const step of stepsOf(process)) updateMarks(editor, step, follow);
    for (const element of flowElementsOf(process))
      if (is(element, 'FlowNode')) updateReaders(editor, element, renamed);
    for (const [route, condition] of updated) {
      if (route.name) setCondition(editor, route, condition, variables, earlier);
      else editor.setExpression(route, 'conditionExpression', condition);
    }
  });
  onSaved();
}
