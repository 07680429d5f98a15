import { Pencil, Plus } from 'lucide-preact';
import { is, type Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { Button, Field, Select } from '../../../ui';
import { toggled } from '../../../ui/fields';
import { labelOf } from '../../../modeling/kinds';
import { readList, splitList } from '../../../modeling/attributes';
import { addForm, formsOf, formTitle, giveForm } from '../../../modeling/forms';
import { fieldsOf, type Variable } from '../../../modeling/variables';
import { useSubject } from './context';
import { LazyInput } from './inputs';
import { Section } from './Section';
import { Labelled, TextSetting } from './settings';

const t = defineTexts({
  title: ['Form and fields', '表单权限'],
  none: ['No form: plain fields', '不使用表单'],
  edit: ['Edit the form', '编辑表单'],
  add: ['New form', '新建表单'],
  field: ['Field', '字段'],
  editable: ['Editable', '可编辑'],
  readOnly: ['Read-only', '只读'],
  hidden: ['Hidden', '隐藏'],
  access: ['{field}: {access}', '{field}：{access}'],
  others: ['Other variables that may be set', '另外允许写入的变量'],
  othersHint: ['Such as the one that the next gateway tests.', '例如后续条件分支所判断的变量。'],
});

const ACCESSES = ['editable', 'readOnly', 'hidden'] as const;
type Access = (typeof ACCESSES)[number];

/** With no list, a step may write all that its form lets be edited. */
function useAccess(fields: Variable[]) {
  const { element, get, set } = useSubject();
  const hidden = readList(element, 'bf:hidden');
  const byDefault = fields.filter(({ name, isLocked }) => !isLocked && !hidden.includes(name));
  const writes = get('bf:writes')
    ? readList(element, 'bf:writes')
    : byDefault.map(({ name }) => name);
  const save = (written: string[], unseen: string[]) =>
    set({ 'bf:writes': written.join(' ') || 'none', 'bf:hidden': unseen.join(' ') });
  return { hidden, writes, save };
}

function AccessTable({ fields }: { fields: Variable[] }) {
  const { hidden, writes, save } = useAccess(fields);
  const accessOf = (name: string): Access => {
    if (hidden.includes(name)) return 'hidden';
    return writes.includes(name) ? 'editable' : 'readOnly';
  };
  const choose = (name: string, access: Access) =>
    save(toggled(writes, name, access === 'editable'), toggled(hidden, name, access === 'hidden'));
  return (
    <table class="access-table">
      <thead>
        <tr>
          <th scope="col">{t('field')}</th>
          {ACCESSES.map((access) => (
            <th key={access} scope="col">
              {t(access)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {fields.map(({ name, label }) => (
          <tr key={name}>
            <th scope="row">{label}</th>
            {ACCESSES.map((access) => (
              <td key={access}>
                <input
                  type="radio"
                  name={`access-${name}`}
                  aria-label={t('access', { field: label, access: t(access) })}
                  checked={accessOf(name) === access}
                  onChange={() => choose(name, access)}
                />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function OtherVariables({ fields }: { fields: Variable[] }) {
  const { hidden, writes, save } = useAccess(fields);
  const isField = (name: string) => fields.some((field) => field.name === name);
  return (
    <Field label={t('others')} hint={t('othersHint')}>
      <LazyInput
        value={writes.filter((name) => !isField(name)).join(', ')}
        onValue={(text) => save([...writes.filter(isField), ...splitList(text)], hidden)}
      />
    </Field>
  );
}

export function FormSection({ onEditForm }: { onEditForm: (form: Moddle) => void }) {
  const { editor, element, process, variables, get } = useSubject();
  const forms = formsOf(editor, process);
  const form = forms.find(({ id }) => id === get('bf:form'));
  const fields = form ? fieldsOf(form) : variables;
  const isStart = is(element, 'StartEvent');
  const options = forms.map((each) => ({ value: each.id, label: formTitle(each, process) }));
  return (
    <Section title={t('title')} isOpen={isStart} hasSettings={!!form}>
      <Labelled name="bf:form">
        <Select
          options={[{ value: '', label: t('none') }, ...options]}
          value={get('bf:form')}
          onValue={(id) => giveForm(editor, element, id)}
        />
      </Labelled>
      <div class="row">
        {form && (
          <Button isSmall icon={Pencil} onClick={() => onEditForm(form)}>
            {t('edit')}
          </Button>
        )}
        <Button
          isSmall
          icon={Plus}
          onClick={() => onEditForm(addForm(editor, process, labelOf(element), element))}
        >
          {t('add')}
        </Button>
      </div>
      {fields.length > 0 && <AccessTable fields={fields} />}
      {!isStart && (form ?? get('bf:writes')) && <OtherVariables fields={fields} />}
      {!isStart && (form ?? get('bf:decides')) && <TextSetting name="bf:decides" />}
    </Section>
  );
}
