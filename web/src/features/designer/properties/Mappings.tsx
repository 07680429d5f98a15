import { ArrowRight, X } from 'lucide-preact';
import { textOf, type Moddle } from '../../../domain/diagram/bpmn';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { Checkbox, IconButton } from '../../../ui';
import { createVendorElement, isFormula, vendorElements } from '../../../modeling/attributes';
import { asOptions } from '../../../modeling/variables';
import { useSubject } from './context';
import { LazyInput } from './inputs';
import { Labelled } from './settings';
import { AddButton } from './AddButton';

const t = defineTexts({
  source: ['Variable or formula', '变量或表达式'],
  target: ['Stored as', '目标变量'],
  all: ['Take back all variables', '传回全部变量'],
});

/** A mapping is replaced whole, since bpmn-js cannot undo a change inside an element that it does
 * not know. */
export function Mappings({
  direction,
  offersAll,
}: {
  direction: 'in' | 'out';
  offersAll?: boolean;
}) {
  const { editor, element, variables } = useSubject();
  const all = vendorElements(editor, element, direction);
  const takesAll = all.find((each) => each.variables === 'all');
  const rows = all.filter((each) => each !== takesAll && !each.businessKey);
  const suggestions = asOptions(variables);
  const swap = (removed?: Moddle, attributes?: object) =>
    editor.swapExtension(
      element,
      removed,
      attributes && createVendorElement(editor, direction, attributes),
    );
  const change = (row: Moddle, source: string, target: string) =>
    swap(row, { [isFormula(source) ? 'sourceExpression' : 'source']: source, target });
  return (
    <Labelled name={`flowable:${direction}`} isGroup>
      {offersAll && (
        <Checkbox
          value={!!takesAll}
          onValue={(isOn) => swap(takesAll, isOn ? { variables: 'all' } : undefined)}
        >
          {t('all')}
        </Checkbox>
      )}
      {rows.map((row, index) => {
        const source = textOf(row, 'sourceExpression') || textOf(row, 'source');
        const target = textOf(row, 'target');
        return (
          <div key={`${index}/${rows.length}`} class="input-row">
            <LazyInput
              label={t('source')}
              placeholder={t('source')}
              suggestions={direction === 'in' ? suggestions : undefined}
              value={source}
              onValue={(text) => change(row, text, target)}
            />
            <ArrowRight />
            <LazyInput
              label={t('target')}
              placeholder={t('target')}
              value={target}
              onValue={(text) => change(row, source, text)}
            />
            <IconButton isSmall icon={X} label={common('delete')} onClick={() => swap(row)} />
          </div>
        );
      })}
      <AddButton onClick={() => swap(undefined, { source: '', target: '' })} />
    </Labelled>
  );
}
