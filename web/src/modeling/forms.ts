/** The forms that a process keeps, and the steps that show them. */
import { flowElementsOf, is, type Moddle } from '../domain/diagram/bpmn';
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

export const isRequestStart = (element: Moddle) =>
  is(element, 'StartEvent') && is(element.$parent, 'Process') && !eventDefinitionOf(element);

/** Those that a person does. */
export const stepsOf = (process: Moddle) =>
  flowElementsOf(process).filter((each) => is(each, 'UserTask') || isRequestStart(each));

/** Where the request is filled in. */
export const isApplicants = (step: Moddle) =>
  isRequestStart(step) ||
  read(step, 'bf:passFirstTime') === 'true' ||
  (read(step, 'bf:approvers') === 'initiator' && !read(step, 'bf:writes'));

/** An approver is not meant to rewrite the request. Marks that the step has already are kept. */
export function giveForm(editor: Editor, step: Moddle, id: string) {
  const writes = read(step, 'bf:writes') || (isApplicants(step) ? '' : 'none');
  write(editor, step, { 'bf:form': id, 'bf:writes': writes });
}

/** Every step shows it. */
export function addForm(editor: Editor, process: Moddle, name: string) {
  const id = `${process.id}_form`;
  const schema = JSON.stringify({ type: 'default', id, components: [] });
  editor.inOneStep(() => {
    editor.swapExtension(
      process,
      undefined,
      editor.create('bf:Form', process, { id, name, schema }),
    );
    for (const step of stepsOf(process)) giveForm(editor, step, id);
  });
}

/** Once it has no field left. The steps then show plain fields, and may set any variable. */
export function removeForms(editor: Editor, process: Moddle) {
  editor.inOneStep(() => {
    for (const step of stepsOf(process)) {
      const writes = read(step, 'bf:writes');
      write(editor, step, { 'bf:form': '', 'bf:writes': writes === 'none' ? '' : writes });
    }
    for (const form of formsOf(editor, process)) editor.swapExtension(process, form, undefined);
  });
}
