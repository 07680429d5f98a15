/** A form drawn by form-js. It is large, so only StepForm loads this module, on demand. */
import { Form } from '@bpmn-io/form-js-viewer';
import '@bpmn-io/form-js-viewer/dist/assets/form-js.css';
import { useEffect, useImperativeHandle, useRef, useState } from 'preact/hooks';
import { ApiError } from '../api/error';
import {
  ExactNumber,
  exactNumber,
  stringifyJson,
  type JsonValue,
  type Variables,
} from '../api/json';
import { Notice } from '../ui';
import { customFields, type ExactDigits, type ValuePath } from './customFields';
import type { FormJsProps } from './editor';
import { isObject, valueAt } from './schema';
import { t, translateFormJs } from './texts';
import './form-js.css';

/** Digits that were typed, or else those that the server sent, while they still fit the value. */
function digitsBehind(original: Variables): ExactDigits {
  const typed = new Map<string, string>();
  return {
    set: (path, digits) => typed.set(path.join('.'), digits),
    get(path, value) {
      const sent = valueAt(original, path);
      const known = [
        typed.get(path.join('.')),
        sent instanceof ExactNumber ? sent.value : undefined,
      ];
      return known.find((digits) => Number(digits) === value) ?? String(value);
    },
  };
}

function withExactNumbers(
  value: JsonValue | undefined,
  digits: ExactDigits,
  path: ValuePath = [],
): JsonValue {
  if (typeof value === 'number') return exactNumber(digits.get(path, value));
  if (Array.isArray(value))
    return value.map((item, index) => withExactNumbers(item, digits, [...path, index]));
  if (!isObject(value)) return value ?? null;
  const members = Object.entries(value);
  return Object.fromEntries(
    members.map(([name, member]) => [name, withExactNumbers(member, digits, [...path, name])]),
  );
}

function newForm(container: HTMLElement | null, digits: ExactDigits): Form {
  const options = {
    container,
    // While it waits, a change to another field would wipe what was just typed.
    debounce: false,
    additionalModules: [{ translate: ['value', translateFormJs] }],
  };
  const form = new Form(options);
  const registry = form.get<{ register: (type: string, renderer: unknown) => void }>('formFields');
  for (const [type, renderer] of Object.entries(customFields(digits)))
    registry.register(type, renderer);
  return form;
}

export function FormJs(props: FormJsProps) {
  const container = useRef<HTMLDivElement>(null);
  const form = useRef<Form>();
  const latest = useRef(props);
  latest.current = props;
  const [digits] = useState(() => digitsBehind(props.values));
  const [failure, setFailure] = useState<string>();
  const [isImported, setImported] = useState(false);
  const exact = (data: unknown) => withExactNumbers(data as Variables, digits) as Variables;

  useEffect(() => {
    const created = newForm(container.current, digits);
    form.current = created;
    created.on('changed', () => {
      const data = created._getSubmitData();
      // The fields register only once they are drawn. Until then, there is nothing to tell.
      if (Object.keys(data).length > 0) latest.current.onChange(exact(data));
    });
    created
      .importSchema(props.schema, JSON.parse(stringifyJson(props.values)) as Variables)
      .catch((thrown: unknown) => setFailure(ApiError.from(thrown).message))
      .finally(() => setImported(true));
    return () => created.destroy();
  }, []);
  useEffect(() => {
    if (isImported) props.onDrawn();
  }, [isImported]);

  useImperativeHandle(props.handle, () => ({
    submit() {
      const result = failure ? undefined : form.current?.submit();
      if (result && Object.keys(result.errors).length === 0) return exact(result.data);
      const firstWrong = '.fjs-has-errors :is(input, select, textarea, [tabindex])';
      setTimeout(() => container.current?.querySelector<HTMLElement>(firstWrong)?.focus());
      return undefined;
    },
  }));

  return (
    <>
      {failure && <Notice tone="danger" title={t('broken', { cause: failure })} />}
      <div ref={container} class="step-form" />
    </>
  );
}
