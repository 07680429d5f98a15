import { ArrowDown, ArrowUp, Plus, Trash2, X } from 'lucide-preact';
import { holdsPeople } from '../../../domain/forms/schema';
import { textOf } from '../../../domain/forms/Value';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { Button, Checkbox, Field as Labelled, IconButton } from '../../../ui';
import { checkVariableName, isNumber } from '../../../modeling/names';
import { LazyInput, wholeNumber } from '../properties/inputs';
import { kindNameOf, newOption } from './fieldKinds';
import type { Field, FormDesigner, Limit } from './formEditor';

const t = defineTexts({
  label: ['Label', '标题'],
  text: ['Text', '内容'],
  variable: ['Variable', '变量名'],
  variableHint: [
    'Conditions and other systems know the field by it.',
    '条件和外部系统通过此名称引用该字段。',
  ],
  taken: ['Another field has this variable.', '此变量名已被其他字段使用。'],
  description: ['Help text', '填写提示'],
  required: ['Required', '必填'],
  min: ['At least', '最小值'],
  max: ['At most', '最大值'],
  minLength: ['Fewest characters', '最少字数'],
  maxLength: ['Most characters', '最多字数'],
  notNumber: ['Enter a number.', '请输入数字。'],
  decimals: ['Decimal places', '小数位数'],
  prefixAdorner: ['Sign before it', '前置符号'],
  suffixAdorner: ['Unit after it', '后置单位'],
  options: ['Options', '选项'],
  optionsHint: ['What people see, and what is stored.', '左侧是显示的文字，右侧是保存的值。'],
  optionLabel: ['Shown as', '显示文字'],
  optionValue: ['Stored as', '保存的值'],
  optionTaken: ['Each option needs a value of its own.', '每个选项的值不能为空，也不能重复。'],
  up: ['Move up', '上移'],
  down: ['Move down', '下移'],
  remove: ['Remove the field', '删除字段'],
});

interface Props {
  designer: FormDesigner;
  field: Field;
}

const numberOrNone = (text: string) => (text ? Number(text) : undefined);

function Options({ designer, field }: Props) {
  const values = field.values ?? [];
  const replace = (index: number, ...options: typeof values) =>
    designer.edit(field, {
      values: values.flatMap((option, at) => (at === index ? options : option)),
    });
  const isTaken = (value: string, index = -1) =>
    values.some((other, at) => at !== index && other.value === value);
  function add() {
    let number = values.length + 1;
    while (isTaken(newOption(number).value)) number++;
    designer.edit(field, { values: [...values, newOption(number)] });
  }
  return (
    <Labelled label={t('options')} hint={t('optionsHint')} isGroup>
      {values.map((option, index) => (
        <div key={`${index}/${values.length}`} class="input-row">
          <LazyInput
            label={t('optionLabel')}
            value={option.label}
            onValue={(label) => replace(index, { ...option, label })}
          />
          <LazyInput
            label={t('optionValue')}
            check={(value) => (!value || isTaken(value, index) ? t('optionTaken') : undefined)}
            value={textOf(option.value)}
            onValue={(value) => replace(index, { ...option, value })}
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
    </Labelled>
  );
}

function Limits({ designer, field, limits }: Props & { limits: Limit[] }) {
  const checkNumber = (text: string) => (!text || isNumber(text) ? undefined : t('notNumber'));
  return (
    <div class="input-row">
      {limits.map((limit) => (
        <Labelled key={limit} label={t(limit)}>
          <LazyInput
            check={field.type === 'number' ? checkNumber : wholeNumber(1_000_000)}
            value={String(field.validate?.[limit] ?? '')}
            onValue={(text) =>
              designer.edit(field, { validate: { ...field.validate, [limit]: numberOrNone(text) } })
            }
          />
        </Labelled>
      ))}
    </div>
  );
}

function NumberSettings(props: Props) {
  const { designer, field } = props;
  return (
    <>
      <Limits {...props} limits={['min', 'max']} />
      <Labelled label={t('decimals')}>
        <LazyInput
          check={wholeNumber(10, { min: 0 })}
          value={String(field.decimalDigits ?? '')}
          onValue={(text) => designer.edit(field, { decimalDigits: numberOrNone(text) })}
        />
      </Labelled>
      <div class="input-row">
        {(['prefixAdorner', 'suffixAdorner'] as const).map((side) => (
          <Labelled key={side} label={t(side)}>
            <LazyInput
              value={field.appearance?.[side] ?? ''}
              onValue={(text) =>
                designer.edit(field, { appearance: { ...field.appearance, [side]: text } })
              }
            />
          </Labelled>
        ))}
      </div>
    </>
  );
}

function ValueSettings(props: Props) {
  const { designer, field } = props;
  const isPlain = !holdsPeople(field);
  return (
    <>
      <Labelled label={t('description')}>
        <LazyInput
          value={field.description ?? ''}
          onValue={(description) => designer.edit(field, { description })}
        />
      </Labelled>
      <Checkbox
        value={field.validate?.required ?? false}
        onValue={(required) => designer.edit(field, { validate: { ...field.validate, required } })}
      >
        {t('required')}
      </Checkbox>
      {field.type === 'number' && <NumberSettings {...props} />}
      {isPlain && ['textfield', 'textarea'].includes(field.type) && (
        <Limits {...props} limits={['minLength', 'maxLength']} />
      )}
      {isPlain && field.values && <Options {...props} />}
    </>
  );
}

export function FieldSettings(props: Props) {
  const { designer, field } = props;
  const { index, count } = designer.placeOf(field);
  const labelName = field.type === 'datetime' ? 'dateLabel' : 'label';
  const bindingName = field.key ? 'key' : 'path';
  const binding = field[bindingName];
  return (
    <>
      <header class="row">
        <h2 class="grow">{kindNameOf(field)}</h2>
        <IconButton
          isSmall
          icon={ArrowUp}
          label={t('up')}
          disabled={index === 0}
          onClick={() => designer.move(field, -1)}
        />
        <IconButton
          isSmall
          icon={ArrowDown}
          label={t('down')}
          disabled={index === count - 1}
          onClick={() => designer.move(field, 1)}
        />
        <IconButton
          isSmall
          icon={Trash2}
          label={t('remove')}
          onClick={() => designer.remove(field)}
        />
      </header>
      <div class="property-fields">
        {field.type === 'text' && (
          <Labelled label={t('text')}>
            <LazyInput
              kind="lines"
              value={field.text ?? ''}
              onValue={(text) => designer.edit(field, { text })}
            />
          </Labelled>
        )}
        {(binding ?? field.components) && (
          <Labelled label={t('label')}>
            <LazyInput
              value={field[labelName] ?? ''}
              onValue={(label) => designer.edit(field, { [labelName]: label })}
            />
          </Labelled>
        )}
        {binding && (
          <Labelled label={t('variable')} hint={t('variableHint')}>
            <LazyInput
              check={(name) =>
                checkVariableName(name) ?? (designer.isTaken(name, field) ? t('taken') : undefined)
              }
              value={binding}
              onValue={(name) => designer.edit(field, { [bindingName]: name })}
            />
          </Labelled>
        )}
        {field.key && <ValueSettings {...props} />}
      </div>
    </>
  );
}
