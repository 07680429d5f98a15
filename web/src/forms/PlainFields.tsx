/** For a model with no form: one input for each variable that it reads. */
import { useImperativeHandle, useState } from 'preact/hooks';
import { ExactNumber, exactNumber, parseJson, stringifyJson, type JsonValue } from '../api/json';
import { common } from '../i18n/common';
import { Field, Select, TextInput } from '../ui';
import type { Step } from '../workflow/types';
import type { EditorProps } from './editor';
import { digitsOf } from './numbers';
import { t } from './texts';

type Kind = 'string' | 'number' | 'boolean' | 'list' | 'json';

/** The value that a variable has tells its kind better than the model can. */
function kindOf(value: JsonValue | undefined, type: string | null | undefined): Kind {
  if (value == null && type === 'object') return 'json';
  if (value == null)
    return (['number', 'boolean', 'list'] as const).find((kind) => kind === type) ?? 'string';
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value === 'number' || value instanceof ExactNumber) return 'number';
  const isWord = (item: JsonValue) => typeof item === 'string' && /^[^,，、;；\s]+$/.test(item);
  return Array.isArray(value) && value.every(isWord) ? 'list' : 'json';
}

function textFor(value: JsonValue | undefined, kind: Kind): string {
  if (value == null) return '';
  if (kind === 'list') return (value as string[]).join(', ');
  return typeof value === 'string' ? value : stringifyJson(value);
}

/** Undefined when the text is not of that kind. */
function valueFor(text: string, kind: Kind): JsonValue | undefined {
  if (text.trim() === '') return null;
  if (kind === 'string') return text;
  if (kind === 'list')
    return text
      .split(/[,，、;；]/)
      .map((item) => item.trim())
      .filter(Boolean);
  if (kind === 'number') {
    const digits = digitsOf(text);
    return digits && exactNumber(digits);
  }
  try {
    return parseJson(text) as JsonValue;
  } catch {
    return undefined;
  }
}

export function PlainFields({
  fields,
  values,
  handle,
  onChange,
}: EditorProps & Pick<Step, 'fields'>) {
  const [inputs, setInputs] = useState(() =>
    fields.map(({ name, type }) => {
      const kind = kindOf(values[name], type);
      return { name, kind, text: textFor(values[name], kind) };
    }),
  );
  const [showsErrors, setShowsErrors] = useState(false);
  const valuesOf = (each: typeof inputs) =>
    Object.fromEntries(each.map(({ name, text, kind }) => [name, valueFor(text, kind) ?? null]));
  const isWrong = ({ text, kind }: (typeof inputs)[number]) => valueFor(text, kind) === undefined;

  useImperativeHandle(handle, () => ({
    submit() {
      setShowsErrors(true);
      return inputs.some(isWrong) ? undefined : valuesOf(inputs);
    },
  }));

  function change(name: string, text: string) {
    const changed = inputs.map((input) => (input.name === name ? { ...input, text } : input));
    setInputs(changed);
    onChange(valuesOf(changed));
  }

  const answers = [
    { value: '', label: t('notSet') },
    { value: 'true', label: common('yes') },
    { value: 'false', label: common('no') },
  ];
  return (
    <>
      {inputs.map((input) => {
        const { name, kind, text } = input;
        const control = { value: text, onValue: (typed: string) => change(name, typed) };
        const error =
          showsErrors && isWrong(input)
            ? t(kind === 'number' ? 'notNumber' : 'notJson')
            : undefined;
        return (
          <Field
            key={name}
            label={name}
            error={error}
            hint={kind === 'list' ? t('listHint') : undefined}
          >
            {kind === 'boolean' ? (
              <Select {...control} options={answers} />
            ) : (
              <TextInput {...control} />
            )}
          </Field>
        );
      })}
    </>
  );
}
