import { is } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { Checkbox, Field, Select } from '../../../ui';
import { toggled } from '../../../ui/fields';
import { readList } from '../../../modeling/attributes';
import { useSubject } from './context';
import { DurationSetting } from './DurationInput';
import { Section } from './Section';
import { ChoiceSetting, FlagSetting, optionsOf, PickerSetting } from './settings';

const t = defineTexts({
  special: ['Special cases and copies', '特殊情况与抄送'],
  readers: ['Readers', '抄送人设置'],
  readerRule: ['Who gets a copy', '抄送人'],
  groups: ['Groups', '用户组'],
  readersHint: [
    'They can read the request, except for fields that any step hides. It does not wait for them.',
    '抄送人可以查看申请（任一节点隐藏的字段除外），申请不会等待其处理。',
  ],
  limit: ['Time limit', '处理时限'],
  whenReturned: [
    'While a rejected request is back with its initiator.',
    '适用于申请被驳回到发起人期间。',
  ],
  actions: ['Allowed actions', '允许的操作'],
});

export function SpecialCasesSection() {
  const { get, set } = useSubject();
  return (
    <Section
      title={t('special')}
      hasSettings={['bf:onNobody', 'bf:onSelf', 'bf:onRepeat', 'bf:copyTo'].some(get)}
    >
      <ChoiceSetting
        name="bf:onNobody"
        onValue={(policy) => set({ 'bf:onNobody': policy, 'bf:fallback': '' })}
      />
      {get('bf:onNobody') === 'people' && <PickerSetting name="bf:fallback" from="people" />}
      <ChoiceSetting name="bf:onSelf" />
      <ChoiceSetting name="bf:onRepeat" />
      <PickerSetting name="bf:copyTo" from="people" />
    </Section>
  );
}

const READER_RULES = ['people', 'group', 'manager', 'departmentHead', 'initiator'];

export function CopySection() {
  const { editor, element, get, set } = useSubject();
  const rule = get('bf:approvers') || 'people';
  const shape = editor.shapeOf(element.id);
  // An empty list stays in the file, so that the step is still a copy.
  const setReaders = (copyTo: string) =>
    shape && editor.modeler.get('modeling').updateProperties(shape, { copyTo });
  const choose = (chosen: string) =>
    editor.inOneStep(() => {
      set({
        'bf:approvers': chosen === 'people' ? '' : chosen,
        'bf:approverValue': '',
        'bf:approverLevel': '',
      });
      setReaders('');
    });
  const rules = optionsOf('bf:approvers').filter(
    ({ value }) => value === rule || READER_RULES.includes(value),
  );
  return (
    <Section title={t('readers')} isOpen>
      <Field label={t('readerRule')} hint={t('readersHint')}>
        <Select options={rules} value={rule} onValue={choose} />
      </Field>
      {rule === 'group' && (
        <PickerSetting name="bf:approverValue" from="groups" label={t('groups')} />
      )}
      {(rule === 'people' || get('bf:copyTo')) && (
        <PickerSetting name="bf:copyTo" from="people" onValue={setReaders} />
      )}
    </Section>
  );
}

export function TimeLimitSection() {
  const { get, set } = useSubject();
  const limit = get('bf:timeLimit');
  return (
    <Section title={t('limit')} hasSettings={!!limit}>
      <DurationSetting
        name="bf:timeLimit"
        onValue={(value) =>
          set({
            'bf:timeLimit': value,
            ...(!value && { 'bf:onTimeLimit': '', 'bf:workingTime': '' }),
          })
        }
      />
      {limit && <FlagSetting name="bf:workingTime" />}
      {limit && <ChoiceSetting name="bf:onTimeLimit" />}
    </Section>
  );
}

export function ActionsSection() {
  const { element, set } = useSubject();
  const disabled = readList(element, 'bf:disable');
  return (
    <Section title={t('actions')} hasSettings={disabled.length > 0}>
      {is(element, 'StartEvent') && <small class="muted">{t('whenReturned')}</small>}
      <div class="checkbox-grid">
        {optionsOf('bf:disable').map(({ value, label }) => (
          <Checkbox
            key={value}
            value={!disabled.includes(value)}
            onValue={(isAllowed) =>
              set({ 'bf:disable': toggled(disabled, value, !isAllowed).join(' ') })
            }
          >
            {label}
          </Checkbox>
        ))}
      </div>
    </Section>
  );
}
