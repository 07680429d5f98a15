/** Fields that stand in for form-js's own. Its number field rounds to a double and reads "12,000"
 * as twelve, its calendar and its list know only English, and it has no field for people. Its
 * dates, choices and file picker also rewrite a value that they do not know, unasked. */
import {
  Checklist,
  Datetime,
  Description,
  Errors,
  FilePicker,
  Label,
  Numberfield,
  Radio,
  Select,
  Taglist,
  Textfield,
  useExpressionEvaluation,
  useSingleLineTemplateEvaluation,
  type Form,
} from '@bpmn-io/form-js-viewer';
import { h, type ComponentChildren, type FunctionComponent } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { exactNumber, stringifyJson, type JsonValue } from '../../lib/api/json';
import { PeoplePicker } from '../people/pickers';
import type { Sheet } from './editor';
import type { ValuePath } from './edits';
import { momentToInput, momentToStore } from './moments';
import { digitsOf } from './numbers';
import { holdsPeople, isEmpty, isObject, labelOf, valueAt, type FormComponent } from './schema';
import { t } from './texts';

export interface FieldUpdate {
  value?: JsonValue;
  /** What to store, where form-js can hold only something near it. */
  exact?: JsonValue;
}

interface FieldProps {
  field: FormComponent;
  fieldInstance: { valuePath: ValuePath };
  domId: string;
  value: JsonValue | undefined;
  errors?: string[];
  disabled?: boolean;
  readonly?: boolean;
  onChange: (update: FieldUpdate) => void;
  onBlur?: () => void;
}

type Renderer = FunctionComponent<FieldProps> & { config?: object };

function spelt(value: JsonValue | undefined): string {
  if (value == null) return '';
  return typeof value === 'string' ? value : stringifyJson(value);
}

/** The text as it was typed, for as long as the field holds what that gave. */
function useTyped(held: JsonValue | undefined) {
  const [typed, setTyped] = useState<{ text: string; gave: JsonValue }>();
  return [typed && spelt(typed.gave) === spelt(held) ? typed.text : undefined, setTyped] as const;
}

function Frame({
  field,
  domId,
  errors = [],
  children,
}: FieldProps & { children: ComponentChildren }) {
  const label = field.type === 'datetime' ? labelOf(field) : field.label;
  return (
    <div class={`fjs-form-field${errors.length > 0 ? ' fjs-has-errors' : ''}`}>
      <Label htmlFor={domId} label={label} required={field.validate?.required === true} />
      {children}
      <Description id={`${domId}-description`} description={field.description} />
      <Errors id={`${domId}-error-message`} errors={errors} />
    </div>
  );
}

function inputProps({ domId, disabled, readonly, errors = [], onBlur }: FieldProps) {
  return {
    id: domId,
    disabled: disabled === true || readonly === true,
    onBlur,
    'aria-invalid': errors.length > 0,
    'aria-describedby': `${domId}-description ${domId}-error-message`,
  };
}

function Adornment({ template }: { template?: string }) {
  const text = useSingleLineTemplateEvaluation(template ?? '', { debug: true }) as string;
  return text ? <span class="muted">{text}</span> : null;
}

/** form-js reports "NaN" as not being a number. */
function drawnNumber(value: JsonValue, { serializeToString }: FormComponent): JsonValue {
  if (isEmpty(value)) return null;
  if (!/^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(spelt(value))) return 'NaN';
  return serializeToString ? spelt(value) : Number(value);
}

function NumberField(props: FieldProps & { sheet: Sheet }) {
  const { field, fieldInstance, sheet } = props;
  const held = valueAt(sheet.values, fieldInstance.valuePath);
  const [typed, setTyped] = useTyped(held);

  function change(text: string) {
    const digits = digitsOf(text);
    let exact: JsonValue = text.trim() === '' ? null : text;
    if (digits) exact = field.serializeToString ? digits : exactNumber(digits);
    setTyped({ text, gave: exact });
    props.onChange({ value: drawnNumber(digits ?? exact, field), exact });
  }

  return (
    <Frame {...props}>
      <div class="input adorned-input">
        <Adornment template={field.appearance?.prefixAdorner} />
        <input
          {...inputProps(props)}
          inputMode="decimal"
          autocomplete="off"
          value={typed ?? spelt(held)}
          onInput={(event) => change(event.currentTarget.value)}
        />
        <Adornment template={field.appearance?.suffixAdorner} />
      </div>
    </Frame>
  );
}

function MomentField(props: FieldProps) {
  const { subtype = 'date', disallowPassedDates, timeSerializingFormat } = props.field;
  const [typed, setTyped] = useTyped(props.value);
  const held = spelt(props.value);
  const text = typed ?? momentToInput(held, subtype);
  const timeOfDay = (time: string) => (subtype === 'datetime' ? `T${time}` : '');
  const range = subtype !== 'time' && {
    min: disallowPassedDates ? new Date().toLocaleDateString('sv') + timeOfDay('00:00') : undefined,
    max: `9999-12-31${timeOfDay('23:59')}`,
  };

  function change(entered: string) {
    const value = momentToStore(entered, subtype, timeSerializingFormat);
    setTyped({ text: entered, gave: value });
    props.onChange({ value });
  }

  return (
    <Frame {...props}>
      <input
        {...inputProps(props)}
        {...range}
        class="input"
        type={subtype === 'datetime' ? 'datetime-local' : subtype}
        value={text}
        onInput={(event) => change(event.currentTarget.value)}
      />
      {held && !text && <small class="muted">{t('storedAs', { value: held })}</small>}
    </Frame>
  );
}

