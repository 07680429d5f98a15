import { X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { defineTexts } from '../../../lib/i18n/texts';
import { checkVariableName, isNumber } from '../../../modeling/names';
import type { Comparison } from '../../../modeling/rules';
import { asOptions, type Variable } from '../../../modeling/variables';
import { isMoment, operatorName, ORDERINGS, valuesOf } from '../../../modeling/words/condition';
import { Checkbox, IconButton, Select } from '../../../ui';
import { LazyInput } from '../properties/inputs';
import { ValueInput } from './ValueInput';

const t = defineTexts({
  field: ['Field', '字段'],
  pick: ['Choose…', '请选择…'],
  other: ['Another variable…', '其他变量…'],
  variable: ['Variable’s name', '变量名'],
  operator: ['Comparison', '比较方式'],
  value: ['Value', '值'],
  withField: ['Compare with a field', '与另一字段比较'],
  remove: ['Remove this comparison', '删除此条件'],
});

type Operator = Comparison['operator'];

const OTHER = ' ';
const EQUALITIES: Operator[] = ['equal', 'notEqual'];
const PRESENCES: Operator[] = ['filled', 'empty'];

export const BLANK_ROW: Comparison = { field: '', operator: 'equal', value: '', type: 'text' };

const isOrdered = (variable?: Variable) =>
  !variable?.isList &&
  !variable?.values &&
  (variable?.type === 'number' || isMoment(variable?.type));

function operatorsOf(variable?: Variable): Operator[] {
  const presences = variable?.place ? PRESENCES : [];
  if (variable?.isList) return variable.type ? ['contains', 'lacks', ...presences] : presences;
  if (!variable?.type) return [...EQUALITIES, ...ORDERINGS, 'contains', 'mentions', ...PRESENCES];
  if (variable.type === 'boolean') return ['equal'];
  if (isOrdered(variable)) return [...EQUALITIES, ...ORDERINGS, ...presences];
  const isFreeText = !valuesOf(variable) && !variable.directory;
  return [...EQUALITIES, ...(isFreeText ? ['mentions' as const] : []), ...presences];
}

/** Where no form says what a variable holds, the value itself does. */
function typeOf({ operator, value }: Comparison, variable?: Variable): Comparison['type'] {
  if (variable?.isList && PRESENCES.includes(operator)) return 'list';
  if (variable?.type) return variable.type;
  if (operator === 'mentions') return 'text';
  if (value === 'true' || value === 'false') return 'boolean';
  return isNumber(value) ? 'number' : 'text';
}

interface Props {
  row: Comparison;
  variables: Variable[];
  /** For a route, which may read what a service or a program has set. */
  allowsOthers: boolean;
  onRow: (row: Comparison) => void;
  onRemove: () => void;
}

export function ComparisonRow({ row, variables, allowsOthers, onRow, onRemove }: Props) {
  const [wantsOther, setWantsOther] = useState(false);
  const fields = variables.filter(({ isColumn }) => !isColumn);
  const variable = fields.find(({ name }) => name === row.field);
  const peers = fields.filter(
    (each) => each !== variable && isOrdered(each) && each.type === variable?.type,
  );
  const withField = row.type === 'field';
  const needsValue = !PRESENCES.includes(row.operator);
  const pick = { value: '', label: t('pick') };
  function change(changes: Partial<Comparison>, subject = variable) {
    const next = { ...row, ...changes };
    const keepsField = next.type === 'field' && !PRESENCES.includes(next.operator);
    onRow(keepsField ? next : { ...next, type: typeOf(next, subject) });
  }
  function chooseField(name: string) {
    const chosen = fields.find((each) => each.name === name);
    setWantsOther(name === OTHER);
    change({ ...BLANK_ROW, field: name.trim(), operator: operatorsOf(chosen)[0] }, chosen);
  }
  return (
    <div class="comparison">
      <div class="input-row">
        {wantsOther || (row.field !== '' && !variable) ? (
          <LazyInput
            label={t('variable')}
            placeholder={t('variable')}
            check={checkVariableName}
            value={row.field}
            onValue={(field) => onRow({ ...row, field })}
          />
        ) : (
          <Select
            aria-label={t('field')}
            options={[
              pick,
              ...asOptions(fields),
              ...(allowsOthers ? [{ value: OTHER, label: t('other') }] : []),
            ]}
            value={row.field}
            onValue={chooseField}
          />
        )}
        <IconButton icon={X} label={t('remove')} onClick={onRemove} />
      </div>
      <Select
        aria-label={t('operator')}
        options={[...new Set([...operatorsOf(variable), row.operator])].map((value) => ({
          value,
          label: operatorName(value, variable),
        }))}
        value={row.operator}
        onValue={(operator) => change({ operator })}
      />
      {needsValue && (
        <ValueInput
          key={row.field}
          label={t('value')}
          variable={withField ? { name: '', label: '', values: asOptions(peers) } : variable}
          value={row.value}
          onValue={(value) => change({ value })}
        />
      )}
      {needsValue && (withField || (isOrdered(variable) && peers.length > 0)) && (
        <Checkbox
          value={withField}
          onValue={(isOn) => change({ value: '', type: isOn ? 'field' : 'text' })}
        >
          {t('withField')}
        </Checkbox>
      )}
    </div>
  );
}
