/** The rules that any field can have, and the checks across fields. */
import { Plus, Sigma, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { spelt } from '../../../domain/forms/schema';
import type { FormCheck } from '../../../lib/api/form';
import { defineTexts } from '../../../lib/i18n/texts';
import { isFeel } from '../../../modeling/formulaText';
import type { Place } from '../../../modeling/record';
import { variablesIn } from '../../../modeling/variables';
import { Button, Field, IconButton, Select } from '../../../ui';
import { ConditionEditor } from '../formulas/ConditionEditor';
import { FormulaDialog } from '../formulas/FormulaDialog';
import { describeFormula } from '../formulas/recipes';
import type { Scope } from '../formulas/scope';
import { ValueInput } from '../formulas/ValueInput';
import { storedValue } from '../formulas/values';
import { LazyInput } from '../properties/inputs';
import type { FieldProps } from './context';

const t = defineTexts({
  edit: ['Edit the formula', '编辑公式'],
  required: ['Required', '必填'],
  locked: ['Locked', '锁定'],
  never: ['No', '否'],
  always: ['Yes', '是'],
  when: ['When…', '满足条件时…'],
  shown: ['Shown', '显示'],
  alwaysShown: ['Always', '始终显示'],
  showWhen: ['Only when…', '满足条件时显示…'],
  hideWhen: ['Except when…', '满足条件时隐藏…'],
  hiddenHint: ['While it is not shown, it has no value.', '不显示时，其内容会被清空。'],
  preset: ['Default', '默认值'],
  none: ['None', '无'],
  fixed: ['A fixed value', '固定值'],
  formula: ['A formula', '公式'],
  value: ['Default value', '默认内容'],
  today: ['Today', '今天'],
  now: ['Now', '当前时间'],
  me: ['The applicant', '申请人'],
  manager: ['The applicant’s manager', '申请人的上级'],
  department: ['The applicant’s department', '申请人所在部门'],
  name: ['The applicant’s name', '申请人姓名'],
  check: ['Check {number}', '校验 {number}'],
  mustHold: ['This must hold', '必须满足'],
  message: ['Otherwise say', '不满足时提示'],
  firstMessage: ['Please check what you have entered.', '请检查填写的内容。'],
  addCheck: ['Add a check', '添加校验'],
  removeCheck: ['Remove this check', '删除此校验'],
});

interface FormulaProps {
  scope: Scope;
  value: string;
  own?: Place;
  onValue: (formula: string) => void;
}

export function FormulaSetting(props: FormulaProps) {
  const [isOpen, setOpen] = useState(false);
  const { scope, value } = props;
  return (
    <>
      {value && <code class="formula-text">{describeFormula(value, scope.operands)}</code>}
      <div>
        <Button isSmall icon={Sigma} onClick={() => setOpen(true)}>
          {t('edit')}
        </Button>
      </div>
      {isOpen && <FormulaDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

/** A choice that leaves the value empty, such as "When…" with no condition yet, is kept here. */
function useMode<Mode extends string>(stored: Mode | undefined, whenEmpty: Mode) {
  const [chosen, setChosen] = useState<Mode>(whenEmpty);
  return [stored ?? chosen, setChosen] as const;
}

type FlagMode = 'never' | 'always' | 'when';

interface FlagProps {
  label: string;
  modes: FlagMode[];
  scope: Scope;
  value?: boolean | string;
  onValue: (value: true | string) => void;
}

function FlagOrCondition({ label, modes, scope, value, onValue }: FlagProps) {
  const stored = value === true ? 'always' : undefined;
  const [mode, setMode] = useMode<FlagMode>(isFeel(value) ? 'when' : stored, 'never');
  return (
    <Field label={label} isGroup>
      <Select
        aria-label={label}
        options={modes.map((each) => ({ value: each, label: t(each) }))}
        value={mode}
        onValue={(next) => {
          setMode(next === 'always' ? 'never' : next);
          onValue(next === 'always' || '');
        }}
      />
      {mode === 'when' && (
        <ConditionEditor
          scope={scope}
          value={isFeel(value) ? value : ''}
          onValue={(condition) => {
            setMode('when');
            onValue(condition);
          }}
        />
      )}
    </Field>
  );
}

export function RequiredSetting({ edits, scope, field, address }: FieldProps) {
  return (
    <FlagOrCondition
      label={t('required')}
      modes={['never', 'always', 'when']}
      scope={scope}
      value={field.validate?.required}
      onValue={(required) => edits.setIn(address, 'validate', { required })}
    />
  );
}

/** A lock that holds at every step is a matter for the grid. */
export function LockedSetting({ edits, scope, field, address }: FieldProps) {
  return (
    <FlagOrCondition
      label={t('locked')}
      modes={['never', 'when']}
      scope={scope}
      value={isFeel(field.readonly) ? field.readonly : ''}
      onValue={(readonly) => edits.set(address, { readonly })}
    />
  );
}

const SHOWINGS = ['alwaysShown', 'showWhen', 'hideWhen'] as const;

/** A form says when to hide. Unlike not(…), this also hides while the condition meets an empty field. */
const unless = (condition: string) =>
  condition && `=if (${condition.slice(1)}) then false else true`;
const UNLESS = /^=if \((.*)\) then false else true$/s;

export function ShownSetting({ edits, scope, place, field, address }: FieldProps) {
  const hide = field.conditional?.hide ?? '';
  const condition = hide.replace(UNLESS, '=$1');
  const stored = condition === hide ? 'hideWhen' : 'showWhen';
  const [mode, setMode] = useMode<(typeof SHOWINGS)[number]>(
    hide ? stored : undefined,
    'alwaysShown',
  );
  function save(next: typeof mode, text = condition) {
    const byMode = { alwaysShown: '', showWhen: unless(text), hideWhen: text };
    setMode(next);
    edits.setIn(address, 'conditional', { hide: byMode[next] });
  }
  const operands = scope.operands.filter((each) => each.place?.address !== place.address);
  return (
    <Field label={t('shown')} hint={hide && t('hiddenHint')} isGroup>
      <Select
        aria-label={t('shown')}
        options={SHOWINGS.map((value) => ({ value, label: t(value) }))}
        value={mode}
        onValue={save}
      />
      {mode !== 'alwaysShown' && (
        <ConditionEditor
          scope={{ ...scope, operands }}
          value={condition}
          onValue={(text) => save(mode, text)}
        />
      )}
    </Field>
  );
}

/** By the directory or the type of the field's value. */
const PRESETS = [
  { of: 'date', name: 'today', formula: '=today()' },
  { of: 'datetime', name: 'now', formula: '=now()' },
  { of: 'person', name: 'me', formula: '=applicant().id' },
  { of: 'person', name: 'manager', formula: '=applicant().manager' },
  { of: 'department', name: 'department', formula: '=applicant().department' },
  { of: 'text', name: 'name', formula: '=applicant().name' },
] as const;

export function DefaultSetting({ edits, scope, place, field, address }: FieldProps) {
  const [variable, ...others] = variablesIn(place, '');
  const value = field.defaultValue ?? undefined;
  const isFree = !variable?.values && !variable?.isList;
  const presets = PRESETS.filter(
    ({ of }) => isFree && of === (variable?.directory ?? variable?.type),
  );
  const preset = presets.find(({ formula }) => formula === value);
  const kind = isFeel(value) ? 'formula' : 'fixed';
  const [mode, setMode] = useMode<string>(
    value === undefined ? undefined : (preset?.name ?? kind),
    'none',
  );
  if (!variable?.type || others.length > 0) return null;
  const names = ['none', ...presets.map(({ name }) => name), 'fixed', 'formula'] as const;
  const first = Array.isArray(value) ? value[0] : value;
  function choose(name: string) {
    const formula = presets.find((each) => each.name === name)?.formula;
    setMode(formula ? 'none' : name);
    edits.set(address, { defaultValue: formula });
  }
  return (
    <Field label={t('preset')} isGroup>
      <Select
        aria-label={t('preset')}
        options={names.map((name) => ({ value: name, label: t(name) }))}
        value={mode}
        onValue={choose}
      />
      {mode === 'fixed' && (
        <ValueInput
          label={t('value')}
          variable={variable}
          value={spelt(first)}
          onValue={(text) => {
            const stored = isFeel(text) ? `=${JSON.stringify(text)}` : storedValue(text, variable);
            setMode('fixed');
            edits.set(address, { defaultValue: stored });
          }}
        />
      )}
      {mode === 'formula' && (
        <FormulaSetting
          scope={scope}
          value={isFeel(value) ? value : ''}
          onValue={(defaultValue) => edits.set(address, { defaultValue })}
        />
      )}
    </Field>
  );
}

interface ChecksProps {
  label: string;
  scope: Scope;
  checks?: FormCheck[];
  onChecks: (change: (checks: FormCheck[]) => FormCheck[]) => void;
}

/** A check with no condition yet. */
const PASSES = '=true';

export function Checks({ label, scope, checks: given, onChecks }: ChecksProps) {
  const checks = Array.isArray(given) ? given : [];
  const onCheck = (index: number, changes: Partial<FormCheck>) =>
    onChecks((all) => all.map((check, at) => (at === index ? { ...check, ...changes } : check)));
  const remove = (index: number) => onChecks((all) => all.filter((_, at) => at !== index));
  const add = () => onChecks((all) => [...all, { require: PASSES, message: t('firstMessage') }]);
  return (
    <Field label={label} isGroup>
      {checks.map((check, index) => (
        <div
          key={`${index}/${checks.length}`}
          class="form-check"
          role="group"
          aria-label={t('check', { number: index + 1 })}
        >
          <div class="row">
            <span class="grow">{t('mustHold')}</span>
            <IconButton isSmall icon={X} label={t('removeCheck')} onClick={() => remove(index)} />
          </div>
          <ConditionEditor
            scope={scope}
            value={check.require === PASSES ? '' : check.require}
            onValue={(condition) => onCheck(index, { require: condition || PASSES })}
          />
          <Field label={t('message')}>
            <LazyInput
              value={check.message}
              onValue={(message) => onCheck(index, { message: message || t('firstMessage') })}
            />
          </Field>
        </div>
      ))}
      <div>
        <Button isSmall icon={Plus} onClick={add}>
          {t('addCheck')}
        </Button>
      </div>
    </Field>
  );
}
