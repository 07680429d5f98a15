import { Plus, SquareFunction, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { textOf, type Moddle } from '../../../domain/diagram/bpmn';
import { getAll } from '../../../lib/api/client';
import type { Ledger } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import { defineTexts, textIn } from '../../../lib/i18n/texts';
import { withLabels } from '../../../modeling/formulaText';
import { recordOf } from '../../../modeling/record';
import { routeOperandsOf, type Variable } from '../../../modeling/variables';
import { SETTINGS } from '../../../modeling/vocabulary';
import { Button, Field, IconButton, Select } from '../../../ui';
import type { Option } from '../../../ui/fields';
import { useLoad } from '../../../ui/hooks';
import { FormulaDialog } from '../formulas/FormulaDialog';
import { useSubject } from './context';
import { Section } from './Section';
import { labelOfSetting } from './settings';

const t = defineTexts({
  noLedger: ['Ask an admin to add a ledger first.', '请先让管理员添加额度台账。'],
  add: ['Draw from a ledger', '添加扣减'],
  ledger: ['Ledger', '台账'],
  account: ['Whose account', '扣减账户'],
  amount: ['How much', '扣减数额'],
  applicant: ['The applicant’s', '申请人'],
  department: ['The applicant’s department’s', '申请人所在部门'],
  formula: ['Write a formula', '改用公式'],
});

const APPLICANT = '=applicant().id';

const fieldsOf = (operands: Variable[], isWanted: (operand: Variable) => boolean) =>
  operands
    .filter((each) => !each.isList && !each.isColumn && !each.name.includes('(') && isWanted(each))
    .map(({ name, label }) => ({ value: `=${name}`, label }));

const isNumber = ({ type }: Variable) => type === 'number';

/** What the file has stays among the options, whatever it is. */
const including = (options: Option<string>[], value: string, label: string) =>
  options.some((each) => each.value === value) ? options : [...options, { value, label }];

function Part(props: { draw: Moddle; name: 'account' | 'amount'; options: Option<string>[] }) {
  const { draw, name, options } = props;
  const { editor, process } = useSubject();
  const [isWriting, setWriting] = useState(false);
  const operands = routeOperandsOf(editor, process);
  const value = textOf(draw, name);
  const onValue = (formula: string) => editor.set(draw, { [name]: formula });
  return (
    <Field label={t(name)} isGroup>
      <div class="input-row">
        <Select
          aria-label={t(name)}
          options={including(options, value, withLabels(value, operands))}
          value={value}
          onValue={onValue}
        />
        <IconButton
          isSmall
          icon={SquareFunction}
          label={t('formula')}
          onClick={() => setWriting(true)}
        />
      </div>
      {isWriting && (
        <FormulaDialog
          scope={{ editor, record: recordOf(editor, process), operands, isRoute: true }}
          value={value}
          onValue={onValue}
          onClose={() => setWriting(false)}
        />
      )}
    </Field>
  );
}

export function DrawsSection() {
  const { editor, process } = useSubject();
  const ledgers = useLoad(() => getAll<Ledger>('/ledgers'), []).data;
  const draws = editor.extensionsOf(process).filter(({ $type }) => $type === 'bf:Draw');
  const operands = routeOperandsOf(editor, process);
  const amounts = fieldsOf(operands, isNumber);
  const accounts = [
    { value: APPLICANT, label: t('applicant') },
    { value: '=applicant().department', label: t('department') },
    ...fieldsOf(operands, (each) => !isNumber(each)),
  ];
  const { hint } = SETTINGS['bf:draw'];
  const named = (ledgers ?? []).map(({ id, name }) => ({ value: id, label: name }));
  function add() {
    const first = {
      ledger: named[0]?.value,
      account: APPLICANT,
      amount: amounts[0]?.value ?? '=1',
    };
    editor.swapExtension(process, undefined, editor.create('bf:Draw', process, first));
  }
  return (
    <Section title={labelOfSetting('bf:draw')} hasSettings={draws.length > 0}>
      <small class="muted">{ledgers?.length === 0 ? t('noLedger') : hint && textIn(hint)}</small>
      {draws.map((draw, index) => (
        <div key={`${index}/${draws.length}`} class="stack-tight">
          <Field label={t('ledger')} isGroup>
            <div class="input-row">
              <Select
                aria-label={t('ledger')}
                options={including(named, textOf(draw, 'ledger'), textOf(draw, 'ledger'))}
                value={textOf(draw, 'ledger')}
                onValue={(ledger) => editor.set(draw, { ledger })}
              />
              <IconButton
                isSmall
                icon={Trash2}
                label={common('delete')}
                onClick={() => editor.swapExtension(process, draw, undefined)}
              />
            </div>
          </Field>
          <Part draw={draw} name="account" options={accounts} />
          <Part draw={draw} name="amount" options={amounts} />
        </div>
      ))}
      <div>
        <Button isSmall icon={Plus} disabled={named.length === 0} onClick={add}>
          {t('add')}
        </Button>
      </div>
    </Section>
  );
}
