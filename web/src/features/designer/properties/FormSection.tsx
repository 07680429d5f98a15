import { Pencil, Plus } from 'lucide-preact';
import { is } from '../../../domain/diagram/bpmn';
import { stepKindOf } from '../../../domain/steps/kinds';
import { defineTexts } from '../../../lib/i18n/texts';
import { entriesOf, otherWrites, setOtherWrites } from '../../../modeling/access';
import { splitList } from '../../../modeling/attributes';
import { addForm, formsOf } from '../../../modeling/forms';
import { recordOf } from '../../../modeling/record';
import { Button, Field } from '../../../ui';
import { AccessGrid } from '../forms/AccessGrid';
import { useSubject } from './context';
import { LazyInput } from './inputs';
import { Section } from './Section';
import { TextSetting } from './settings';

const t = defineTexts({
  title: ['Form and fields', '表单权限'],
  filled: ['What they fill in', '填写内容'],
  edit: ['Edit the form', '编辑表单'],
  add: ['New form', '新建表单'],
  first: ['Request form', '申请表'],
  others: ['Other variables that may be set', '另外允许写入的变量'],
  othersHint: ['Such as the one that the next gateway tests.', '例如后续条件分支所判断的变量。'],
  hidden: ['Other variables that are hidden', '另外隐藏的变量'],
});

export function FormSection({ onEditForm }: { onEditForm: () => void }) {
  const { editor, element, process, get, set } = useSubject();
  const hasForm = formsOf(editor, process).length > 0;
  const entries = entriesOf(recordOf(editor, process));
  const isStart = is(element, 'StartEvent');
  const fillsIn = stepKindOf(element) === 'fill';
  const isField = (name: string) => entries.some((entry) => entry.name === name);
  const hidden = splitList(get('bf:hidden'));
  function edit() {
    if (!hasForm) addForm(editor, process, t('first'));
    onEditForm();
  }
  return (
    <Section
      title={t(fillsIn ? 'filled' : 'title')}
      isOpen={isStart || fillsIn}
      hasSettings={hasForm}
    >
      <div>
        <Button isSmall icon={hasForm ? Pencil : Plus} onClick={edit}>
          {t(hasForm ? 'edit' : 'add')}
        </Button>
      </div>
      {entries.length > 0 && <AccessGrid editor={editor} steps={[element]} entries={entries} />}
      {!isStart && (
        <>
          <Field label={t('others')} hint={t('othersHint')}>
            <LazyInput
              value={otherWrites(element, entries).join(', ')}
              onValue={(text) => setOtherWrites(editor, element, entries, splitList(text))}
            />
          </Field>
          <Field label={t('hidden')}>
            <LazyInput
              waitsForBlur
              value={hidden.filter((name) => !isField(name)).join(', ')}
              onValue={(text) =>
                set({ 'bf:hidden': [...hidden.filter(isField), ...splitList(text)].join(' ') })
              }
            />
          </Field>
          {(hasForm || get('bf:decides')) && <TextSetting name="bf:decides" />}
        </>
      )}
    </Section>
  );
}
