import { ClipboardList, Eye, Merge, Plus, Trash2 } from 'lucide-preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { is, type Moddle } from '../../../domain/diagram/bpmn';
import type { FormHandle } from '../../../domain/forms/editor';
import { NO_STEP } from '../../../domain/forms/schema';
import { StepForm } from '../../../domain/forms/StepForm';
import type { FormComponent } from '../../../lib/api/form';
import { defineTexts } from '../../../lib/i18n/texts';
import { useStore } from '../../../lib/store';
import { entriesOf } from '../../../modeling/access';
import type { Editor } from '../../../modeling/editor';
import { addForm, formsOf, formTitle, removeForms } from '../../../modeling/forms';
import {
  childrenIn,
  isDisputed,
  placeAt,
  recordOf,
  type FormRecord,
  type Place,
} from '../../../modeling/record';
import { operandsOf } from '../../../modeling/variables';
import { Button, Dialog, Empty, Notice, Tabs } from '../../../ui';
import { FindingList } from '../editor/FindingList';
import { applyFix } from '../editor/fixes';
import { AccessGrid, stepsInOrder } from './AccessGrid';
import { FormEdits } from './edits';
import { FieldSettings } from './FieldSettings';
import { FieldPalette, FormSheet, type Canvas } from './FormCanvas';
import './forms.css';
import { Checks } from './RuleSettings';

const t = defineTexts({
  none: ['This process has no form yet', '此流程还没有表单'],
  noneHint: [
    'A form asks the initiator for what the approvers need. It is kept and versioned with the process.',
    '表单用于向发起人收集审批所需的信息，并随流程一起保存和发布。',
  ],
  add: ['New form', '新建表单'],
  first: ['Request form', '申请表'],
  form: ['Form', '表单'],
  fields: ['Fields', '字段'],
  access: ['Who sees what', '字段权限'],
  accessHint: [
    'A new field is editable for the applicant and read-only for approvers. Where line items are editable, lines can be added and removed.',
    '新字段默认申请人可编辑、审批人只读。明细本身设为可编辑时，可以增删行。',
  ],
  settings: ['Properties', '属性'],
  findings: ['Checks', '模型检查'],
  preview: ['Preview', '预览'],
  check: ['Check the input', '校验填写内容'],
  broken: [
    'A form of this file is damaged, and cannot be edited.',
    '文件中有表单已损坏，无法编辑。',
  ],
  several: [
    'This file has {count} forms, which are shown here as one. A field that they share is changed in all.',
    '此文件有 {count} 个表单，这里合并显示。修改共有的字段时，各表单会一并更新。',
  ],
  disputed: [
    'To join them, first remove, rename or align the fields that differ.',
    '如需合并，请先删除、重命名或统一不一致的字段。',
  ],
  join: ['Join them into one form', '合并为一个表单'],
  checks: ['Checks across fields', '跨字段校验'],
  checksOf: ['Checks of “{name}”', '“{name}”的校验'],
  remove: ['Delete the form', '删除表单'],
});

interface Props {
  editor: Editor;
  process: Moddle;
}

function FormSettings({ editor, process, canvas: { record, edits } }: Props & { canvas: Canvas }) {
  const { parts, places } = record;
  const scope = { editor, record, operands: operandsOf(record) };
  const hasDispute = places.some((place) => isDisputed(record, place));
  return (
    <>
      <h2>{t('form')}</h2>
      <div class="property-fields">
        {parts.length > 1 && (
          <>
            <small class="muted">{t('several', { count: parts.length })}</small>
            {hasDispute && <small class="muted">{t('disputed')}</small>}
            <Button isSmall icon={Merge} disabled={hasDispute} onClick={() => edits.join()}>
              {t('join')}
            </Button>
          </>
        )}
        {parts.map(
          ({ form, schema: { checks } }, index) =>
            (index === 0 || checks) && (
              <Checks
                key={form.id}
                label={index ? t('checksOf', { name: formTitle(form, process) }) : t('checks')}
                scope={scope}
                checks={checks}
                onChecks={(next) => edits.setChecks(String(index), next)}
              />
            ),
        )}
        {places.length === 0 && (
          <Button isSmall icon={Trash2} onClick={() => removeForms(editor, process)}>
            {t('remove')}
          </Button>
        )}
      </div>
    </>
  );
}

