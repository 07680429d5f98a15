import { Plus, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { defineTexts } from '../../../lib/i18n/texts';
import { Button, IconButton, Select } from '../../../ui';
import { checkVariableName, isNumber } from '../../../modeling/names';
import { conditions, type Comparison, type Condition } from '../../../modeling/rules';
import { asOptions, type Variable } from '../../../modeling/variables';
import { operatorName, valuesOf } from '../../../modeling/words/condition';
import { useSubject } from './context';
import { LazyInput } from './inputs';

const t = defineTexts({
  all: ['All of these hold', '同时满足以下条件'],
  any: ['Any of these holds', '满足以下任一条件'],
  match: ['How the comparisons combine', '条件之间的关系'],
  field: ['Field', '字段'],
  pick: ['Choose…', '请选择…'],
  other: ['Another variable…', '其他变量…'],
  variable: ['Variable’s name', '变量名'],
  operator: ['Comparison', '比较方式'],
  value: ['Value', '值'],
  notNumber: ['Enter a number, such as 5000.', '请输入数字，例如 5000。'],
  add: ['Add a comparison', '添加条件'],
  remove: ['Remove this comparison', '删除此条件'],
  formula: ['Formula', '表达式'],
  asFormula: ['Write a formula', '改用表达式'],
  asRows: ['Use comparisons', '改用条件列表'],
});

const OPERATORS = ['equal', 'notEqual', 'over', 'atLeast', 'under', 'atMost', 'contains'] as const;
const OTHER = ' ';
const BLANK: Comparison = { field: '', operator: 'equal', value: '', type: 'text' };

function operatorsOf(variable: Variable | undefined, present: Comparison['operator']) {
  const fits = (operator: Comparison['operator']) => {
    if (variable?.isList) return operator === 'contains';
    if (valuesOf(variable)) return operator === 'equal' || operator === 'notEqual';
    return operator !== 'contains' || variable?.type !== 'number';
  };
  return OPERATORS.filter((each) => each === present || fits(each));
}

/** Where no form says what a variable holds, the value itself does. */
function typeOf(value: string, variable?: Variable): Comparison['type'] {
  if (variable?.type) return variable.type;
  if (value === 'true' || value === 'false') return 'boolean';
  return isNumber(value) ? 'number' : 'text';
}

function Row(props: { row: Comparison; onRow: (row: Comparison) => void; onRemove: () => void }) {
  const { row, onRow, onRemove } = props;
  const { variables } = useSubject();
  const [wantsOther, setWantsOther] = useState(false);
  const variable = variables.find(({ name }) => name === row.field);
  const isOther = wantsOther || variables.length === 0 || (row.field !== '' && !variable);
  const values = valuesOf(variable);
  const setValue = (value: string) => onRow({ ...row, value, type: typeOf(value, variable) });
  function chooseField(name: string) {
    const isList = variables.find((each) => each.name === name)?.isList;
    setWantsOther(name === OTHER);
    onRow({ ...BLANK, field: name.trim(), operator: isList ? 'contains' : 'equal' });
  }
  const pick = { value: '', label: t('pick') };
  return (
    <div class="comparison">
      <div class="input-row">
        {isOther ? (
          <LazyInput
            label={t('variable')}
            placeholder={t('variable')}
            check={checkVariableName}
            value={row.field}
            onValue={(name) => onRow({ ...row, field: name })}
          />
        ) : (
          <Select
            aria-label={t('field')}
            options={[pick, ...asOptions(variables), { value: OTHER, label: t('other') }]}
            value={row.field}
            onValue={chooseField}
          />
        )}
        <IconButton icon={X} label={t('remove')} onClick={onRemove} />
      </div>
      <div class="input-row">
        <Select
          aria-label={t('operator')}
          options={operatorsOf(variable, row.operator).map((value) => ({
            value,
            label: operatorName(value),
          }))}
          value={row.operator}
          onValue={(operator) => onRow({ ...row, operator })}
        />
        {values ? (
          <Select
            aria-label={t('value')}
            options={[pick, ...values]}
            value={row.value}
            onValue={setValue}
          />
        ) : (
          <LazyInput
            key={row.field}
            label={t('value')}
            placeholder={t('value')}
            check={(text) =>
              variable?.type === 'number' && !isNumber(text) ? t('notNumber') : undefined
            }
            value={row.value}
            onValue={setValue}
          />
        )}
      </div>
    </div>
  );
}

function Rows({
  condition,
  onChange,
}: {
  condition: Condition;
  onChange: (next: Condition) => void;
}) {
  const { match, comparisons } = condition;
  const replace = (index: number, ...rows: Comparison[]) =>
    onChange({
      match,
      comparisons: comparisons.flatMap((row, at) => (at === index ? rows : row)),
    });
  return (
    <>
      {comparisons.length > 1 && (
        <Select
          aria-label={t('match')}
          options={(['all', 'any'] as const).map((value) => ({ value, label: t(value) }))}
          value={match}
          onValue={(next) => onChange({ match: next, comparisons })}
        />
      )}
      {comparisons.map((row, index) => (
        <Row
          key={`${index}/${comparisons.length}`}
          row={row}
          onRow={(next) => replace(index, next)}
          onRemove={() => replace(index)}
        />
      ))}
    </>
  );
}

interface Props {
  value: string;
  /** Resolves to the expression once it is in the model. */
  onValue: (value: string | Condition) => Promise<string | undefined>;
}

export function ConditionEditor({ value, onValue }: Props) {
  const [wantsFormula, setWantsFormula] = useState(false);
  // Rows that are not filled in yet are no part of the expression, so they are kept here.
  const [edited, setEdited] = useState<{ rows: Condition; expression?: string }>();
  const isEdited = edited && (edited.expression ?? value) === value;
  const condition = isEdited ? edited.rows : conditions.of(value);
  function change(rows: Condition) {
    setEdited({ rows });
    void onValue(rows).then((expression) => {
      const written = expression === undefined ? undefined : { rows, expression };
      setEdited((last) => (last?.rows === rows ? written : last));
    });
  }
  const rows = wantsFormula ? undefined : condition;
  return (
    <>
      {rows ? (
        <Rows condition={rows} onChange={change} />
      ) : (
        <div onFocusIn={() => setWantsFormula(true)}>
          <LazyInput
            kind="formula"
            label={t('formula')}
            placeholder="${amount > 5000}"
            value={value}
            onValue={(text) => void onValue(text)}
          />
        </div>
      )}
      <div class="row">
        {rows && (
          <Button
            isSmall
            icon={Plus}
            onClick={() => change({ ...rows, comparisons: [...rows.comparisons, BLANK] })}
          >
            {t('add')}
          </Button>
        )}
        <Button isSmall kind="quiet" disabled={!condition} onClick={() => setWantsFormula(!!rows)}>
          {t(rows ? 'asFormula' : 'asRows')}
        </Button>
      </div>
    </>
  );
}
