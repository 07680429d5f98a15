import { Forward, Pencil, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { getAll, path } from '../../lib/api/client';
import { navigate } from '../../lib/router/router';
import { useLoad, usePaged } from '../../ui/hooks';
import { common } from '../../lib/i18n/common';
import { formatList } from '../../lib/i18n/format';
import { useGroupNames } from '../../domain/people/GroupNames';
import { useNames } from '../../lib/api/names';
import type { Department, User } from '../../lib/api/types';
import { Avatar } from '../../domain/people/Person';
import {
  Badge,
  Button,
  buttonsColumn,
  Empty,
  IconButton,
  PagedTable,
  PageHeader,
  useSearch,
  type Column,
} from '../../ui';
import { useWaiting } from './accounts/waiting';
import { RoleBadges } from './roles';
import { t } from './texts';
import { UserDialog } from './UserDialog';

function Identity({
  user: { id, name, title, mobile, hasLeft },
  badge,
}: {
  user: User;
  badge: ComponentChildren;
}) {
  return (
    <div class="person">
      <Avatar id={id} name={name} />
      <div>
        <div class="row">
          {name}
          {hasLeft && <Badge>{t('hasLeft')}</Badge>}
          {badge}
        </div>
        <small class="muted">{[id, title, mobile].filter(Boolean).join(' · ')}</small>
      </div>
    </div>
  );
}

export default function UsersPage() {
  const { q, searchBox } = useSearch();
  const users = usePaged<User>('/users', { q });
  const waiting = useWaiting(users.data);
  const [editing, setEditing] = useState<{ user?: User }>();
  const { nameOf } = useNames();
  const groupName = useGroupNames();
  const departments = useLoad(() => getAll<Department>('/departments'), []).data;
  const departmentName = (id: string) => departments?.find((each) => each.id === id)?.name ?? id;

  const columns: Column<User>[] = [
    {
      title: t('fullName'),
      cell: (user) => <Identity user={user} badge={waiting.badgeOf(user.id)} />,
    },
    {
      title: t('department'),
      cell: ({ department, otherDepartments }) =>
        department && formatList([department, ...otherDepartments].map(departmentName)),
    },
    { title: t('manager'), cell: ({ manager }) => manager && nameOf(manager) },
    {
      title: t('groups'),
      cell: ({ groups }) => groups.length > 0 && formatList(groups.map(groupName)),
    },
    { title: t('roles'), cell: ({ roles }) => roles.length > 0 && <RoleBadges roles={roles} /> },
    buttonsColumn((user) => (
      <>
        <IconButton icon={Pencil} label={common('edit')} onClick={() => setEditing({ user })} />
        <IconButton
          icon={Forward}
          label={t('handOver')}
          onClick={() => navigate(path`/admin/users/${user.id}/hand-over`)}
        />
      </>
    )),
  ];
  return (
    <>
      <PageHeader title={t('users')}>
        {searchBox}
        <Button kind="primary" icon={Plus} onClick={() => setEditing({})}>
          {t('addUser')}
        </Button>
      </PageHeader>
      {waiting.notice}
      <PagedTable
        from={users}
        isFiltered={q !== ''}
        empty={<Empty title={t('usersEmpty')} />}
        columns={columns}
      />
      {editing && (
        <UserDialog
          {...editing}

          onChange={users.reload}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
