import { Search } from 'lucide-preact';
import type { ComponentChildren, ComponentProps } from 'preact';
import { useId } from 'preact/hooks';
import { common } from '../lib/i18n/common';

export interface Valued<Value> {
  value: Value;
  onValue: (value: Value) => void;
}

interface FieldProps {
  label: string;
  hint?: string;
  error?: string;
  isRequired?: boolean;
  /** For what is not one native control, such as a picker or several checkboxes. */
  isGroup?: boolean;
  children: ComponentChildren;
}

export function Field({ label, hint, error, isRequired, isGroup, children }: FieldProps) {
  const Wrapper = isGroup ? 'div' : 'label';
  return (
    <div
      class="field"
      role={isGroup ? 'group' : undefined}
      aria-label={isGroup ? label : undefined}
    >
      <Wrapper class="field-control">
        <span class={isRequired ? 'field-label is-required' : 'field-label'}>{label}</span>
        {children}
      </Wrapper>
      {hint && <small class="muted">{hint}</small>}
      {error && (
        <small class="field-error" role="alert">
          {error}
        </small>
      )}
    </div>
  );
}

type Native<Tag extends 'input' | 'textarea' | 'select'> = Omit<ComponentProps<Tag>, 'value'>;

export function TextInput({ onValue, ...rest }: Valued<string> & Native<'input'>) {
  return <input class="input" {...rest} onInput={(event) => onValue(event.currentTarget.value)} />;
}

export function TextArea({ onValue, ...rest }: Valued<string> & Native<'textarea'>) {
  return (
    <textarea
      class="input"
      rows={3}
      {...rest}
      onInput={(event) => onValue(event.currentTarget.value)}
    />
  );
}

export interface Option<Value extends string> {
  value: Value;
  label: string;
}

type SelectProps<Value extends string> = Valued<Value> & {
  options: readonly Option<Value>[];
} & Pick<Native<'select'>, 'disabled' | 'required' | 'aria-label'>;

export function Select<Value extends string>({ options, onValue, ...rest }: SelectProps<Value>) {
  return (
    <select
      class="input"
      {...rest}
      onChange={(event) => onValue(event.currentTarget.value as Value)}
    >
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** For a list that has a checkbox for each item. */
export function toggled<Item>(items: readonly Item[], item: Item, isOn: boolean): Item[] {
  const others = items.filter((other) => other !== item);
  return isOn ? [...others, item] : others;
}

type CheckboxProps = Valued<boolean> & { disabled?: boolean; children: ComponentChildren };

export function Checkbox({ value, onValue, disabled, children }: CheckboxProps) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onValue(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}

type ChoicesProps<Value extends string> = Valued<Value> & {
  label: string;
  options: readonly (Option<Value> & { hint?: ComponentChildren })[];
};

/** Radio buttons, as cards with room to explain each. */
export function Choices<Value extends string>(props: ChoicesProps<Value>) {
  const name = useId();
  return (
    <Field label={props.label} isGroup>
      {props.options.map(({ value, label, hint }) => (
        <label key={value} class="choice">
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onValue(value)}
          />
          <span class="grow">
            <strong>{label}</strong>
            {hint && <small class="muted">{hint}</small>}
          </span>
        </label>
      ))}
    </Field>
  );
}

export function SearchBox(props: Valued<string> & { placeholder?: string }) {
  return (
    <div class="search-box">
      <Search />
      <TextInput
        type="search"
        aria-label={common('search')}
        {...props}
        placeholder={props.placeholder ?? common('search')}
      />
    </div>
  );
}
