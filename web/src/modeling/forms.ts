/** The forms that a process keeps, and the steps that show them. */
import { flowElementsOf, is, textOf, type Moddle } from '../domain/diagram/bpmn';
import type { FormSchema } from '../domain/forms/schema';
import { labelOf } from './kinds';
import { read, write } from './attributes';
import type { Editor } from './editor';
import { eventDefinitionOf } from './triggers';

export const formsOf = (editor: Editor, process: Moddle) =>
  editor.extensionsOf(process).filter((each) => each.$type === 'bf:Form');

/** An imported form has no name, and goes by the first step that shows it. */
export function formTitle(form: Moddle, process: Moddle): string {
  const step = stepsOf(process).find((each) => read(each, 'bf:form') === form.id);
  return form.name ?? (step ? labelOf(step) : form.id);
}

/** Undefined for a damaged one, which the validator reports. */
export function schemaOf(form: Moddle): FormSchema | undefined {
  try {
    return JSON.parse(textOf(form, 'schema')) as FormSchema;
  } catch {
    return undefined;
  }
}

export const isRequestStart = (element: Moddle) =>
  is(element, 'StartEvent') && is(element.$parent, 'Process') && !eventDefinitionOf(element);

/** Those that a person does. */
export const stepsOf = (process: Moddle) =>
  flowElementsOf(process).filter((each) => is(each, 'UserTask') || isRequestStart(each));

/** '' takes it away. An approver who is shown the request's form is not meant to rewrite it. */
export function giveForm(editor: Editor, step: Moddle, id: string) {
  const fillsItIn = is(step, 'StartEvent') || read(step, 'bf:approvers') === 'initiator';
  write(editor, step, {
    'bf:form': id,
    'bf:writes': id && !fillsItIn ? 'none' : '',
    'bf:hidden': '',
  });
}

/** A process's first form is the request's, so every step shows it. */
export function addForm(editor: Editor, process: Moddle, name: string, forStep?: Moddle): Moddle {
  const forms = formsOf(editor, process);
  let number = 1;
  while (forms.some(({ id }) => id === `form_${number}`)) number++;
  const id = `form_${number}`;
  const schema = JSON.stringify({ type: 'default', id, components: [] });
  const form = editor.create('bf:Form', process, { id, name, schema });
  editor.inOneStep(() => {
    editor.swapExtension(process, undefined, form);
    if (forms.length === 0) for (const step of stepsOf(process)) giveForm(editor, step, id);
    if (forStep) write(editor, forStep, { 'bf:form': id, 'bf:writes': '', 'bf:hidden': '' });
  });
  return form;
}

export function removeForm(editor: Editor, process: Moddle, form: Moddle) {
  editor.inOneStep(() => {
    for (const step of stepsOf(process).filter((each) => read(each, 'bf:form') === form.id)) {
      giveForm(editor, step, '');
    }
    editor.swapExtension(process, form, undefined);
  });
}
