import { KeyRound } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { roleLabel } from '../roles';
import { api, path } from '../../../lib/api/client';
import type { Department, Me } from '../../../lib/api/types';
import { useGet } from '../../../ui/hooks';
import { chooseLanguage, language } from '../../../lib/i18n/language';
import {
  confirmed,
  NewPasswordFields,
  type NewPassword,
} from '../../../domain/session/credentials';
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
import { SecondFactorCard } from '../accounts/SecondFactorCard';
import { fieldLabel } from './fieldLabels';
import { OutOfOffice } from './OutOfOffice';

const t = defineTexts({
  title: ['My account', '我的账号'],
  profile: ['Profile', '个人信息'],
  changePassword: ['Change my password', '修改密码'],
  currentPassword: ['Current password', '当前密码'],
  passwordChanged: [
    'Your password is changed, and your other sign-ins are ended',
    '密码已修改，其他设备上的登录已失效',
  ],
});

function PasswordDialog({ onClose }: { onClose: () => void }) {
  const [currentPassword, setCurrentPassword] = useState('');
  const [password, setPassword] = useState<NewPassword>(['', '']);
  async function save() {
    await api.put('/me/password', { currentPassword, password: confirmed(password) });
    toast(t('passwordChanged'));
  }
  return (
    <FormDialog title={t('changePassword')} onSubmit={save} onClose={onClose}>
      <Field label={t('currentPassword')} isRequired>
        <TextInput
          type="password"
          required
          autocomplete="current-password"
          value={currentPassword}
          onValue={setCurrentPassword}
        />
      </Field>
      <NewPasswordFields value={password} onValue={setPassword} />
    </FormDialog>
  );
}

const LANGUAGES = [
  { value: 'en', label: 'English' },
  { value: 'zh-CN', label: '中文' },
] as const;

function DepartmentName({ id }: { id: string }) {
  return <>{useGet<Department>(path`/departments/${id}`).data?.name}</>;
}

function Profile({ account }: { account: Me }) {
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
          [
            fieldLabel('language'),
            <Select
              aria-label={fieldLabel('language')}
              options={LANGUAGES}
              value={account.language ?? language.value}
              onValue={chooseLanguage}
            />,
          ],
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
            <Profile account={account} />
            <SecondFactorCard />
          </>
        )}
      </Loaded>
    </>
  );
}
