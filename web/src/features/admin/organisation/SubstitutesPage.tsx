import { Pencil, Plane, Plus, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { changesOf } from '../changes';
import { api, path } from '../../../lib/api/client';
import type { User } from '../../../lib/api/types';
import { useAction, usePaged } from '../../../ui/hooks';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { Person } from '../../../domain/people/Person';
import { PeoplePicker } from '../../../domain/people/pickers';
import {
  Badge,
  Button,
  buttonsColumn,
  Empty,
  Field,
  FormDialog,
  IconButton,
  PagedTable,
  PageHeader,
  toast,
  useSearch,
  type ChangeDialogProps,
  type Column,
} from '../../../ui';
import { AbsenceBadge, absenceText, describePeriod, NO_ABSENCE, useAbsenceFields } from './absence';
import { fieldLabel } from './fieldLabels';

const t = defineTexts({
  title: ['Substitutes', '代理人'],
  hint: [
    'A substitute gets the new tasks of somebody who is away or has left.',
    '外出或已离职人员的新任务将交给其代理人。',
  ],
  add: ['Name a substitute', '设置代理人'],
  empty: ['Nobody has a substitute', '暂无代理设置'],
  emptyHint: [
    'People can also name their own, under My account.',
    '员工也可以在“我的账号”中自行设置。',
  ],
  absent: ['Who is away', '被代理人'],
  period: ['Period', '代理期间'],
  status: ['Status', '状态'],
});

interface DialogProps extends ChangeDialogProps {
  absentee?: User;
}

function SubstituteDialog({ absentee, onChange, onClose }: DialogProps) {
  const [id, setId] = useState(absentee?.id ?? '');
  const { absence, fields } = useAbsenceFields(absentee ?? NO_ABSENCE, id);
  return (
    <FormDialog
      title={absentee?.name ?? t('add')}
      submitLabel={common('save')}
      canSubmit={id !== '' && absence.substitute != null}
      onSubmit={() =>
        api.put(path`/users/${id}`, changesOf(absentee ?? {}, absence)).then(onChange)
      }
      onClose={onClose}
    >
      {!absentee && (
        <Field label={t('absent')} isGroup isRequired>
          <PeoplePicker
            label={t('absent')}
            offersLeavers
            value={id ? [id] : []}
            onValue={([chosen = '']) => setId(chosen)}
          />
        </Field>
      )}
      {fields}
    </FormDialog>
  );
}

export default function SubstitutesPage() {
  const { q, searchBox } = useSearch(common('search'));
  const absentees = usePaged<User>('/users', { hasSubstitute: true, q });
  const [editing, setEditing] = useState<{ absentee?: User }>();
  const end = useAction(async (id: string) => {
    await api.put(path`/users/${id}`, NO_ABSENCE);
    toast(absenceText('ended'));
    absentees.reload();
  });

  const columns: Column<User>[] = [
    { title: t('absent'), cell: ({ id }) => <Person id={id} /> },
    {
      title: absenceText('substitute'),
      cell: ({ substitute }) => substitute && <Person id={substitute} />,
    },
    { title: t('period'), cell: describePeriod },
    {
      title: t('status'),
      cell: (absentee) =>
        absentee.hasLeft ? (
          <Badge tone="warning">{fieldLabel('hasLeft')}</Badge>
        ) : (
          <AbsenceBadge absence={absentee} />
        ),
    },
    buttonsColumn((absentee) => (
      <>
        <IconButton icon={Pencil} label={common('edit')} onClick={() => setEditing({ absentee })} />
        <IconButton icon={X} label={absenceText('end')} onClick={() => end.run(absentee.id)} />
      </>
    )),
  ];
  const empty = <Empty icon={Plane} title={t('empty')} hint={t('emptyHint')} />;
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')}>
        {searchBox}
        <Button kind="primary" icon={Plus} onClick={() => setEditing({})}>
          {t('add')}
        </Button>
      </PageHeader>
      <PagedTable from={absentees} isFiltered={q !== ''} empty={empty} columns={columns} />
      {editing && (
        <SubstituteDialog
          {...editing}
          onChange={absentees.reload}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
