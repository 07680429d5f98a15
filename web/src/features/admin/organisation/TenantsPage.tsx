import { Pencil, Plus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { changesOf } from '../changes';
import { api, path, withQuery } from '../../../lib/api/client';
import type { Tenant } from '../../../lib/api/types';
import { usePaged } from '../../../ui/hooks';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { hrefOf } from '../../../lib/router/router';
import { me } from '../../../domain/session/session';
import {
  Badge,
  Button,
  Checkbox,
  Field,
  FormDialog,
  IconButton,
  PagedTable,
  PageHeader,
  TextInput,
  Time,
  toast,
  useSearch,
  type ChangeDialogProps,
  type Column,
} from '../../../ui';
import { fieldLabel } from './fieldLabels';

const t = defineTexts({
  title: ['Tenants', '租户'],
  hint: [
    'Each has its own people, models and requests, and sees nothing of the others.',
    '每个租户拥有独立的人员、流程和申请，彼此互不可见。',
  ],
  add: ['Add a tenant', '添加租户'],
  idHint: ['Its people give it when they sign in.', '该租户的用户登录时需要填写。'],
  adminPassword: ['Password of its user “admin”', '其管理员“admin”的密码'],
  unnamed: ['Default', '默认租户'],
  users: ['Users', '用户数'],
  disabledChoice: [
    'Disabled: its people are shut out, and its data stays',
    '停用：其用户无法登录，数据保留',
  ],
  signInAddress: ['Where its people sign in', '登录地址'],
});

function AddDialog({ onChange, onClose }: ChangeDialogProps) {
  const [id, setId] = useState('');
  const [name, setName] = useState('');
  const [adminPassword, setAdminPassword] = useState('');
  const add = () => api.post('/tenants', { id: id.trim(), name, adminPassword }).then(onChange);
  return (
    <FormDialog title={t('add')} submitLabel={common('add')} onSubmit={add} onClose={onClose}>
      <Field label={common('name')} isRequired>
        <TextInput required value={name} onValue={setName} />
      </Field>
      <Field label={fieldLabel('id')} hint={t('idHint')} isRequired>
        <TextInput required autocomplete="off" value={id} onValue={setId} />
      </Field>
      <Field label={t('adminPassword')} isRequired>
        <TextInput
          required
          type="password"
          autocomplete="new-password"
          value={adminPassword}
          onValue={setAdminPassword}
        />
      </Field>
    </FormDialog>
  );
}

function EditDialog({ tenant, onChange, onClose }: ChangeDialogProps & { tenant: Tenant }) {
  const [name, setName] = useState(tenant.name);
  const [disabled, setDisabled] = useState(tenant.disabled);
  const save = () =>
    api.patch(path`/tenants/${tenant.id}`, changesOf(tenant, { name, disabled })).then(onChange);
  return (
    <FormDialog title={tenant.name} submitLabel={common('save')} onSubmit={save} onClose={onClose}>
      <Field label={common('name')} isRequired>
        <TextInput required value={name} onValue={setName} />
      </Field>
      <Field label={t('signInAddress')} isGroup>
        <code class="copyable">
          {location.origin + hrefOf(withQuery('/', { tenant: tenant.id }))}
        </code>
      </Field>
      {tenant.id !== me().tenant && (
        <Checkbox value={disabled} onValue={setDisabled}>
          {t('disabledChoice')}
        </Checkbox>
      )}
    </FormDialog>
  );
}

export default function TenantsPage() {
  const { q, searchBox } = useSearch();
  const tenants = usePaged<Tenant>('/tenants', { q });
  const [isAdding, setAdding] = useState(false);
  const [editing, setEditing] = useState<Tenant>();
  function refresh() {
    toast(common('saved'));
    tenants.reload();
  }

  const columns: Column<Tenant>[] = [
    {
      title: common('name'),
      cell: ({ id, name, disabled }) => (
        <div class="row">
          {id === 'default' && name === 'Default' ? t('unnamed') : name}
          {disabled && <Badge>{fieldLabel('disabled')}</Badge>}
        </div>
      ),
    },
    { title: fieldLabel('id'), cell: ({ id }) => <code>{id}</code> },
    { title: t('users'), cell: ({ userCount }) => userCount },
    { title: fieldLabel('createdAt'), cell: ({ createdAt }) => <Time at={createdAt} /> },
    {
      title: '',
      isRight: true,
      cell: (tenant) => (
        <IconButton icon={Pencil} label={common('edit')} onClick={() => setEditing(tenant)} />
      ),
    },
  ];
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')}>
        {searchBox}
        <Button kind="primary" icon={Plus} onClick={() => setAdding(true)}>
          {t('add')}
        </Button>
      </PageHeader>
      <PagedTable from={tenants} isFiltered empty={null} columns={columns} />
      {isAdding && <AddDialog onChange={refresh} onClose={() => setAdding(false)} />}
      {editing && (
        <EditDialog tenant={editing} onChange={refresh} onClose={() => setEditing(undefined)} />
      )}
    </>
  );
}
