/** The settings that only some kinds of field have. */
import { Plus, Sigma, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { isMoney, isSourced, spelt } from '../../../domain/forms/schema';
import type { FormComponent } from '../../../lib/api/form';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { isFeel, withLabels } from '../../../modeling/formulaText';
import { Button, Checkbox, Field, IconButton, Select } from '../../../ui';
import { FormulaDialog } from '../formulas/FormulaDialog';
import { ValueInput } from '../formulas/ValueInput';
import { storedValue } from '../formulas/values';
import { LazyInput, wholeNumber } from '../properties/inputs';
import type { FieldProps } from './context';
import { newOption } from './fieldKinds';
import { OptionSource } from './OptionSource';
import { FormulaSetting } from './RuleSettings';

const t = defineTexts({
  min: ['At least', '最小值'],
  max: ['At most', '最大值'],
  minLength: ['Fewest characters', '最少字数'],
  maxLength: ['Most characters', '最多字数'],
  minDay: ['Earliest', '最早日期'],
  maxDay: ['Latest', '最晚日期'],
  minDays: ['Fewest days', '最少天数'],
  maxDays: ['Most days', '最多天数'],
  minLines: ['Fewest lines', '最少行数'],
  maxLines: ['Most lines', '最多行数'],
  minChoices: ['Fewest choices', '最少选几项'],
  maxChoices: ['Most choices', '最多选几项'],
  byFormula: ['{limit}, by a formula', '用公式设置{limit}'],
  crossed: ['No value can meet both limits.', '下限大于上限，任何内容都无法通过。'],
  decimals: ['Decimal places', '小数位数'],
  prefixAdorner: ['Sign before it', '前置符号'],
  suffixAdorner: ['Unit after it', '后置单位'],
  capitals: ['Show it in Chinese capitals', '显示人民币大写'],
  options: ['Options', '选项'],
  optionsHint: ['What people see, and what is stored.', '左侧是显示的文字，右侧是保存的值。'],
  optionsFrom: ['They come from “{name}”.', '选项来自“{name}”。'],
  optionLabel: ['Shown as', '显示文字'],
  optionValue: ['Stored as', '保存的值'],
  optionTaken: ['Each option needs a value of its own.', '每个选项的值不能为空，也不能重复。'],
  formula: ['Formula', '公式'],
  result: ['It gives', '结果类型'],
  any: ['Anything', '不限'],
  number: ['A number', '数字'],
  money: ['Money', '金额'],
  text: ['Text', '文本'],
  date: ['A date', '日期'],
  boolean: ['Yes or no', '是否'],
  unit: ['Taken in', '最小单位'],
  day: ['Whole days', '天'],
  halfDay: ['Half days', '半天'],
  count: ['It counts', '时长计算'],
  workdays: ['Working days', '按工作日'],
  days: ['Calendar days', '按自然日'],
  accept: ['It takes', '文件类型'],
  pictures: ['Pictures', '图片'],
  documents: ['Pictures and PDFs', '图片和 PDF'],
  multiple: ['Several files', '允许多个文件'],
  format: ['Format', '格式'],
  email: ['An email address', '邮箱地址'],
  phone: ['A phone number', '电话号码'],
  pattern: ['Pattern', '正则表达式'],
});

const LIMITS = {
  min: 'min',
  max: 'max',
  minLength: 'minLength',
  maxLength: 'maxLength',
  minDay: 'min',
  maxDay: 'max',
  minDays: 'min',
  maxDays: 'max',
  minLines: 'minItems',
  maxLines: 'maxItems',
  minChoices: 'minItems',
  maxChoices: 'maxItems',
} as const;

type LimitName = keyof typeof LIMITS;

function Limit({ edits, scope, field, address, name }: FieldProps & { name: LimitName }) {
  const [isWriting, setWriting] = useState(false);
  const label = t(name);
  const member = LIMITS[name];
  const value = field.validate?.[member];
  const variable = { name, label, type: field.type === 'datetime' ? 'date' : 'number' } as const;
  const set = (limit: unknown) => edits.setIn(address, 'validate', { [member]: limit });
  const input = {
    label,
    value: spelt(value),
    onValue: (text: string) => set(storedValue(text, variable)),
  };
  return (
    <Field label={label} isGroup>
      <div class="input-row">
        {isFeel(value) && (
          <code class="formula-text grow">{withLabels(value, scope.operands)}</code>
        )}
        {!isFeel(value) &&
          (member === 'min' || member === 'max' ? (
            <ValueInput variable={variable} {...input} />
          ) : (
            <LazyInput check={wholeNumber(1_000_000)} {...input} />
          ))}
        <IconButton
          isSmall
          icon={Sigma}
          label={t('byFormula', { limit: label })}
          onClick={() => setWriting(true)}
        />
      </div>
      {isWriting && (
        <FormulaDialog
          scope={scope}
          value={isFeel(value) ? value : ''}
          onValue={set}
          onClose={() => setWriting(false)}
        />
      )}
    </Field>
  );
}

function Limits({ of: names, ...props }: FieldProps & { of: [LimitName, LimitName] }) {
  const isDate = props.field.type === 'datetime';
  const [low = NaN, high = NaN] = names
    .map((name) => spelt(props.field.validate?.[LIMITS[name]]))
    .map((text) => (isDate ? Date.parse(text) : Number(text || NaN)));
  return (
    <>
      <div class={isDate ? 'stack-tight' : 'input-row'}>
        {names.map((name) => (
          <Limit key={name} {...props} name={name} />
        ))}
      </div>
      {low > high && (
        <small class="field-error" role="alert">
          {t('crossed')}
        </small>
      )}
    </>
  );
}

interface OneOfProps {
  label: string;
  /** Their labels, by their values. The first is what an absent value means. */
  options: Record<string, string>;
  value?: string;
  onValue: (value: string) => void;
}

function OneOf({ label, options, value = Object.keys(options)[0] ?? '', onValue }: OneOfProps) {
  const all = Object.entries(
    Object.hasOwn(options, value) ? options : { ...options, [value]: value },
  );
  return (
    <Field label={label}>
      <Select
        options={all.map(([key, text]) => ({ value: key, label: text }))}
        value={value}
        onValue={onValue}
      />
    </Field>
  );
}

function TypedOptions({ edits, scope, field, address }: FieldProps) {
  const { valuesKey, valuesExpression } = field;
  const values = Array.isArray(field.values) ? field.values : [];
  const replace = (index: number, ...options: typeof values) =>
    edits.set(address, { values: values.flatMap((each, at) => (at === index ? options : each)) });
  const isTaken = (value: string) => values.some((other) => spelt(other.value) === value);
  function add() {
    let number = values.length + 1;
    while (isTaken(newOption(number).value)) number++;
    edits.set(address, { values: [...values, newOption(number)] });
  }
  if (valuesKey) return <small class="muted">{t('optionsFrom', { name: valuesKey })}</small>;
  if (valuesExpression) {
    return (
      <Field label={t('options')} isGroup>
        <FormulaSetting
          scope={scope}
          value={valuesExpression}
          onValue={(formula) => edits.set(address, { valuesExpression: formula })}
        />
      </Field>
    );
  }
  return (
    <Field label={t('options')} hint={t('optionsHint')} isGroup>
      {values.map((option, index) => (
        <div key={`${index}/${values.length}`} class="input-row">
          <LazyInput
            label={t('optionLabel')}
            value={option.label}
            onValue={(label) => replace(index, { ...option, label })}
          />
          <LazyInput
            waitsForBlur
            label={t('optionValue')}
            check={(value) => (!value || isTaken(value) ? t('optionTaken') : undefined)}
            value={spelt(option.value)}
            onValue={(value) => edits.renameOption(address, spelt(option.value), value)}
          />
          <IconButton
            isSmall
            icon={X}
            label={common('removeItem', { name: option.label })}
            onClick={() => replace(index)}
          />
        </div>
      ))}
      <div>
        <Button isSmall icon={Plus} onClick={add}>
          {common('add')}
        </Button>
      </div>
    </Field>
  );
}

const Options = (props: FieldProps) => (
  <>
    <OptionSource {...props} />
    {!isSourced(props.field) && <TypedOptions {...props} />}
  </>
);

function Digits({ edits, field, address }: FieldProps) {
  return (
    <>
      <div class="input-row">
        <Field label={t('decimals')}>
          <LazyInput
            check={wholeNumber(10, { min: 0 })}
            value={String(field.decimalDigits ?? '')}
            onValue={(text) =>
              edits.set(address, { decimalDigits: text ? Number(text) : undefined })
            }
          />
        </Field>
        {(['prefixAdorner', 'suffixAdorner'] as const).map((side) => (
          <Field key={side} label={t(side)}>
            <LazyInput
              value={field.appearance?.[side] ?? ''}
              onValue={(text) => edits.setIn(address, 'appearance', { [side]: text })}
            />
          </Field>
        ))}
      </div>
      {isMoney(field) && (
        <Checkbox
          value={field.properties?.capitals === 'true'}
          onValue={(isOn) => edits.setIn(address, 'properties', { capitals: isOn ? 'true' : '' })}
        >
          {t('capitals')}
        </Checkbox>
      )}
    </>
  );
}

function FormulaSettings(props: FieldProps) {
  const { edits, scope, place, field, address } = props;
  const types = (['number', 'money', 'text', 'date', 'boolean'] as const).map(
    (each) => [each, t(each)] as const,
  );
  function setResult(result: string) {
    const wantsMoney = result === 'money';
    scope.editor.inOneStep(() => {
      edits.set(address, {
        resultType: (wantsMoney ? 'number' : result) as FormComponent['resultType'],
        decimalDigits: wantsMoney ? 2 : undefined,
        appearance: wantsMoney ? { prefixAdorner: '¥' } : undefined,
      });
      edits.setIn(address, 'properties', { kind: wantsMoney ? result : '', capitals: '' });
    });
  }
  return (
    <>
      <Field label={t('formula')} isGroup>
        <FormulaSetting
          scope={scope}
          own={place}
          value={field.expression ?? ''}
          onValue={(expression) => edits.set(address, { expression })}
        />
      </Field>
      <OneOf
        label={t('result')}
        options={{ '': t('any'), ...Object.fromEntries(types) }}
        value={isMoney(field) ? 'money' : field.resultType}
        onValue={setResult}
      />
      {(field.resultType === 'number' || isMoney(field)) && <Digits {...props} />}
    </>
  );
}

function TextSettings(props: FieldProps) {
  const { edits, field, address } = props;
  return (
    <>
      <Limits {...props} of={['minLength', 'maxLength']} />
      {field.type === 'textfield' && (
        <div class="input-row">
          <OneOf
            label={t('format')}
            options={{ '': t('any'), email: t('email'), phone: t('phone') }}
            value={field.validate?.validationType}
            onValue={(validationType) => edits.setIn(address, 'validate', { validationType })}
          />
          <Field label={t('pattern')}>
            <LazyInput
              value={field.validate?.pattern ?? ''}
              onValue={(pattern) => edits.setIn(address, 'validate', { pattern })}
            />
          </Field>
        </div>
      )}
    </>
  );
}

function RangeSettings(props: FieldProps) {
  const { edits, field, address } = props;
  return (
    <>
      <div class="input-row">
        <OneOf
          label={t('unit')}
          options={{ day: t('day'), halfDay: t('halfDay') }}
          value={field.unit}
          onValue={(unit) => edits.set(address, { unit: unit as FormComponent['unit'] })}
        />
        <OneOf
          label={t('count')}
          options={{ workdays: t('workdays'), days: t('days') }}
          value={field.count}
          onValue={(count) => edits.set(address, { count: count as FormComponent['count'] })}
        />
      </div>
      <Limits {...props} of={['minDays', 'maxDays']} />
    </>
  );
}

function FileSettings({ edits, field, address }: FieldProps) {
  return (
    <>
      <OneOf
        label={t('accept')}
        options={{
          '': t('any'),
          'image/*': t('pictures'),
          'image/*,application/pdf': t('documents'),
        }}
        value={field.accept}
        onValue={(accept) => edits.set(address, { accept })}
      />
      <Checkbox value={!!field.multiple} onValue={(multiple) => edits.set(address, { multiple })}>
        {t('multiple')}
      </Checkbox>
    </>
  );
}

export function KindSettings(props: FieldProps) {
  const { type, subtype, properties } = props.field;
  switch (properties?.picker ?? type) {
    case 'textfield':
    case 'textarea':
      return <TextSettings {...props} />;
    case 'number':
      return (
        <>
          <Limits {...props} of={['min', 'max']} />
          <Digits {...props} />
        </>
      );
    case 'expression':
      return <FormulaSettings {...props} />;
    case 'datetime':
      return subtype === 'date' ? <Limits {...props} of={['minDay', 'maxDay']} /> : null;
    case 'daterange':
      return <RangeSettings {...props} />;
    case 'select':
    case 'radio':
      return <Options {...props} />;
    case 'checklist':
    case 'taglist':
      return (
        <>
          <Options {...props} />
          <Limits {...props} of={['minChoices', 'maxChoices']} />
        </>
      );
    case 'filepicker':
      return <FileSettings {...props} />;
    case 'dynamiclist':
      return <Limits {...props} of={['minLines', 'maxLines']} />;
    default:
      return null;
  }
}
