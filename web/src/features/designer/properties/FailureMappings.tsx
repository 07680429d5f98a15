import { ArrowRight, X } from 'lucide-preact';
import { textOf } from '../../../domain/diagram/bpmn';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import {
  createVendorElement,
  vendorElements,
  type VendorElement,
} from '../../../modeling/attributes';
import { declaredNames } from '../../../modeling/triggers';
import { IconButton } from '../../../ui';
import { useSubject } from './context';
import { LazyInput } from './inputs';
import { Labelled } from './settings';
import { AddButton } from './AddButton';

const t = defineTexts({
  failure: ['What the failure names', '失败信息中的名称'],
  any: ['Any failure', '任意失败'],
  code: ['Error code', '错误码'],
});

/** As with mappings of data, a row is replaced whole. */
export function FailureMappings() {
  const { editor, element } = useSubject();
  const rows = vendorElements(editor, element, 'mapException');
  const swap = (removed?: VendorElement, members?: object) =>
    editor.swapExtension(
      element,
      removed,
      members && createVendorElement(editor, 'mapException', members),
    );
  function change(row: VendorElement, changed: object) {
    const kept = Object.entries(row).filter(([name]) => name === '$body' || name[0] !== '$');
    swap(row, { ...Object.fromEntries(kept), ...changed });
  }
  return (
    <Labelled name="flowable:mapException" isGroup>
      {rows.map((row, index) => (
        <div key={`${index}/${rows.length}`} class="input-row">
          <LazyInput
            label={t('failure')}
            placeholder={t('any')}
            value={textOf(row, '$body').trim()}
            onValue={($body) => change(row, { $body })}
          />
          <ArrowRight />
          <LazyInput
            label={t('code')}
            placeholder={t('code')}
            suggestions={declaredNames(editor, 'error').map((value) => ({ value }))}
            value={textOf(row, 'errorCode')}
            onValue={(errorCode) => change(row, { errorCode })}
          />
          <IconButton isSmall icon={X} label={common('delete')} onClick={() => swap(row)} />
        </div>
      ))}
      <AddButton onClick={() => swap(undefined, { errorCode: '' })} />
    </Labelled>
  );
}
