/** Fields that stand in for form-js's own. Its number field rounds to a double and reads "12,000"
 * as twelve, its calendar and its list know only English, and it has no field for people. */
import {
  Datetime,
  Description,
  Errors,
  Label,
  Numberfield,
  Select,
  Taglist,
  Textfield,
  useSingleLineTemplateEvaluation,
} from '@bpmn-io/form-js-viewer';
import { h, type ComponentChildren, type FunctionComponent } from 'preact';
import { useState } from 'preact/hooks';
import { PeoplePicker } from '../people/pickers';
import { digitsOf } from './numbers';
import { holdsPeople, labelOf, type FormComponent } from './schema';
import { t } from './texts';

export type ValuePath = (string | number)[];

interface FieldProps {
  field: FormComponent;
  fieldInstance: { valuePath: ValuePath };
  domId: string;
  value: string | number | string[] | null | undefined;
  errors?: string[];
  disabled?: boolean;
  readonly?: boolean;
  onChange: (update: { value: unknown }) => void;
  onBlur?: () => void;
}

type Renderer = FunctionComponent<FieldProps> & { config?: object };

/** form-js holds doubles, for its conditions. This holds the digits behind them. */
export interface ExactDigits {
  get: (path: ValuePath, value: number) => string;
  set: (path: ValuePath, digits: string) => void;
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
      <Label htmlFor={domId} label={label} required={field.validate?.required} />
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

function NumberField(props: FieldProps & { digits: ExactDigits }) {
  const { field, fieldInstance, value, digits } = props;
  const [typed, setTyped] = useState<{ text: string; value: FieldProps['value'] }>();
  const stored = typeof value === 'number' ? digits.get(fieldInstance.valuePath, value) : value;

  function change(text: string) {
    const exact = digitsOf(text);
    // form-js reports "NaN" as not being a number.
    let parsed: string | number | null = text.trim() === '' ? null : 'NaN';
    if (exact) {
      digits.set(fieldInstance.valuePath, exact);
      parsed = field.serializeToString ? exact : Number(exact);
    }
    setTyped({ text, value: parsed });
    props.onChange({ value: parsed });
  }

  return (
    <Frame {...props}>
      <div class="input adorned-input">
        <Adornment template={field.appearance?.prefixAdorner} />
        <input
          {...inputProps(props)}
          inputMode="decimal"
          autocomplete="off"
          value={typed && typed.value === value ? typed.text : String(stored ?? '')}
          onInput={(event) => change(event.currentTarget.value)}
        />
        <Adornment template={field.appearance?.suffixAdorner} />
      </div>
    </Frame>
  );
}

function DateField(props: FieldProps) {
  const today = new Date().toLocaleDateString('sv');
  return (
    <Frame {...props}>
      <input
        {...inputProps(props)}
        class="input"
        type="date"
        min={props.field.disallowPassedDates ? today : undefined}
        max="9999-12-31"
        value={String(props.value ?? '')}
        onInput={(event) => props.onChange({ value: event.currentTarget.value || null })}
      />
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
        value={options.findIndex(({ value }) => value === props.value)}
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
          value={[props.value ?? []].flat().map(String).filter(Boolean)}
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

/** A tag list drops the values that are not among its options, and one of people has none. */
function keepingPeople(renderer: Renderer): Renderer {
  const { sanitizeValue } = Taglist.config;
  const keep = (input: { formField: FormComponent; value: unknown }): unknown =>
    holdsPeople(input.formField) ? input.value : sanitizeValue(input);
  return Object.assign(renderer, { config: { ...renderer.config, sanitizeValue: keep } });
}

export function customFields(digits: ExactDigits): Record<string, Renderer> {
  const ExactField = (props: FieldProps) => <NumberField {...props} digits={digits} />;
  return {
    number: replacing(Numberfield, ExactField, () => true),
    datetime: replacing(Datetime, DateField, ({ subtype = 'date' }) => subtype === 'date'),
    select: replacing(Select, SelectField, hasFixedOptions),
    textfield: replacing(Textfield, PeopleField, holdsPeople),
    taglist: keepingPeople(replacing(Taglist, PeopleField, holdsPeople)),
  };
}