function SelectField(props: FieldProps) {
  const options = props.field.values ?? [];
  const choose = (index: number) => props.onChange({ value: options[index]?.value ?? null });
  return (
    <Frame {...props}>
      <select
        {...inputProps(props)}
        class="input"
        value={options.findIndex(
          ({ value }) => stringifyJson(value) === stringifyJson(props.value),
        )}
        onChange={(event) => choose(Number(event.currentTarget.value))}
      >
        <option value={-1}>{t('choose')}</option>
        {options.map(({ label }, index) => (
          <option key={index} value={index}>
            {label}
          </option>
        ))}
      </select>
    </Frame>
  );
}

const hasFixedOptions = ({ values, searchable }: FormComponent) =>
  !searchable && values !== undefined && values.every(({ label }) => !label.startsWith('='));

function PeopleField(props: FieldProps) {
  const isMultiple = props.field.type === 'taglist';
  return (
    <Frame {...props}>
      <fieldset class="plain-fieldset" disabled={inputProps(props).disabled}>
        <PeoplePicker
          label={labelOf(props.field)}
          isMultiple={isMultiple}
          value={[props.value ?? []].flat().map(spelt).filter(Boolean)}
          onValue={(ids) => props.onChange({ value: isMultiple ? ids : (ids[0] ?? '') })}
        />
      </fieldset>
    </Frame>
  );
}

function replacing(
  original: unknown,
  Custom: Renderer,
  fits: (field: FormComponent) => boolean,
): Renderer {
  const Original = original as Renderer;
  const renderer = (props: FieldProps) => h(fits(props.field) ? Custom : Original, props);
  return Object.assign(renderer, { config: Original.config });
}

/** `drawn` gives what form-js is to hold for a loaded value. */
function loading(
  renderer: Renderer,
  drawn: (value: JsonValue, field: FormComponent) => JsonValue,
): Renderer {
  const sanitizeValue = (input: { value: JsonValue; formField: FormComponent }) =>
    drawn(input.value, input.formField);
  return Object.assign(renderer, { config: { ...renderer.config, sanitizeValue } });
}

function optionsIn(listed: unknown): { label: string; value: JsonValue }[] {
  return (Array.isArray(listed) ? (listed as JsonValue[]) : []).flatMap((option) => {
    const { label, value } = isObject(option) ? option : { label: option, value: option };
    return value == null ? [] : [{ label: spelt(label ?? value), value }];
  });
}

/** Offers the value that a choice holds, although it is not among its options. Once the options
 * change, as the cities do with the country, form-js may clear it. */
function Choice({ Inner, sheet, ...props }: FieldProps & { Inner: Renderer; sheet: Sheet }) {
  const { field, value } = props;
  const computed: unknown = useExpressionEvaluation(field.valuesExpression ?? '');
  const fromData = field.valuesKey ? sheet.base[field.valuesKey] : field.values;
  const listed = stringifyJson(optionsIn(field.valuesExpression ? computed : fromData));
  const [listedFirst] = useState(listed);
  const isMultiple = field.type === 'checklist' || field.type === 'taglist';
  const held = stringifyJson(isMultiple ? value : [value].filter((each) => !isEmpty(each)));
  const offering = useMemo(() => {
    const values = optionsIn(JSON.parse(listed));
    const known = new Set(values.map((option) => stringifyJson(option.value)));
    for (const each of listed === listedFirst ? (JSON.parse(held) as JsonValue[]) : [])
      if (!known.has(stringifyJson(each))) values.push({ label: spelt(each), value: each });
    return { ...field, values, valuesKey: undefined, valuesExpression: undefined };
  }, [field, listed, held]);
  return <Inner {...props} field={offering} />;
}

export function customFields(form: Form, sheet: Sheet): Record<string, Renderer> {
  // A line's fields stay on the page when it is removed, and then show the next line.
  let linesRemoved = 0;
  form.on('repeatRenderManager.remove', () => {
    linesRemoved++;
  });
  const files = form.get<{ hasKey: (key: unknown) => boolean }>('fileRegistry');
  const always = (original: unknown, Custom: Renderer) => replacing(original, Custom, () => true);
  const choice = (Inner: unknown) =>
    always(Inner, (props) => (
      <Choice key={linesRemoved} {...props} Inner={Inner as Renderer} sheet={sheet} />
    ));
  const asItIs = (value: JsonValue) => value;
  // No option can stand for a null.
  const asList = (value: JsonValue) =>
    Array.isArray(value) ? value.filter((item) => item !== null) : [];
  return {
    number: loading(
      always(Numberfield, (props) => <NumberField {...props} sheet={sheet} />),
      drawnNumber,
    ),
    datetime: loading(always(Datetime, MomentField), asItIs),
    select: loading(choice(replacing(Select, SelectField, hasFixedOptions)), asItIs),
    radio: loading(choice(Radio), asItIs),
    checklist: loading(choice(Checklist), asList),
    taglist: loading(choice(replacing(Taglist, PeopleField, holdsPeople)), asList),
    textfield: replacing(Textfield, PeopleField, holdsPeople),
    filepicker: always(FilePicker, (props) =>
      h(FilePicker as unknown as Renderer, {
        ...props,
        value: files.hasKey(props.value) ? props.value : '',
      }),
    ),
  };
}
