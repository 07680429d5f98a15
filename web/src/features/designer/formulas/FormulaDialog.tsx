import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useLists } from '../../../domain/lists/lists';
import { spelt } from '../../../domain/forms/schema';
import { ExactNumber, stringifyJson, type JsonValue } from '../../../lib/api/json';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { withLabels, withNames } from '../../../modeling/formulaText';
import type { Place } from '../../../modeling/record';
import { Button, ErrorNotice, Field, FormDialog, Notice } from '../../../ui';
import { useDebounced, useLoad } from '../../../ui/hooks';
import './formulas.css';
import { recipesFor } from './recipes';
import type { Scope } from './scope';
import { samplesFor, tryFormula, type Trial } from './trying';
import { ValueInput } from './ValueInput';

const t = defineTexts({
  title: ['Formula', '公式'],
  hint: [
    'Click a field to put it in. Use + - * / and brackets, and "quotes" around text.',
    '点击字段即可插入。可使用 + - * / 和括号，文字请加英文双引号。',
  ],
  fields: ['Fields', '字段'],
  recipes: ['Ready-made', '常用公式'],
  samples: ['Try it with', '试算数据'],
  cell: ['{label}, line {line}', '{label}（第 {line} 行）'],
  result: ['Result: {value}', '结果：{value}'],
  empty: ['empty', '空'],
  notCondition: ['A condition must give yes or no.', '条件的结果必须是“是”或“否”。'],
});

function worded(value: JsonValue | undefined): string {
  if (typeof value === 'boolean') return common(value ? 'yes' : 'no');
  if (value instanceof ExactNumber)
    return value.value.replace(/^(-?\d+)(?:(\.\d*[1-9])|\.)0*$/, '$1$2');
  return value == null ? t('empty') : spelt(value);
}

function Result({ trial, isCondition }: { trial: Trial; isCondition?: boolean }) {
  const [entered, setEntered] = useState<Record<string, string>>({});
  const samples = samplesFor(trial, entered);
  const { data, error, isLoading } = useLoad(
    () => tryFormula(trial, samples),
    [trial.formula, stringifyJson(entered)],
  );
  const isMistyped = isCondition && data?.value != null && typeof data.value !== 'boolean';
  const problem = data?.problem ?? (isMistyped ? t('notCondition') : undefined);
  return (
    <>
      <div role="status" aria-busy={isLoading}>
        <ErrorNotice error={error} />
        {data && !error && (
          <Notice
            tone={problem ? 'danger' : 'success'}
            title={problem ?? t('result', { value: worded(data.value) })}
          />
        )}
      </div>
      {samples.length > 0 && (
        <Field label={t('samples')} isGroup>
          <div class="formula-samples">
            {samples.map(({ id, variable, line, value }) => {
              const label =
                line && !trial.scope.lines
                  ? t('cell', { label: variable.label, line })
                  : variable.label;
              return (
                <div key={id}>
                  <small class="muted">{label}</small>
                  <ValueInput
                    label={label}
                    variable={variable}
                    value={value}
                    onValue={(text) => setEntered((last) => ({ ...last, [id]: text }))}
                  />
                </div>
              );
            })}
          </div>
        </Field>
      )}
    </>
  );
}

interface Props {
  scope: Scope;
  value: string;
  /** The formula field whose formula it is. */
  own?: Place;
  isCondition?: boolean;
  onValue: (formula: string) => void;
  onClose: () => void;
}

export function FormulaDialog({ scope, value, own, isCondition, onValue, onClose }: Props) {
  useLists();
  const { operands } = scope;
  const [text, setText] = useState(withLabels(value, operands));
  const input = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => input.current?.setSelectionRange(text.length, text.length), []);
  const formula = withNames(text, operands);
  const tried = useDebounced(formula);
  const offered = operands.filter(({ place }) => !own || place?.path !== own.path);
  /** A whole formula takes the place of the text, unless that waits for an operand. */
  function insert(words: string, isWhole: boolean) {
    const area = input.current;
    if (isWhole && !/[-+*/(,<>=]\s*$/.test(text.slice(0, area?.selectionStart))) area?.select();
    area?.setRangeText(words, area.selectionStart, area.selectionEnd, 'end');
    area?.focus();
    setText(area?.value ?? words);
  }
  const offer = (label: string, words: string, isWhole = false) => (
    <Button key={words} isSmall kind="quiet" onClick={() => insert(words, isWhole)}>
      {label}
    </Button>
  );
  return (
    <FormDialog
      isWide
      title={t('title')}
      onSubmit={() => Promise.resolve(formula).then(onValue)}
      onClose={onClose}
    >
      <div class="formula-editor">
        <div class="stack">
          <textarea
            ref={input}
            class="input formula"
            rows={4}
            spellcheck={false}
            aria-label={t('title')}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <small class="muted">{t('hint')}</small>
          {tried && <Result trial={{ scope, formula: tried, own }} isCondition={isCondition} />}
        </div>
        <div class="formula-offers">
          <Field label={t('fields')} isGroup>
            {offered.map(({ label }) => offer(label, `[${label}]`))}
          </Field>
        </div>
        <div class="formula-offers">
          <Field label={t('recipes')} isGroup>
            {recipesFor(offered).map((each) =>
              offer(each.label, withLabels(each.formula, operands), true),
            )}
          </Field>
        </div>
      </div>
    </FormDialog>
  );
}
