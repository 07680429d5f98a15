import { ClipboardList, Eye, Plus, Trash2 } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';
import { useLoad } from '../../../ui/hooks';
import type { Moddle } from '../../../domain/diagram/bpmn';
import type { FormHandle } from '../../../domain/forms/editor';
import { NO_STEP } from '../../../domain/forms/schema';
import { StepForm } from '../../../domain/forms/StepForm';
import { defineTexts } from '../../../lib/i18n/texts';
import { Button, Checkbox, Dialog, Empty, Field, Loaded, Tabs } from '../../../ui';
import { labelOf } from '../../../modeling/kinds';
import { read } from '../../../modeling/attributes';
import type { Editor } from '../../../modeling/editor';
import {
  addForm,
  formsOf,
  formTitle,
  giveForm,
  removeForm,
  schemaOf,
  stepsOf,
} from '../../../modeling/forms';
import { LazyInput } from '../properties/inputs';
import './forms.css';

const t = defineTexts({
  none: ['This process has no form yet', '此流程还没有表单'],
  noneHint: [
    'A form asks the initiator for what the approvers need. It is kept and versioned with the process.',
    '表单用于向发起人收集审批所需的信息，并随流程一起保存和发布。',
  ],
  add: ['New form', '新建表单'],
  first: ['Request form', '申请表'],
  another: ['Form {number}', '表单 {number}'],
  form: ['Form', '表单'],
  name: ['Name', '名称'],
  preview: ['Preview', '预览'],
  check: ['Check the input', '校验填写内容'],
  steps: ['Steps that show it', '使用此表单的节点'],
  stepsHint: [
    'Select a step in the diagram to make its fields hidden, read-only or editable.',
    '在流程图中选中节点，可将各字段设为隐藏、只读或可编辑。',
  ],
  remove: ['Delete the form', '删除表单'],
});

interface Props {
  editor: Editor;
  process: Moddle;
}

function FormSettings({ editor, process, form }: Props & { form: Moddle }) {
  return (
    <>
      <h2>{t('form')}</h2>
      <div class="property-fields">
        <Field label={t('name')}>
          <LazyInput
            value={form.name ?? ''}
            placeholder={formTitle(form, process)}
            onValue={(name) => editor.set(form, { name })}
          />
        </Field>
        <Field label={t('steps')} hint={t('stepsHint')} isGroup>
          {stepsOf(process).map((step) => (
            <Checkbox
              key={step.id}
              value={read(step, 'bf:form') === form.id}
              onValue={(isShown) => giveForm(editor, step, isShown ? form.id : '')}
            >
              {labelOf(step)}
            </Checkbox>
          ))}
        </Field>
        <div>
          <Button isSmall icon={Trash2} onClick={() => removeForm(editor, process, form)}>
            {t('remove')}
          </Button>
        </div>
      </div>
    </>
  );
}

function Preview({ form, onClose }: { form: Moddle; onClose: () => void }) {
  const handle = useRef<FormHandle>(null);
  const step = { ...NO_STEP, form: schemaOf(form), writes: null };
  const check = <Button onClick={() => void handle.current?.submit()}>{t('check')}</Button>;
  return (
    <Dialog title={t('preview')} onClose={onClose} footer={check}>
      <StepForm step={step} variables={{}} handle={handle} />
    </Dialog>
  );
}

export function FormsView(props: Props & { chosen?: Moddle; onChoose: (form?: Moddle) => void }) {
  const { editor, process, chosen, onChoose } = props;
  const canvas = useLoad(() => import('./FormCanvas'), []);
  const [isPreviewing, setPreviewing] = useState(false);
  const forms = formsOf(editor, process);
  const form = forms.find((each) => each === chosen) ?? forms[0];
  const add = () =>
    onChoose(
      addForm(editor, process, form ? t('another', { number: forms.length + 1 }) : t('first')),
    );
  if (!form) {
    return (
      <Empty icon={ClipboardList} title={t('none')} hint={t('noneHint')}>
        <Button kind="primary" icon={Plus} onClick={add}>
          {t('add')}
        </Button>
      </Empty>
    );
  }
  const toolbar = (
    <div class="form-toolbar">
      <Tabs
        tabs={forms.map((each) => ({ value: each.id, label: formTitle(each, process) }))}
        value={form.id}
        onValue={(id) => onChoose(forms.find((each) => each.id === id))}
      />
      <Button isSmall kind="quiet" icon={Plus} onClick={add}>
        {t('add')}
      </Button>
      <span class="grow" />
      <Button isSmall icon={Eye} onClick={() => setPreviewing(true)}>
        {t('preview')}
      </Button>
    </div>
  );
  const settings = <FormSettings {...props} form={form} />;
  return (
    <div class="designer-body">
      <Loaded from={canvas}>
        {({ FormCanvas }) => (
          <FormCanvas key={form} {...props} form={form} toolbar={toolbar} formSettings={settings} />
        )}
      </Loaded>
      {isPreviewing && <Preview form={form} onClose={() => setPreviewing(false)} />}
    </div>
  );
}
