import { numberToStore, withThousands } from '../../../domain/forms/numbers';
import { isEmpty, spelt } from '../../../domain/forms/schema';
import { Value } from '../../../domain/forms/Value';
import { columnTitle } from '../../../domain/lists/lists';
import { PeoplePicker } from '../../../domain/people/pickers';
import type { JsonValue } from '../../../lib/api/json';
import type { ListColumn } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import { DateInput, Field, Select, TextInput } from '../../../ui';

export function Cell({ column, value }: { column?: ListColumn; value?: JsonValue }) {
  if (column?.type === 'number' && !isEmpty(value)) return <>{withThousands(spelt(value))}</>;
  if (column?.type === 'date' && !isEmpty(value)) return <span class="nowrap">{spelt(value)}</span>;
  const properties = column?.type === 'person' ? { picker: 'person' } : undefined;
  return <Value value={value} component={{ type: 'textfield', properties }} />;
}

/** From what `CellInput` holds. What is no number is kept, so that the server points it out. */
export function cellToStore({ type }: ListColumn, text: string): JsonValue {
  if (text.trim() === '') return null;
  if (type === 'boolean') return text === 'true';
  return type === 'number' ? numberToStore(text, {}) : text.trim();
}

interface InputProps {
  column: ListColumn;
  value: string;
  onValue: (text: string) => void;
}

export function CellInput({ column, ...input }: InputProps) {
  const { type } = column;
  const label = columnTitle(column);
  const answers = [
    { value: '', label: '' },
    { value: 'true', label: common('yes') },
    { value: 'false', label: common('no') },
  ];
  return (
    <Field label={label} isGroup={type === 'person'}>
      {type === 'person' && (
        <PeoplePicker
          label={label}
          value={input.value ? [input.value] : []}
          onValue={([id = '']) => input.onValue(id)}
        />
      )}
      {type === 'date' && <DateInput {...input} />}
      {type === 'boolean' && <Select options={answers} {...input} />}
      {type === 'number' && <TextInput inputMode="decimal" {...input} />}
      {type === 'text' && <TextInput {...input} />}
    </Field>
  );
}
