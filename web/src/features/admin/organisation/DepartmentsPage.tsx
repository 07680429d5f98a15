import { FileUp, Network, Pencil, Plus, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api, getAll, path } from '../../../lib/api/client';
import { shownName } from '../../../lib/api/names';
import { useLoad, usePaged } from '../../../ui/hooks';
import { common } from '../../../lib/i18n/common';
import type { Colleague, Department } from '../../../lib/api/types';
import { Avatar, People, Person } from '../../../domain/people/Person';
import { useQueryValue } from '../../../lib/router/router';
import {
  Button,
  ButtonLink,
  Card,
  DeleteDialog,
  Empty,
  Facts,
  IconButton,
  Loaded,
  PagedList,
  PageHeader,
} from '../../../ui';
import { DepartmentDialog } from './DepartmentDialog';
import { DepartmentTree } from './DepartmentTree';
import { fieldLabel } from './fieldLabels';
import { t } from './departmentTexts';
import './organisation.css';

function Members({ department }: { department: string }) {
  const members = usePaged<Colleague>('/people', { department });
  return (
    <PagedList from={members} empty={<p class="muted">{t('noMembers')}</p>}>
      {(people) => (
        <ul class="department-members" aria-label={fieldLabel('members')}>
          {people.map((person) => (
            <li key={person.id} class="person">
              <Avatar id={person.id} name={person.name} isSmall />
              {shownName(person)}
            </li>
          ))}
        </ul>
      )}
    </PagedList>
  );
}

interface DetailsProps {
  department: Department;
  onEdit: (department: Partial<Department>) => void;
  onDeleted: () => void;
}

function Details({ department, onEdit, onDeleted }: DetailsProps) {
  const { id, name, head, posts } = department;
  const [isDeleting, setDeleting] = useState(false);
  const buttons = (
    <div class="row-buttons">
      <IconButton icon={Plus} label={t('addBelow')} onClick={() => onEdit({ parent: id })} />
      <IconButton icon={Pencil} label={common('edit')} onClick={() => onEdit(department)} />
      <IconButton icon={Trash2} label={common('delete')} onClick={() => setDeleting(true)} />
    </div>
  );
  return (
    <Card title={name} actions={buttons}>
      <Facts
        facts={[
          [fieldLabel('id'), <code key="id">{id}</code>],
          [fieldLabel('head'), head ? <Person id={head} /> : t('noHead')],
          ...Object.entries(posts ?? {}).map(
            ([post, ids]) => [post, <People key={post} ids={ids} />] as const,
          ),
          [fieldLabel('members'), <Members key={id} department={id} />],
        ]}
      />
      {isDeleting && (
        <DeleteDialog
          title={t('deleteTitle', { name })}
          onDelete={() => api.delete(path`/departments/${id}`).then(onDeleted)}
          onClose={() => setDeleting(false)}
        >
          {t('deleteHint')}
        </DeleteDialog>
      )}
    </Card>
  );
}

export default function DepartmentsPage() {
  const loading = useLoad(() => getAll<Department>('/departments'), []);
  const [chosenId, choose] = useQueryValue('id');
  const [editing, setEditing] = useState<Partial<Department>>();

  function show(departments: Department[]) {
    const chosen =
      departments.find(({ id }) => id === chosenId) ?? departments.find(({ parent }) => !parent);
    return chosen ? (
      <div class="columns">
        <Card isFlush>
          <DepartmentTree departments={departments} chosen={chosen.id} onChoose={choose} />
        </Card>
        <div class="department-details">
          <Details department={chosen} onEdit={setEditing} onDeleted={loading.reload} />
        </div>
      </div>
    ) : (
      <Card isFlush>
        <Empty icon={Network} title={t('empty')} hint={t('emptyHint')}>
          <ButtonLink to="/admin/import" icon={FileUp}>
            {t('import')}
          </ButtonLink>
        </Empty>
      </Card>
    );
  }

  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')}>
        <Button kind="primary" icon={Plus} onClick={() => setEditing({})}>
          {t('add')}
        </Button>
      </PageHeader>
      <Loaded from={loading}>{show}</Loaded>
      {editing && (
        <DepartmentDialog
          departments={loading.data ?? []}
          department={editing}
          onSaved={(id) => {
            choose(id);
            loading.reload();
          }}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
