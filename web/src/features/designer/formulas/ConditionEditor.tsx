import { Plus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { defineTexts } from '../../../lib/i18n/texts';
import { isFeel, withLabels } from '../../../modeling/formulaText';
import { conditions, type Comparison, type Condition } from '../../../modeling/rules';
import { learnConditions } from '../../../modeling/words/condition';
import { Button, Select } from '../../../ui';
import { useLoad } from '../../../ui/hooks';
import { LazyInput } from '../properties/inputs';
import { BLANK_ROW, ComparisonRow } from './ComparisonRow';
import { FormulaDialog } from './FormulaDialog';
import type { Scope } from './scope';

const t = defineTexts({
  all: ['All of these hold', '同时满足以下条件'],
  any: ['Any of these holds', '满足以下任一条件'],
  match: ['How the comparisons combine', '条件之间的关系'],
  add: ['Add a comparison', '添加条件'],
  formula: ['Formula', '公式'],
  asFormula: ['Write a formula', '改用公式'],
  edit: ['Edit the formula', '编辑公式'],
  clear: ['Begin again', '重新设置'],
});

interface Props {
  scope: Scope;
  value: string;
  onValue: (expression: string) => void;
}

export function ConditionEditor({ scope, value, onValue }: Props) {
  const { editor, operands, isRoute = false } = scope;
  const [isWriting, setWriting] = useState(false);
  // Rows that are not filled in yet are no part of the expression, so they are kept here.
  const [edited, setEdited] = useState<{ rows: Condition; expression?: string }>();
  useLoad(() => conditions.learn([value]), [value]);
  const none: Condition = { match: 'all', comparisons: [BLANK_ROW] };
  const stored = value ? conditions.of(value) : none;
  const rows = edited && (edited.expression ?? value) === value ? edited.rows : stored;

  const save = (next: string | Condition) =>
    editor.inTurn(async () => {
      const expression = typeof next === 'string' ? next : await conditions.write(next);
      await learnConditions([expression], operands);
      onValue(expression);
      return expression;
    });
  function change(next: Condition) {
    setEdited({ rows: next });
    void save(next).then((expression) => {
      const written = expression === undefined ? undefined : { rows: next, expression };
      setEdited((last) => (last?.rows === next ? written : last));
    });
  }
  const comparisons = rows?.comparisons ?? [];
  const setRows = (next: Comparison[]) =>
    change({ match: rows?.match ?? 'all', comparisons: next });
  const replace = (index: number, ...others: Comparison[]) =>
    setRows(comparisons.flatMap((row, at) => (at === index ? others : row)));
  const isJuel = value !== '' && !isFeel(value);
  return (
    <>
      {rows && comparisons.length > 1 && (
        <Select
          aria-label={t('match')}
          options={(['all', 'any'] as const).map((match) => ({ value: match, label: t(match) }))}
          value={rows.match}
          onValue={(match) => change({ ...rows, match })}
        />
      )}
      {comparisons.map((row, index) => (
        <ComparisonRow
          key={`${index}/${comparisons.length}`}
          row={row}
          variables={operands}
          allowsOthers={isRoute}
          onRow={(next) => replace(index, next)}
          onRemove={() => replace(index)}
        />
      ))}
      {!rows && !isJuel && <code class="formula-text">{withLabels(value, operands)}</code>}
      {!rows && isJuel && (
        <LazyInput
          kind="formula"
          waitsForBlur
          label={t('formula')}
          value={value}
          onValue={(text) => void save(text)}
        />
      )}
      <div class="row">
        {rows ? (
          <Button isSmall icon={Plus} onClick={() => setRows([...comparisons, BLANK_ROW])}>
            {t('add')}
          </Button>
        ) : (
          <Button isSmall onClick={() => void save('')}>
            {t('clear')}
          </Button>
        )}
        <Button isSmall kind="quiet" onClick={() => setWriting(true)}>
          {t(rows || isJuel ? 'asFormula' : 'edit')}
        </Button>
      </div>
      {isWriting && (
        <FormulaDialog
          scope={scope}
          value={isJuel ? '' : value}
          isCondition
          onValue={(text) => void save(text)}
          onClose={() => setWriting(false)}
        />
      )}
    </>
  );
}
