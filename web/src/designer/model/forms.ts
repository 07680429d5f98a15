/** The forms that a process keeps, and the variables that the model is known to have. */
import { flowElementsOf, is, textOf, type Moddle } from '../../diagram/bpmn';
import { read, readList, vendorElements, write } from './attributes';
import type { Comparison } from './condition';
import type { Editor } from './editor';
import { eventDefinitionOf } from './triggers';

/** Of form-js. */
export interface Component {
  type: string;
  id?: string;
  key?: string;
  path?: string;
  label?: string;
  dateLabel?: string;
  values?: { label: string; value: string }[];
  disabled?: boolean;
  readonly?: boolean | string;
  components?: Component[];
}

export interface Variable {
  name: string;
  label: string;
  type?: Comparison['type'];
  isList?: boolean;
  /** By the form itself, for every step. */
  isLocked?: boolean;
  values?: { label: string; value: string }[];
}

export const formsOf = (editor: Editor, process: Moddle) =>
  editor.extensionsOf(process).filter((each) => each.$type === 'bf:Form');

export const formTitle = (form: Moddle) => form.name ?? form.id;

/** Undefined for a damaged one, which the validator reports. */
export function schemaOf(form: Moddle): Component | undefined {
  try {
    return JSON.parse(textOf(form, 'schema')) as Component;
  } catch {
    return undefined;
  }
}

const TYPES: Record<string, Comparison['type']> = { number: 'number', checkbox: 'boolean' };

export function fieldsOf(parent: Component | undefined): Variable[] {
  const fields = (parent?.components ?? []).flatMap((component): Variable[] => {
    const { type, key, path, label, dateLabel, values, disabled, readonly } = component;
    const [name, member] = (key ?? path ?? '').split('.');
    if (!name) return fieldsOf(component);
    return [
      {
        name,
        label: [label, dateLabel].find(Boolean) ?? name,
        type: key && !member ? (TYPES[type] ?? 'text') : undefined,
        isList: ['checklist', 'taglist'].includes(type),
        isLocked: disabled === true || readonly === true,
        values,
      },
    ];
  });
  return onceEach(fields);
}

function onceEach(variables: Variable[]): Variable[] {
  const byName = new Map<string, Variable>();
  for (const variable of variables)
    if (!byName.has(variable.name)) byName.set(variable.name, variable);
  return [...byName.values()];
}

/** Suggestions only: the validator says whether a variable is provided. */
export function variablesOf(editor: Editor, process: Moddle): Variable[] {
  const others = flowElementsOf(process).flatMap((element) => [
    read(element, 'flowable:initiator'),
    ...readList(element, 'bf:writes'),
    ...vendorElements(editor, element, 'out').map((mapping) => textOf(mapping, 'target')),
  ]);
  return onceEach([
    ...formsOf(editor, process).flatMap((form) => fieldsOf(schemaOf(form))),
    ...others.filter(Boolean).map((name) => ({ name, label: name })),
  ]);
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

/** What steps say of a field follows it when it is renamed, and goes when it is removed. */
export function saveForm(editor: Editor, process: Moddle, form: Moddle, schema: Component) {
  const names = (parent?: Component) => fieldsOf(parent).map(({ name }) => name);
  const before = names(schemaOf(form));
  const after = names(schema);
  const gone = before.filter((name) => !after.includes(name));
  const come = after.filter((name) => !before.includes(name));
  const successors = gone.length === 1 && come.length === 1 ? come : [];
  editor.inOneStep(() => {
    editor.set(form, { schema: JSON.stringify(schema, null, 2) });
    const stillThere = formsOf(editor, process).flatMap((each) => names(schemaOf(each)));
    const follow = (name: string) => {
      if (!gone.includes(name)) return [name];
      return stillThere.includes(name) ? [name, ...successors] : successors;
    };
    for (const step of stepsOf(process)) {
      for (const setting of ['bf:writes', 'bf:hidden', 'bf:recheck']) {
        const listed = readList(step, setting);
        if (!listed.some((name) => gone.includes(name))) continue;
        const whenEmpty = setting === 'bf:writes' ? 'none' : '';
        write(editor, step, { [setting]: listed.flatMap(follow).join(' ') || whenEmpty });
      }
    }
  });
}
