/** The variables that a model is known to have. */
import { stringifyJson } from '../lib/api/json';
import { flowElementsOf, textOf, type Moddle } from '../domain/diagram/bpmn';
import {
  boundComponents,
  labelOf,
  variableOf,
  type FormComponent,
  type FormSchema,
} from '../domain/forms/schema';
import { read, readList, vendorElements } from './attributes';
import type { Comparison } from './rules';
import type { Editor } from './editor';
import { formsOf, schemaOf } from './forms';

export interface Variable {
  name: string;
  label: string;
  type?: Comparison['type'];
  isList?: boolean;
  /** By the form itself, for every step. */
  isLocked?: boolean;
  values?: { label: string; value: string }[];
}

const TYPES: Record<string, Comparison['type']> = { number: 'number', checkbox: 'boolean' };

function variableFrom(component: FormComponent): Variable {
  const { type, key, values, disabled, readonly } = component;
  const name = variableOf(component) ?? '';
  return {
    name,
    label: labelOf(component),
    type: key === name ? (TYPES[type] ?? 'text') : undefined,
    isList: ['checklist', 'taglist'].includes(type),
    isLocked: disabled === true || readonly === true,
    values: Array.isArray(values)
      ? values.map(({ label, value }) => ({
          label,
          value: typeof value === 'string' ? value : stringifyJson(value),
        }))
      : undefined,
  };
}

function onceEach(variables: Variable[]): Variable[] {
  const byName = new Map<string, Variable>();
  for (const variable of variables)
    if (!byName.has(variable.name)) byName.set(variable.name, variable);
  return [...byName.values()];
}

export const fieldsIn = (...schemas: (FormSchema | undefined)[]) =>
  onceEach(schemas.flatMap((schema) => boundComponents(schema)).map(variableFrom));

export const fieldsOf = (...forms: Moddle[]) => fieldsIn(...forms.map(schemaOf));

/** Suggestions only: the validator says whether a variable is provided. */
export function variablesOf(editor: Editor, process: Moddle): Variable[] {
  const others = flowElementsOf(process).flatMap((element) => [
    read(element, 'flowable:initiator'),
    ...readList(element, 'bf:writes'),
    ...vendorElements(editor, element, 'out').map((mapping) => textOf(mapping, 'target')),
  ]);
  return onceEach([
    ...fieldsOf(...formsOf(editor, process)),
    ...others.filter(Boolean).map((name) => ({ name, label: name })),
  ]);
}

export const asOptions = (variables: Variable[]) =>
  variables.map(({ name, label }) => ({ value: name, label }));
