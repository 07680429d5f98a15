/** A form drawn by form-js. It is large, so only StepForm loads this module, on demand. */
import { Form } from '@bpmn-io/form-js-viewer';
import '@bpmn-io/form-js-viewer/dist/assets/form-js.css';
import { useEffect, useImperativeHandle, useRef, useState } from 'preact/hooks';
import { ApiError } from '../../lib/api/error';
import { stringifyJson, type JsonValue, type Variables } from '../../lib/api/json';
import { Notice } from '../../ui';
import { blankOf, drawable } from './blanks';
import { customFields, type FieldUpdate } from './customFields';
import type { FormJsProps, Sheet } from './editor';
import { addingLine, editAt, removingLine, setting, type ValuePath } from './edits';
import { isEmpty, isList, valueAt, type FormComponent } from './schema';
import { t, translateFormJs } from './texts';
import './form-js.css';

interface FieldInstance {
  id: string;
  valuePath: ValuePath;
}

/** form-js holds numbers as doubles. */
const rounded = (value: unknown) => JSON.parse(stringifyJson(value)) as unknown;
const looksSame = (left: unknown, right: unknown) =>
  JSON.stringify(rounded(left)) === JSON.stringify(rounded(right));

/** form-js's data is only for drawing: it has rounded, respelt and dropped values. So each change
 * is made to the sheet as well, and nothing else is read back. */
function recordChanges(form: Form, sheet: Sheet) {
  const opened = sheet.edit;
  const workingFormulas = new Set<FormComponent>();
  form.on('reset', () => sheet.change([], () => opened));
  form.on('repeatRenderManager.remove', (line: { dataPath: ValuePath; index: number }) =>
    sheet.change(line.dataPath, removingLine(line.index)),
  );
  type Update = FieldUpdate & { field: FormComponent; fieldInstance: FieldInstance };
  form.on(
    'field.updated',
    ({ field, fieldInstance: { valuePath }, value = null, exact }: Update) => {
      const before = valueAt(sheet.values, valuePath);
      const items = Array.isArray(before) ? before : [];
      if (isList(field)) {
        if ((value as unknown[]).length > items.length)
          sheet.change(valuePath, addingLine(blankOf(field)));
      } else if (field.type === 'expression') {
        // One that has never given anything may read what is hidden from this person.
        if (value !== null) workingFormulas.add(field);
        const result = rounded(value) as JsonValue;
        if (workingFormulas.has(field))
          sheet.change(valuePath, (base) =>
            looksSame(base, result) ? undefined : { value: result },
          );
      } else if (Array.isArray(value)) {
        const kept = value.map((item) => items.find((each) => looksSame(each, item)) ?? item);
        sheet.change(valuePath, setting([...items.filter((item) => item === null), ...kept]));
      } else {
        sheet.change(valuePath, setting(exact ?? value));
      }
    },
  );
}

/** As on the server, a stored value that is left alone has only to be there where it is required.
 * A rule that is a formula may read what was changed, and so counts from the first change. */
function spareStoredValues(form: Form, sheet: Sheet) {
  const fields = form.get<{ get: (id: string) => FormComponent | undefined }>('formFieldRegistry');
  const validator = form.get<{
    validateFieldInstance: (instance: FieldInstance, value: unknown) => string[];
  }>('validator');
  const validate = validator.validateFieldInstance.bind(validator);
  validator.validateFieldInstance = (instance, value) => {
    const rules: unknown[] = Object.values(fields.get(instance.id)?.validate ?? {});
    const hasFormula = rules.some((rule) => typeof rule === 'string' && rule.startsWith('='));
    const stored = valueAt(sheet.values, instance.valuePath);
    const counts =
      editAt(sheet.edit, hasFormula ? [] : instance.valuePath) !== undefined ||
      isEmpty(stored) ||
      stored === false;
    return counts ? validate(instance, value) : [];
  };
}

function newForm(container: HTMLElement | null, { sheet, isNew }: FormJsProps): Form {
  const options = {
    container,
    // While it waits, a change to another field would wipe what was just typed.
    debounce: false,
    additionalModules: [{ translate: ['value', translateFormJs] }],
  };
  const form = new Form(options);
  const registry = form.get<{ register: (type: string, renderer: unknown) => void }>('formFields');
  for (const [type, renderer] of Object.entries(customFields(form, sheet)))
    registry.register(type, renderer);
  recordChanges(form, sheet);
  if (!isNew) spareStoredValues(form, sheet);
  return form;
}

function shownIn(form: Form | undefined) {
  const registry = form?.get<{ getAll: () => FieldInstance[] }>('formFieldInstanceRegistry');
  const paths = (registry?.getAll() ?? []).flatMap(({ valuePath }) =>
    valuePath.map((_, index) => valuePath.slice(0, index + 1).join('.')),
  );
  const shown = new Set(paths);
  return (path: ValuePath) => shown.has(path.join('.'));
}

/** It draws one sheet. For another, give it a new key. */
export function FormJs(props: FormJsProps) {
  const container = useRef<HTMLDivElement>(null);
  const form = useRef<Form>();
  const [failure, setFailure] = useState<string>();
  const [isImported, setImported] = useState(false);

  useEffect(() => {
    const created = newForm(container.current, props);
    form.current = created;
    const data = drawable(props.schema, props.sheet.values);
    created
      .importSchema(rounded(props.schema), rounded(data) as Variables)
      .catch((thrown: unknown) => setFailure(ApiError.from(thrown).message))
      .finally(() => setImported(true));
    return () => created.destroy();
  }, []);
  useEffect(() => {
    if (isImported) props.onDrawn();
  }, [isImported]);

  useImperativeHandle(props.handle, () => ({
    check() {
      const result = failure ? undefined : form.current?.submit();
      if (result && Object.keys(result.errors).length === 0) return true;
      const firstWrong = '.fjs-has-errors :is(input, select, textarea, [tabindex])';
      setTimeout(() => container.current?.querySelector<HTMLElement>(firstWrong)?.focus());
      return false;
    },
    shown: () => shownIn(form.current),
  }));

  return (
    <>
      {failure && <Notice tone="danger" title={t('broken', { cause: failure })} />}
      <div ref={container} class="step-form" />
    </>
  );
}
