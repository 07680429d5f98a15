/** Names for the made-up people of a counterexample: see validator/proof/example_people.c. */
import type { ComponentChildren } from 'preact';
import { useDepartmentNames } from '../../../domain/people/departments';
import { useGroupNames } from '../../../domain/people/GroupNames';
import { OwnNames } from '../../../lib/api/names';
import { defineTexts } from '../../../lib/i18n/texts';

const t = defineTexts({
  initiator: ['The initiator', '发起人'],
  other: ['Somebody else', '其他人'],
  manager: ['The manager', '直属上级'],
  higherManager: ['The manager at level {level}', '第 {level} 级上级'],
  head: ['The department’s head', '部门负责人'],
  higherHead: ['The department head at level {level}', '第 {level} 级部门负责人'],
  namedHead: ['The named department’s head', '指定部门的负责人'],
  colleague: ['A colleague', '部门成员'],
  member: ['Somebody ({name})', '某人（{name}）'],
});

/** Those whom the model itself names keep their own names. */
export function ExamplePeople({ isOn, children }: { isOn: boolean; children: ComponentChildren }) {
  const groupName = useGroupNames(isOn);
  const departmentName = useDepartmentNames();

  function nameOf(id: string): string | undefined {
    if (id === 'A') return t('initiator');
    if (id === 'B') return t('other');
    if (id === 'M1') return t('manager');
    if (id === 'H0') return t('namedHead');
    if (id === 'H1') return t('head');
    if (/^[MH]\d\d?$/.test(id))
      return t(id.startsWith('M') ? 'higherManager' : 'higherHead', { level: id.slice(1) });
    if (/^D\d\d? 1$/.test(id)) return t('colleague');
    // Of a group, a department or a post.
    const [, unit] = /^(.+) 1$/.exec(id) ?? [];
    return (
      unit &&
      t('member', { name: groupName(unit) === unit ? departmentName(unit) : groupName(unit) })
    );
  }

  return <OwnNames.Provider value={isOn ? nameOf : () => undefined}>{children}</OwnNames.Provider>;
}
