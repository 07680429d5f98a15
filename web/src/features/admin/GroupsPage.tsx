import { Pencil, Plus, Trash2, Users } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api, path } from '../../lib/api/client';
import type { Group, GroupSummary } from '../../lib/api/types';
import { useAction, usePaged } from '../../ui/hooks';
import { common } from '../../lib/i18n/common';
import { forgetGroupNames } from '../../domain/people/GroupNames';
import { PeoplePicker } from '../../domain/people/pickers';
import {
  Button,
  buttonsColumn,
  DeleteDialog,
  Empty,
  Field,
  FormDialog,
  IconButton,
  PagedTable,
  PageHeader,
  TextInput,
  toast,
  useSearch,
  type ChangeDialogProps,
  type Column,
} from '../../ui';
import { changesOf } from './changes';
import { refuseIfTaken } from './creation';
import { t } from './texts';

function GroupDialog({ group, onChange, onClose }: ChangeDialogProps & { group?: Group }) {
  const [id, setId] = useState(group?.id ?? '');
  const [name, setName] = useState(group?.name ?? '');
  const [members, setMembers] = useState(group?.members ?? []);
  async function save() {
    const route = path`/groups/${group?.id ?? id.trim()}`;
    if (group) {
      await api.patch(route, changesOf(group, { name, members }));
    } else {
      await refuseIfTaken(route, id.trim());
      await api.put(route, { name, members });
    }
    toast(common('saved'));
    onChange();
  }
  return (
    <FormDialog
      title={group?.name ?? t('addGroup')}
      submitLabel={common('save')}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label={common('name')} isRequired>
        <TextInput required value={name} onValue={setName} />
      </Field>
      <Field label={t('groupId')} hint={group ? undefined : t('groupIdHint')} isRequired>
        <TextInput required disabled={Boolean(group)} value={id} onValue={setId} />
      </Field>
      <Field label={t('members')} isGroup>
        <PeoplePicker label={t('members')} isMultiple value={members} onValue={setMembers} />
      </Field>
    </FormDialog>
  );
}

export default function GroupsPage() {
  const { q, searchBox } = useSearch();
  const groups = usePaged<GroupSummary>('/groups', { q });
  const [editing, setEditing] = useState<{ group?: Group }>();
  const [deleting, setDeleting] = useState<GroupSummary>();
  const open = useAction(async (id: string) =>
    setEditing({ group: await api.get<Group>(path`/groups/${id}`) }),
  );
  function refresh() {
    forgetGroupNames();
    groups.reload();
  }

  const columns: Column<GroupSummary>[] = [
    { title: common('name'), cell: ({ name }) => name },
    { title: t('groupId'), cell: ({ id }) => <code>{id}</code> },
    { title: t('members'), cell: ({ memberCount }) => memberCount },
    buttonsColumn((group) => (
      <>
        <IconButton icon={Pencil} label={common('edit')} onClick={() => open.run(group.id)} />
        <IconButton icon={Trash2} label={common('delete')} onClick={() => setDeleting(group)} />
      </>
    )),
  ];
  const empty = <Empty icon={Users} title={t('groupsEmpty')} hint={t('groupsEmptyHint')} />;
  return (
    <>
      <PageHeader title={t('groups')}>
        {searchBox}
        <Button kind="primary" icon={Plus} onClick={() => setEditing({})}>
          {t('addGroup')}
        </Button>
      </PageHeader>
      <PagedTable from={groups} isFiltered={q !== ''} empty={empty} columns={columns} />
      {editing && (
        <GroupDialog {...editing} onChange={refresh} onClose={() => setEditing(undefined)} />
      )}
      {deleting && (
        <DeleteDialog
          title={t('deleteGroup', { name: deleting.name })}
          onDelete={() => api.delete(path`/groups/${deleting.id}`).then(refresh)}
          onClose={() => setDeleting(undefined)}
        >
          {t('deleteGroupHint')}
        </DeleteDialog>
      )}
    </>
  );
}
