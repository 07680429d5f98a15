import { useState } from 'preact/hooks';
import { childrenOf } from '../../../domain/diagram/bpmn';
import { liesInHandler } from '../../../domain/diagram/undoing';
import { cannotSayNo } from '../../../domain/steps/kinds';
import { defineTexts } from '../../../lib/i18n/texts';
import { Field } from '../../../ui';
import { read, write } from '../../../modeling/attributes';
import { loopOf, setSigningOrder } from '../../../modeling/signing';
import { asOptions } from '../../../modeling/variables';
import { useSubject } from './context';
import { LazyInput, wholeNumber } from './inputs';
import { ListApprover, namesPersonInList } from './ListApprover';
import { LoopItems } from './RepeatSection';
import { Section } from './Section';
import { ChoiceSetting, FlagSetting, PickerSetting, TextSetting } from './settings';
import { SigningFields } from './SigningFields';
import { ApproverTable } from './TableSettings';

const t = defineTexts({
  title: ['Approvers', '审批人设置'],
  fillers: ['Who does it', '办理人设置'],
  filler: ['Who fills it in', '办理人'],
  people: ['People', '成员'],
  groups: ['Groups', '用户组'],
  departments: ['Departments', '部门'],
  ownDepartment: ['Empty stands for the initiator’s own.', '留空表示发起人所在的部门。'],
  posts: ['Posts', '岗位'],
  postHint: [
    'If the department has nobody in it, the nearest one above is asked. Admins give posts on the page Departments.',
    '本部门没有该岗位的人员时，逐级向上查找。岗位由管理员在“部门”页面中设置。',
  ],
  field: ['Field', '字段'],
  fieldHint: ['It holds one user id, or a list of them.', '字段的值是一个或多个用户 ID。'],
  manager: ['Level', '第几级上级'],
  managerChain: ['Up to level', '直到第几级上级'],
  managerHint: ['1 is the direct manager.', '1 表示直属上级。'],
  departmentHint: [
    '1 is the initiator’s department, 2 the one above.',
    '1 表示发起人所在部门，2 表示其上级部门。',
  ],
  departmentLevel: ['Level', '第几级部门'],
  chainLevel: ['Up to level', '直到第几级部门'],
  chainHint: [
    '1 is that department alone, 2 also the one above.',
    '1 表示仅该部门，2 表示再加上其上级部门。',
  ],
});

const LEVEL_MAX = 50;
const FORMULAS = [
  'flowable:assignee',
  'flowable:candidateUsers',
  'flowable:candidateGroups',
] as const;

function Level({ label, hint }: { label: string; hint: string }) {
  const { get, set } = useSubject();
  return (
    <Field label={label} hint={hint}>
      <LazyInput
        kind="number"
        placeholder="1"
        check={wholeNumber(LEVEL_MAX)}
        value={get('bf:approverLevel')}
        onValue={(level) => set({ 'bf:approverLevel': level })}
      />
    </Field>
  );
}

function RuleFields({ rule }: { rule: string }) {
  const { element, variables, get, set } = useSubject();
  const name = 'bf:approverValue';
  const loop = loopOf(element);
  switch (rule) {
    case 'people':
      return <PickerSetting name={name} from="people" label={t('people')} />;
    case 'group':
      return <PickerSetting name={name} from="groups" label={t('groups')} />;
    case 'post':
      return <PickerSetting name={name} from="posts" label={t('posts')} hint={t('postHint')} />;
    case 'departmentMembers':
      return <PickerSetting name={name} from="departments" label={t('departments')} />;
    case 'departmentHead':
    case 'departmentHeadChain':
      return (
        <>
          <PickerSetting
            name={name}
            from="departments"
            label={t('departments')}
            hint={t('ownDepartment')}
          />
          {rule === 'departmentHeadChain' ? (
            <Level label={t('chainLevel')} hint={t('chainHint')} />
          ) : (
            !get(name) && <Level label={t('departmentLevel')} hint={t('departmentHint')} />
          )}
        </>
      );
    case 'manager':
    case 'managerChain':
      return <Level label={t(rule)} hint={t('managerHint')} />;
    case 'field':
      return (
        <Field label={t('field')} hint={t('fieldHint')}>
          <LazyInput
            suggestions={asOptions(variables)}
            value={get(name)}
            onValue={(variable) => set({ [name]: variable })}
          />
        </Field>
      );
    case 'list':
      return <ListApprover />;
    case 'table':
      return <ApproverTable />;
    case 'initiator':
      return liesInHandler(element) ? null : <FlagSetting name="bf:passFirstTime" />;
    case 'formula':
      return (
        <>
          {loop && <LoopItems loop={loop} />}
          {FORMULAS.map((each) => (
            <TextSetting key={each} name={each} />
          ))}
        </>
      );
    default:
      return null;
  }
}

export function ApproverSection() {
  const { editor, element, get, set } = useSubject();
  const [wantsFormula, setWantsFormula] = useState(false);
  const [wantsList, setWantsList] = useState(false);
  const [wantsTable, setWantsTable] = useState(false);
  // Not any step of the initiator's, or the label would change under the choice.
  const fillsIn = cannotSayNo(element);
  const loop = loopOf(element);
  const hasFormula =
    FORMULAS.some((name) => get(name)) ||
    childrenOf(element, 'resources').length > 0 ||
    (loop && read(loop, 'flowable:collection'));
  const stored = get('bf:approvers') || (hasFormula || wantsFormula ? 'formula' : '');
  const isFromList = wantsList || namesPersonInList(get('bf:approverValue'));
  const named = stored === 'people' && isFromList ? 'list' : stored;
  const rule = wantsTable || get('bf:decision') ? 'table' : named;

  function choose(chosen: string) {
    setWantsList(chosen === 'list');
    setWantsFormula(chosen === 'formula');
    setWantsTable(chosen === 'table');
    editor.inOneStep(() => {
      set({ 'bf:decision': '', 'bf:decisionOutput': '' });
      set({ 'bf:approverValue': '', 'bf:approverLevel': '', 'bf:passFirstTime': '' });
      set({
        'bf:approvers':
          chosen === 'formula' ? '' : ['list', 'table'].includes(chosen) ? 'people' : chosen,
      });
      if (chosen === 'formula') return;
      set(Object.fromEntries(FORMULAS.map((name) => [name, ''])));
      editor.set(element, { resources: [] });
      if (loop) {
        write(editor, loop, { 'flowable:collection': '', 'flowable:elementVariable': '' });
        editor.set(loop, { loopCardinality: undefined, loopDataInputRef: undefined });
      } else if (chosen === 'managerChain' || chosen === 'departmentHeadChain') {
        setSigningOrder(editor, element, { onReject: 'group', isSequential: true });
      }
    });
  }

  return (
    <Section title={t(fillsIn ? 'fillers' : 'title')} isOpen>
      <ChoiceSetting
        name="bf:approvers"
        label={fillsIn ? t('filler') : undefined}
        value={rule}
        onValue={choose}
      />
      <RuleFields key={rule} rule={rule} />
      {(rule !== 'initiator' || loop) && <SigningFields />}
    </Section>
  );
}
