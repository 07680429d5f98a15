/** For a model with no form: one input for each variable that it reads. */
import { useImperativeHandle, useState } from 'preact/hooks';
import {
  ExactNumber,
  exactNumber,
  parseJson,
  stringifyJson,
  type JsonValue,
} from '../../lib/api/json';
import { common } from '../../lib/i18n/common';
import { Field, Select, TextArea, TextInput } from '../../ui';
import type { Step } from '../../lib/api/types';
import type { EditorProps } from './editor';
import { setting } from './edits';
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
  if (kind === 'list' && Array.isArray(value)) return (value as string[]).join(', ');
  return typeof value === 'string' ? value : stringifyJson(value);
}

/** Undefined when the text is not of that kind. */
function valueFor(text: string, kind: Kind): JsonValue | undefined {
  if (kind === 'string') return text || null;
  if (kind === 'list')
    return text
      .split(/[,，、;；]/)
      .map((item) => item.trim())
      .filter(Boolean);
  if (text.trim() === '') return null;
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

export function PlainFields({ fields, sheet, handle }: EditorProps & Pick<Step, 'fields'>) {
  const [typed, setTyped] = useState(new Map<string, string>());
  const [showsErrors, setShowsErrors] = useState(false);
  const inputs = fields.map(({ name, type }) => {
    const kind = kindOf(sheet.base[name], type);
    const value = sheet.values[name];
    const held = textFor(value, kind);
    const text = typed.get(name) ?? held;
    // Fresh data may have come in under what was typed.
    const meant = valueFor(text, kind);
    const isStale = meant !== undefined && textFor(meant, kind) !== held;
    return { name, kind, text: isStale ? held : text };
  });
  type Input = (typeof inputs)[number];
  const isWrong = ({ text, kind }: Input) => valueFor(text, kind) === undefined;

  useImperativeHandle(handle, () => ({
    check() {
      setShowsErrors(true);
      return !inputs.some((input) => typed.has(input.name) && isWrong(input));
    },
  }));

  function change({ name, kind }: Input, text: string) {
    const value = valueFor(text, kind);
    sheet.change([name], value === undefined ? () => undefined : setting(value));
    setTyped(new Map(typed).set(name, text));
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
        const control = { value: text, onValue: (entered: string) => change(input, entered) };
        const stored = sheet.base[name];
        const Text = typeof stored === 'string' && stored.includes('\n') ? TextArea : TextInput;
        const error =
          showsErrors && typed.has(name) && isWrong(input)
            ? t(kind === 'number' ? 'notNumber' : 'notJson')
            : undefined;
        return (
          <Field
            key={name}
            label={name}
            error={error}
            hint={kind === 'list' ? t('listHint') : undefined}
          >
            {kind === 'boolean' ? <Select {...control} options={answers} /> : <Text {...control} />}
          </Field>
        );
      })}
    </>
  );
}
