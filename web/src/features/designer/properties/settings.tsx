/** One control for one setting, worded by the vocabulary. */
import type { ComponentChildren } from 'preact';
import { getAll } from '../../../lib/api/client';
import { useLoad } from '../../../ui/hooks';
import type { Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts, textIn, type Text } from '../../../lib/i18n/texts';
import { PeoplePicker } from '../../../domain/people/pickers';
import { Checkbox, Choices, Field, Select } from '../../../ui';
import { Picker } from '../../../ui/Picker';
import type { UnknownName } from '../api';
import { expressionIn, idsIn, isFormula } from '../../../modeling/attributes';
import { asOptions } from '../../../modeling/variables';
import { SETTINGS, type SettingName } from '../../../modeling/vocabulary';
import { useSubject } from './context';
import { LazyInput, type LazyInputProps } from './inputs';
import { useUnknownNames } from './unknownNames';

const t = defineTexts({ search: ['Search by name', '按名称搜索'] });

interface Setting {
  name: SettingName;
  /** A part of the selected element that holds the setting. */
  of?: Moddle;
}

type Typed = Setting & Partial<Omit<LazyInputProps, 'label'>>;

const said = (text?: Text) => text && textIn(text);
export const labelOfSetting = (name: SettingName) => textIn(SETTINGS[name].label);

/** All that the vocabulary has, or else `only` those. */
export function optionsOf(name: SettingName, only?: readonly string[]) {
  return Object.entries(SETTINGS[name].options ?? {})
    .filter(([value]) => !only || only.includes(value))
    .map(([value, { label, hint }]) => ({ value, label: textIn(label), hint: said(hint) }));
}

export function Labelled(props: {
  name: SettingName;
  isGroup?: boolean;
  error?: string;
  children: ComponentChildren;
}) {
  return (
    <Field label={labelOfSetting(props.name)} hint={said(SETTINGS[props.name].hint)} {...props} />
  );
}

const NAME_KINDS: Partial<Record<SettingName, UnknownName['kind']>> = {
  'flowable:assignee': 'user',
  'flowable:candidateUsers': 'user',
  'flowable:candidateGroups': 'group',
  'flowable:collection': 'user',
  'bf:endpoint': 'endpoint',
};

export function TextSetting({
  name,
  of,
  names = NAME_KINDS[name],
  ...input
}: Typed & { names?: UnknownName['kind'] }) {
  const { get, set } = useSubject(of);
  const { problemsIn } = useUnknownNames(names);
  return (
    <Labelled name={name} error={problemsIn(get(name))}>
      <LazyInput value={get(name)} onValue={(value) => set({ [name]: value })} {...input} />
    </Labelled>
  );
}

export function VariableSetting(props: Typed) {
  const { variables } = useSubject();
  const suggestions = asOptions(variables);
  return <TextSetting suggestions={suggestions} {...props} />;
}

/** For one that is a child element with an expression in it. */
export function ExpressionSetting({ name, of, ...input }: Typed & { of: Moddle }) {
  const { editor } = useSubject();
  const onValue = (value: string) => editor.setExpression(of, name, value);
  return <TextSetting name={name} value={expressionIn(of, name)} onValue={onValue} {...input} />;
}

interface ChoiceProps extends Setting {
  /** What an absent attribute means, where that is not the first option. */
  whenAbsent?: string;
  label?: string;
  value?: string;
  onValue?: (value: string) => void;
}

export function ChoiceSetting({ name, of, whenAbsent, ...override }: ChoiceProps) {
  const { get, set } = useSubject(of);
  const options = optionsOf(name);
  const absent = [whenAbsent, options[0]?.value].find(Boolean) ?? '';
  const value = override.value ?? (get(name) || absent);
  const chosen = options.find((option) => option.value === value);
  return (
    <Field
      label={override.label ?? labelOfSetting(name)}
      hint={chosen?.hint ?? said(SETTINGS[name].hint)}
    >
      <Select
        options={chosen ? options : [...options, { value, label: value }]}
        value={value}
        onValue={override.onValue ?? ((word) => set({ [name]: word === absent ? '' : word }))}
      />
    </Field>
  );
}

/** For a choice that needs all its options explained at once. */
export function CardsSetting({ name, only, whenAbsent = '' }: ChoiceProps & { only: string[] }) {
  const { get, set } = useSubject();
  return (
    <Choices
      label={labelOfSetting(name)}
      options={optionsOf(name, only)}
      value={get(name) || whenAbsent}
      onValue={(word) => set({ [name]: word })}
    />
  );
}

export function Flag(props: {
  name: SettingName;
  value: boolean;
  onValue: (value: boolean) => void;
}) {
  const hint = said(SETTINGS[props.name].hint);
  return (
    <div class="field">
      <Checkbox {...props}>{labelOfSetting(props.name)}</Checkbox>
      {hint && <small class="muted flag-hint">{hint}</small>}
    </div>
  );
}

export function FlagSetting({ name, of, whenAbsent = false }: Setting & { whenAbsent?: boolean }) {
  const { get, set } = useSubject(of);
  return (
    <Flag
      name={name}
      value={get(name) ? /^(true|1)$/i.test(get(name)) : whenAbsent}
      onValue={(value) => set({ [name]: value === whenAbsent ? '' : String(value) })}
    />
  );
}

/** For one of BPMN's own, which bpmn-js keeps as a boolean. */
export function StandardFlag({ name }: { name: SettingName }) {
  const { editor, element } = useSubject();
  const onValue = (value: boolean) => editor.set(element, { [name]: value });
  return <Flag name={name} value={element.get(name) !== false} onValue={onValue} />;
}

interface ListProps {
  label: string;
  value: string[];
  onValue: (ids: string[]) => void;
  problemOf: (id: string) => string | undefined;
}

/** Groups and departments are few, so all are fetched and their names are known at once. */
export function NamedPicker({ route, ...props }: ListProps & { route: string }) {
  const { data = [] } = useLoad(() => getAll<{ id: string; name: string }>(route), [route]);
  const search = async (text: string) =>
    (await getAll<{ id: string; name: string }>(route)).filter(({ id, name }) =>
      `${id} ${name}`.toLowerCase().includes(text.toLowerCase()),
    );
  const nameOf = (id: string) => data.find((each) => each.id === id)?.name ?? id;
  return <Picker {...props} isMultiple search={search} nameOf={nameOf} placeholder={t('search')} />;
}

const KIND_IN = {
  people: 'user',
  groups: 'group',
  departments: 'department',
  posts: 'post',
} as const;

interface PickerProps extends Setting {
  from: keyof typeof KIND_IN;
  label?: string;
  hint?: string;
  onValue?: (list: string) => void;
}

/** A formula that an imported file has there stays a formula. */
export function PickerSetting(props: PickerProps) {
  const { name, of, from, label = labelOfSetting(name), hint } = props;
  const { get, set } = useSubject(of);
  const { onValue = (list: string) => set({ [name]: list }) } = props;
  const { problemOf } = useUnknownNames(KIND_IN[from], of);
  if (isFormula(get(name)))
    return <TextSetting name={name} of={of} names={KIND_IN[from]} kind="formula" />;
  const list = {
    label,
    problemOf,
    value: idsIn(name, get(name)),
    onValue: (ids: string[]) => onValue(ids.join(',')),
  };
  return (
    <Field label={label} hint={hint ?? said(SETTINGS[name].hint)} isGroup>
      {from === 'people' ? (
        <PeoplePicker {...list} isMultiple />
      ) : (
        <NamedPicker {...list} route={`/${from}`} />
      )}
    </Field>
  );
}
