import { api, type Page } from '../../lib/api/client';
import { defineTexts } from '../../lib/i18n/texts';
import { Picker, type PickerOption, type PickerProps } from '../../ui/Picker';
import { rememberDepartments, useDepartmentNames } from './departments';
import { useGroupNames } from './GroupNames';
import { rememberPeople, useNames } from '../../lib/api/names';
import type { Colleague, Department } from '../../lib/api/types';
import { Avatar } from './Person';

const t = defineTexts({
  findPerson: ['Search by name', '搜索姓名'],
  hasLeft: ['Has left', '已离职'],
  findDepartment: ['Search departments', '搜索部门'],
  findGroup: ['Search groups', '搜索用户组'],
});

const SUGGESTIONS = 20;

type Props = Pick<
  PickerProps,
  'value' | 'onValue' | 'isMultiple' | 'label' | 'exclude' | 'problemOf'
>;

function detailOf({ id, departmentName, title, distinction, hasLeft }: Colleague) {
  const parts = [
    departmentName ?? (title ? null : id),
    title,
    distinction,
    hasLeft && t('hasLeft'),
  ];
  return [...new Set(parts)].filter(Boolean).join(' · ');
}

/** `value` holds user ids: at most one, unless `isMultiple`. */
export function PeoplePicker({ offersLeavers, ...props }: Props & { offersLeavers?: boolean }) {
  const { nameOf } = useNames();
  async function search(text: string): Promise<PickerOption[]> {
    const { items } = await api.get<Page<Colleague>>('/people', {
      q: text,
      withLeavers: offersLeavers,
      limit: SUGGESTIONS,
    });
    rememberPeople(items);
    return items.map((person) => ({
      id: person.id,
      name: person.name,
      detail: detailOf(person),
      icon: <Avatar id={person.id} name={person.name} isSmall />,
    }));
  }
  return <Picker {...props} search={search} nameOf={nameOf} placeholder={t('findPerson')} />;
}

async function searchGroups(text: string): Promise<PickerOption[]> {
  const { items } = await api.get<Page<Colleague>>('/groups', {
    q: text,
    limit: SUGGESTIONS,
  });
  return items.map(({ id, name }) => ({ id, name, detail: id }));
}

export function GroupPicker(props: Props) {
  const nameOf = useGroupNames();
  return <Picker {...props} search={searchGroups} nameOf={nameOf} placeholder={t('findGroup')} />;
}

async function searchDepartments(text: string): Promise<PickerOption[]> {
  const { items } = await api.get<Page<Department>>('/departments', {
    q: text,
    limit: SUGGESTIONS,
  });
  rememberDepartments(items);
  return items.map(({ id, name }) => ({ id, name, detail: id }));
}

export function DepartmentPicker(props: Props) {
  const nameOf = useDepartmentNames();
  const placeholder = t('findDepartment');
  return <Picker {...props} search={searchDepartments} nameOf={nameOf} placeholder={placeholder} />;
}
