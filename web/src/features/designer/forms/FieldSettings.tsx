import { ArrowDown, ArrowUp, Trash2 } from 'lucide-preact';
import { bindingOf, isList, labelOf } from '../../../domain/forms/schema';
import { defineTexts } from '../../../lib/i18n/texts';
import type { Editor } from '../../../modeling/editor';
import { checkVariableName } from '../../../modeling/names';
import { childrenIn, isRepeat, isTaken, linesOf, type Place } from '../../../modeling/record';
import { operandsOf } from '../../../modeling/variables';
import { Checkbox, Field, IconButton, Select } from '../../../ui';
import { LazyInput } from '../properties/inputs';
import { Section } from '../properties/Section';
import type { FieldProps } from './context';
import { fitsAt } from './edits';
import { kindNameOf } from './fieldKinds';
import type { Canvas } from './FormCanvas';
import { KindSettings } from './KindSettings';
import {
  Checks,
  DefaultSetting,
  LockedSetting,
  RequiredSetting,
  ShownSetting,
} from './RuleSettings';

const t = defineTexts({
  label: ['Label', '标题'],
  text: ['Text', '内容'],
  variable: ['Variable', '变量名'],
  variableHint: ['Other systems know the field by it.', '外部系统通过此名称引用该字段。'],
  taken: ['Another field has this variable.', '此变量名已被其他字段使用。'],
  reserved: ['Formulas use this word. Choose another.', '这是公式的保留字，请换一个名称。'],
  description: ['Help text', '填写提示'],
  rules: ['Rules', '规则'],
  unique: ['No other request or line may have the same value', '不能与其他申请或明细行重复'],
  checks: ['Checks on each line', '每行的校验'],
  position: ['Position', '位置'],
  holder: ['It lies in', '所在位置'],
  form: ['The form itself', '表单顶层'],
  beside: ['Beside the field before it', '与上一个字段并排'],
  up: ['Move up', '上移'],
  down: ['Move down', '下移'],
  remove: ['Remove the field', '删除字段'],
});

const RESERVED =
  /^(true|false|null|if|then|else|for|some|every|in|and|or|between|function|this|parent|item)$/;

const NEVER_UNIQUE = ['checkbox', 'daterange', 'filepicker'];

interface Props {
  editor: Editor;
  canvas: Canvas;
  place: Place;
}

function Header({ canvas: { record, edits, onSelect }, place }: Props) {
  const { field, address, part, holder } = place;
  const siblings = childrenIn(record, part, holder).filter((each) => !isRepeat(record, each));
  const mover = (side: 'before' | 'after') => {
    const target = siblings[siblings.indexOf(place) + (side === 'before' ? -1 : 1)];
    return {
      disabled: !target,
      onClick: () => target && onSelect(edits.move(address, { address: target.address, side })),
    };
  };
  function remove() {
    edits.remove(address);
    onSelect(undefined);
  }
  return (
    <header class="row">
      <h2 class="grow">{kindNameOf(field)}</h2>
      <IconButton isSmall icon={ArrowUp} label={t('up')} {...mover('before')} />
      <IconButton isSmall icon={ArrowDown} label={t('down')} {...mover('after')} />
      <IconButton isSmall icon={Trash2} label={t('remove')} onClick={remove} />
    </header>
  );
}

/** All that dragging does, for those who use the keyboard. */
function Position({ canvas: { record, edits, onSelect }, place }: Props) {
  const { field, address, part, holder } = place;
  const siblings = childrenIn(record, part, holder);
  const before = siblings[siblings.indexOf(place) - 1]?.field;
  const holders = record.places.filter(
    (each) =>
      each === holder ||
      (each.field.components &&
        !isRepeat(record, each) &&
        fitsAt(record, field, { address: each.address, side: 'inside' })),
  );
  const canPair = field.key && before?.key && !linesOf(place);
  if (holders.length === 0 && !canPair) return null;
  return (
    <Section title={t('position')} isOpen>
      {holders.length > 0 && (
        <Field label={t('holder')}>
          <Select
            options={[
              { value: String(record.parts.indexOf(part)), label: t('form') },
              ...holders.map((each) => ({ value: each.address, label: labelOf(each.field) })),
            ]}
            value={holder?.address ?? String(record.parts.indexOf(part))}
            onValue={(target) => onSelect(edits.move(address, { address: target, side: 'inside' }))}
          />
        </Field>
      )}
      {canPair && (
        <Checkbox
          value={!!field.layout?.row && field.layout.row === before.layout?.row}
          onValue={(isOn) => edits.setBeside(address, isOn)}
        >
          {t('beside')}
        </Checkbox>
      )}
    </Section>
  );
}

function Names({ edits, scope, place, field, address }: FieldProps) {
  const labelName = field.type === 'datetime' ? 'dateLabel' : 'label';
  const binding = bindingOf(field);
  function check(name: string) {
    if (RESERVED.test(name)) return t('reserved');
    return checkVariableName(name) ?? (isTaken(scope.record, place, name) ? t('taken') : undefined);
  }
  const setting = (name: typeof labelName | 'text' | 'description', label: string) => (
    <Field label={label}>
      <LazyInput
        kind={name === 'text' ? 'lines' : undefined}
        value={field[name] ?? ''}
        onValue={(text) => edits.set(address, { [name]: text })}
      />
    </Field>
  );
  return (
    <>
      {field.type === 'text' && setting('text', t('text'))}
      {(binding ?? field.components) && setting(labelName, t('label'))}
      {binding && (
        <Field label={t('variable')} hint={t('variableHint')}>
          <LazyInput
            waitsForBlur
            check={check}
            value={binding}
            onValue={(name) => edits.rename(address, name)}
          />
        </Field>
      )}
      {field.key && setting('description', t('description'))}
    </>
  );
}

export function FieldSettings(given: Props) {
  const { editor, canvas, place } = given;
  const { record, edits } = canvas;
  const { field, address } = place;
  const scopeIn = (lines?: Place) => ({
    editor,
    record,
    lines,
    operands: operandsOf(record, lines),
  });
  const props = { edits, scope: scopeIn(linesOf(place)), place, field, address };
  const isInput = !!field.key && field.type !== 'expression';
  return (
    <>
      <Header {...given} />
      <div class="property-fields">
        <Names {...props} />
        <KindSettings {...props} />
      </div>
      <Section title={t('rules')} isOpen>
        {isInput && <RequiredSetting {...props} />}
        <ShownSetting {...props} />
        {isInput && <DefaultSetting {...props} />}
        {isInput && <LockedSetting {...props} />}
        {field.key && !NEVER_UNIQUE.includes(field.type) && (
          <Checkbox
            value={field.unique === true}
            onValue={(isOn) => edits.set(address, { unique: isOn || undefined })}
          >
            {t('unique')}
          </Checkbox>
        )}
        {isList(field) && (
          <Checks
            label={t('checks')}
            scope={scopeIn(place)}
            checks={field.checks}
            onChecks={(checks) => edits.setChecks(address, checks)}
          />
        )}
      </Section>
      <Position {...given} />
    </>
  );
}
