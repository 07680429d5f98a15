import { KeyRound } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { roleLabel } from '../roles';
import { api, path } from '../../../lib/api/client';
import { ApiError } from '../../../lib/api/error';
import type { Department, Me } from '../../../lib/api/types';
import { useAction, useGet } from '../../../ui/hooks';
import { common } from '../../../lib/i18n/common';
import { formatList } from '../../../lib/i18n/format';
import { defineTexts } from '../../../lib/i18n/texts';
import { useGroupNames } from '../../../domain/people/GroupNames';
import { Person } from '../../../domain/people/Person';
import {
  Button,
  Card,
  Facts,
  Field,
  FormDialog,
  Loaded,
  PageHeader,
  Select,
  TextInput,
  toast,
} from '../../../ui';
import { fieldLabel } from './fieldLabels';
import { OutOfOffice } from './OutOfOffice';

const t = defineTexts({
  title: ['My account', '我的账号'],
  profile: ['Profile', '个人信息'],
  changePassword: ['Change my password', '修改密码'],
  currentPassword: ['Current password', '当前密码'],
  newPassword: ['New password', '新密码'],
  newPasswordAgain: ['New password again', '确认新密码'],
  passwordsDiffer: ['The two new passwords differ.', '两次输入的新密码不一致。'],
  passwordChanged: [
    'Your password is changed, and your other sign-ins are ended',
    '密码已修改，其他设备上的登录已失效',
  ],
  notChosen: ['The company’s default', '跟随公司默认设置'],
});

interface Props {
  account: Me;
  onChange: () => void;
}

function PasswordDialog({ onClose }: { onClose: () => void }) {
  const [currentPassword, setCurrentPassword] = useState('');
  const [password, setPassword] = useState('');
  const [again, setAgain] = useState('');
  async function save() {
    if (password !== again) throw ApiError.of(t('passwordsDiffer'));
    await api.put('/me/password', { currentPassword, password });
    toast(t('passwordChanged'));
  }
  const inputs = [
    [t('currentPassword'), 'current-password', currentPassword, setCurrentPassword],
    [t('newPassword'), 'new-password', password, setPassword],
    [t('newPasswordAgain'), 'new-password', again, setAgain],
  ] as const;
  return (
    <FormDialog title={t('changePassword')} onSubmit={save} onClose={onClose}>
      {inputs.map(([label, purpose, value, onValue]) => (
        <Field key={label} label={label} isRequired>
          <TextInput type="password" required autocomplete={purpose} {...{ value, onValue }} />
        </Field>
      ))}
    </FormDialog>
  );
}

function MailLanguage({ account, onChange }: Props) {
  const choose = useAction(async (language: string) => {
    await api.patch('/me', { language: language || null });
    toast(common('saved'));
    onChange();
  });
  const options = [
    { value: '', label: t('notChosen') },
    { value: 'en', label: 'English' },
    { value: 'zh-CN', label: '中文' },
  ];
  return (
    <Select
      aria-label={fieldLabel('language')}
      options={options}
      value={account.language ?? ''}
      onValue={choose.run}
    />
  );
}

function DepartmentName({ id }: { id: string }) {
  return <>{useGet<Department>(path`/departments/${id}`).data?.name}</>;
}

function Profile({ account, onChange }: Props) {
  const [isChangingPassword, setChangingPassword] = useState(false);
  const groupName = useGroupNames();
  const passwordButton = account.hasPassword && (
    <Button icon={KeyRound} onClick={() => setChangingPassword(true)}>
      {t('changePassword')}
    </Button>
  );
  return (
    <Card title={t('profile')} actions={passwordButton}>
      <Facts
        facts={[
          [fieldLabel('user'), account.id],
          [fieldLabel('email'), account.email],
          [
            fieldLabel('department'),
            account.department && <DepartmentName id={account.department} />,
          ],
          [fieldLabel('manager'), account.manager && <Person id={account.manager} />],
          [fieldLabel('groups'), formatList(account.groups.map(groupName))],
          [fieldLabel('roles'), formatList(account.roles.map(roleLabel))],
          [fieldLabel('language'), account.email && <MailLanguage {...{ account, onChange }} />],
        ]}
      />
      {isChangingPassword && <PasswordDialog onClose={() => setChangingPassword(false)} />}
    </Card>
  );
}

export default function AccountPage() {
  const loading = useGet<Me>('/me');
  return (
    <>
      <PageHeader title={t('title')} subtitle={loading.data?.name} />
      <Loaded from={loading}>
        {(account) => (
          <>
            <OutOfOffice account={account} onChange={loading.reload} />
            <Profile account={account} onChange={loading.reload} />
          </>
        )}
      </Loaded>
    </>
  );
}
