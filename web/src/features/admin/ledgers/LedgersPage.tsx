import { Pencil, Plus, Trash2, Wallet } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { may } from '../../../domain/session/session';
import { api, path } from '../../../lib/api/client';
import type { Ledger } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import { Link } from '../../../lib/router/router';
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
  type ChangeDialogProps,
  type Column,
} from '../../../ui';
import { usePaged } from '../../../ui/hooks';
import { refuseIfTaken } from '../creation';
import { t } from './texts';

function LedgerDialog({ ledger, onChange, onClose }: ChangeDialogProps & { ledger?: Ledger }) {
  const [id, setId] = useState(ledger?.id ?? '');
  const [name, setName] = useState(ledger?.name ?? '');
  async function save() {
    const route = path`/ledgers/${id.trim()}`;
    if (!ledger) await refuseIfTaken(route, id.trim());
    await api.put(route, { name });
    onChange();
  }
  return (
    <FormDialog
      title={ledger?.name ?? t('add')}
      submitLabel={common('save')}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label={common('name')} isRequired>
        <TextInput required value={name} onValue={setName} />
      </Field>
      <Field label={t('id')} hint={t('idHint')} isRequired>
        <TextInput required disabled={Boolean(ledger)} value={id} onValue={setId} />
      </Field>
    </FormDialog>
  );
}

export default function LedgersPage() {
  const ledgers = usePaged<Ledger>('/ledgers');
  const [editing, setEditing] = useState<{ ledger?: Ledger }>();
  const [deleting, setDeleting] = useState<Ledger>();
  const buttons = buttonsColumn<Ledger>((ledger) => (
    <>
      <IconButton icon={Pencil} label={common('edit')} onClick={() => setEditing({ ledger })} />
      <IconButton icon={Trash2} label={common('delete')} onClick={() => setDeleting(ledger)} />
    </>
  ));
  const columns: Column<Ledger>[] = [
    {
      title: common('name'),
      cell: ({ id, name }) => <Link to={path`/admin/ledgers/${id}`}>{name}</Link>,
    },
    { title: t('id'), cell: ({ id }) => <code>{id}</code> },
    ...(may('manageLedgers') ? [buttons] : []),
  ];
  const empty = <Empty icon={Wallet} title={t('empty')} hint={t('emptyHint')} />;
  return (
    <>
      <PageHeader title={t('ledgers')}>
        {may('manageLedgers') && (
          <Button kind="primary" icon={Plus} onClick={() => setEditing({})}>
            {t('add')}
          </Button>
        )}
      </PageHeader>
      <PagedTable from={ledgers} empty={empty} columns={columns} />
      {editing && (
        <LedgerDialog
          {...editing}
          onChange={ledgers.reload}
          onClose={() => setEditing(undefined)}
        />
      )}
      {deleting && (
        <DeleteDialog
          title={t('deleteTitle', { name: deleting.name })}
          onDelete={() => api.delete(path`/ledgers/${deleting.id}`).then(ledgers.reload)}
          onClose={() => setDeleting(undefined)}
        >
          {t('deleteHint')}
        </DeleteDialog>
      )}
    </>
  );
}