/** The start's form, with an id for each component, as a page gets it. */
function previewOf(record: FormRecord) {
  const copy = (place: Place): FormComponent => ({
    ...place.field,
    id: `Field_${place.address.replaceAll('/', '_')}`,
    components: place.field.components && childrenIn(record, place.part, place).map(copy),
  });
  const [main] = record.parts;
  return main && { ...main.schema, components: childrenIn(record, main).map(copy) };
}

function Preview({ record, onClose }: { record: FormRecord; onClose: () => void }) {
  const handle = useRef<FormHandle>(null);
  const step = useMemo(() => ({ ...NO_STEP, form: previewOf(record), writes: null }), [record]);
  const check = <Button onClick={() => void handle.current?.submit()}>{t('check')}</Button>;
  return (
    <Dialog isWide title={t('preview')} onClose={onClose} footer={check}>
      <StepForm step={step} variables={{}} isNew handle={handle} />
    </Dialog>
  );
}

/** What the validator says of the form, and of the routes that read it. */
function FormFindings({ editor }: { editor: Editor }) {
  const findings = useStore(editor.findings).filter(
    ({ elementId, severity }) =>
      severity !== 'info' && !is(editor.shapeOf(elementId ?? '')?.businessObject, 'FlowNode'),
  );
  if (findings.length === 0) return null;
  return (
    <section class="form-findings" aria-label={t('findings')}>
      <FindingList findings={findings} onFix={(finding) => applyFix(editor, finding)} />
    </section>
  );
}

export function FormsView({ editor, process }: Props) {
  const [tab, setTab] = useState<'fields' | 'access'>('fields');
  const [selected, onSelect] = useState<string>();
  const [isPreviewing, setPreviewing] = useState(false);
  const record = useMemo(() => recordOf(editor, process), [editor.edits.value, process]);
  const formCount = formsOf(editor, process).length;
  if (formCount === 0) {
    return (
      <Empty icon={ClipboardList} title={t('none')} hint={t('noneHint')}>
        <Button kind="primary" icon={Plus} onClick={() => addForm(editor, process, t('first'))}>
          {t('add')}
        </Button>
      </Empty>
    );
  }
  const canvas = { record, edits: new FormEdits(editor, process), selected, onSelect };
  const place = placeAt(record, selected);
  const tabs = (['fields', 'access'] as const).map((value) => ({ value, label: t(value) }));
  return (
    <>
      <div class="form-toolbar">
        <Tabs tabs={tabs} value={tab} onValue={setTab} />
        <span class="grow" />
        <Button isSmall icon={Eye} onClick={() => setPreviewing(true)}>
          {t('preview')}
        </Button>
      </div>
      {formCount > record.parts.length && <Notice tone="danger" title={t('broken')} />}
      {tab === 'access' ? (
        <div class="form-desk stack">
          <p class="muted">{t('accessHint')}</p>
          <AccessGrid editor={editor} steps={stepsInOrder(process)} entries={entriesOf(record)} />
        </div>
      ) : (
        <div class="designer-body">
          <FieldPalette {...canvas} />
          <FormSheet canvas={canvas} process={process} />
          <aside class="properties" aria-label={t('settings')}>
            {place ? (
              <FieldSettings key={selected} editor={editor} canvas={canvas} place={place} />
            ) : (
              <FormSettings editor={editor} process={process} canvas={canvas} />
            )}
          </aside>
        </div>
      )}
      <FormFindings editor={editor} />
      {isPreviewing && <Preview record={record} onClose={() => setPreviewing(false)} />}
    </>
  );
}
