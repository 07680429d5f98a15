import { PeoplePicker } from '../../../domain/people/pickers';
import type { CallRule } from '../../../lib/api/types';
import { defineTexts } from '../../../lib/i18n/texts';
import { Field, Select, TextInput } from '../../../ui';
import { labelOfSetting, NamedPicker, optionsOf } from '../properties/settings';

const t = defineTexts({
  people: ['People', '成员'],
  groups: ['Groups', '用户组'],
  departments: ['Departments', '部门'],
  posts: ['Posts', '岗位'],
  ownDepartment: ['Empty stands for the initiator’s own.', '留空表示发起人所在的部门。'],
  field: ['The field’s variable', '字段的变量名'],
  level: ['Level', '层级'],
  levelHint: ['1 is the nearest.', '1 表示最近的一级。'],
});

type Approvers = CallRule['approvers'];

/** What each rule names, and whether it has a level. */
const RULES: Record<
  Approvers,
  { names?: 'people' | 'groups' | 'departments' | 'posts' | 'field'; hasLevel?: true }
> = {
  people: { names: 'people' },
  group: { names: 'groups' },
  initiator: {},
  manager: { hasLevel: true },
  managerChain: { hasLevel: true },
  departmentHead: { names: 'departments', hasLevel: true },
  departmentHeadChain: { names: 'departments', hasLevel: true },
  departmentMembers: { names: 'departments' },
  post: { names: 'posts' },
  field: { names: 'field' },
  initiatorChoice: {},
};

const LEVEL_MAX = 50;

export function RuleFields(props: { rule: CallRule; onRule: (rule: CallRule) => void }) {
  const { rule, onRule } = props;
  const { names, hasLevel } = RULES[rule.approvers];
  const setValue = (value: string) => onRule({ ...rule, value: value || null });
  const list = names && {
    label: t(names),
    value: rule.value?.split(',') ?? [],
    onValue: (ids: string[]) => setValue(ids.join(',')),
    problemOf: () => undefined,
  };
  return (
    <>
      <Field label={labelOfSetting('bf:approvers')}>
        <Select
          options={optionsOf('bf:approvers', Object.keys(RULES))}
          value={rule.approvers}
          onValue={(approvers) => onRule({ approvers: approvers as Approvers })}
        />
      </Field>
      {names === 'field' && (
        <Field label={t('field')}>
          <TextInput value={rule.value ?? ''} onValue={setValue} />
        </Field>
      )}
      {list && names !== 'field' && (
        <Field label={list.label} hint={hasLevel && t('ownDepartment')} isGroup>
          {names === 'people' ? (
            <PeoplePicker {...list} isMultiple />
          ) : (
            <NamedPicker key={names} {...list} route={`/${names}`} />
          )}
        </Field>
      )}
      {hasLevel && !(rule.approvers === 'departmentHead' && rule.value) && (
        <Field label={t('level')} hint={t('levelHint')}>
          <TextInput
            type="number"
            min={1}
            max={LEVEL_MAX}
            placeholder="1"
            value={String(rule.level ?? '')}
            onValue={(level) => onRule({ ...rule, level: level ? Number(level) : null })}
          />
        </Field>
      )}
    </>
  );
}
