import { useState } from 'preact/hooks';
import { api, path } from '../../lib/api/client';
import { common } from '../../lib/i18n/common';
import { rememberPeople } from '../../lib/api/names';
import type { User } from '../../lib/api/types';
import { DepartmentPicker, GroupPicker, PeoplePicker } from '../../domain/people/pickers';
import { Checkbox, Field, FormDialog, TextInput, toast, type ChangeDialogProps } from '../../ui';
import { changesOf } from './changes';
import { refuseIfTaken } from './creation';
import { fieldLabel } from './organisation/fieldLabels';
import { RoleChoices } from './roles';
import { t } from './texts';

const NEW_USER: Omit<User, 'serviceAccount' | 'hasPassword' | 'createdAt'> = {
  id: '',
  name: '',
  email: null,
  roles: [],
  groups: [],
  manager: null,
  department: null,
  otherDepartments: [],
  filesFor: [],
  hasLeft: false,
};

const listOf = (id?: string | null) => (id ? [id] : []);

interface UserDialogProps extends ChangeDialogProps {
  /** Absent for a new one. */
  user?: User;
}

export function UserDialog({ user, onChange, onClose }: UserDialogProps) {
  const [edits, setEdits] = useState<Partial<User>>({});
  const [password, setPassword] = useState('');
  const shown = { ...(user ?? NEW_USER), ...edits };
  const edit = (more: Partial<User>) => setEdits({ ...edits, ...more });

  async function save() {
    const id = user?.id ?? shown.id.trim();
    const route = path`/users/${id}`;
    if (!user) await refuseIfTaken(route, id);
    const changes = changesOf(user ?? NEW_USER, edits);
    rememberPeople([
      await api.put<User>(route, { ...changes, id: undefined, password: password || undefined }),
    ]);
    toast(common('saved'));
    onChange();
  }

  return (
    <FormDialog
      title={user ? t('editUser', { name: user.name }) : t('addUser')}
      submitLabel={common('save')}
      onSubmit={save}
      onClose={onClose}
    >
      <div class="field-pair">
        <Field label={t('fullName')} isRequired>
          <TextInput required value={shown.name} onValue={(name) => edit({ name })} />
        </Field>
        <Field label={t('userId')} hint={user ? undefined : t('userIdHint')} isRequired>
          <TextInput
            required
            disabled={Boolean(user)}
            autocomplete="off"
            value={shown.id}
            onValue={(id) => edit({ id })}
          />
        </Field>
        <Field label={t('email')}>
          <TextInput
            type="email"
            value={shown.email ?? ''}
            onValue={(email) => edit({ email: email || null })}
          />
        </Field>
        <Field label={t('password')} hint={user && t('passwordHint')}>
          <TextInput
            type="password"
            autocomplete="new-password"
            value={password}
            onValue={setPassword}
          />
        </Field>
        <Field label={fieldLabel('mobile')}>
          <TextInput
            type="tel"
            value={shown.mobile ?? ''}
            onValue={(mobile) => edit({ mobile: mobile || null })}
          />
        </Field>
        <Field label={fieldLabel('title')}>
          <TextInput
            value={shown.title ?? ''}
            onValue={(title) => edit({ title: title || null })}
          />
        </Field>
        <Field label={t('department')} isGroup>
          <DepartmentPicker
            label={t('department')}
            value={listOf(shown.department)}
            onValue={([department = null]) => edit({ department })}
          />
        </Field>
        <Field label={t('manager')} isGroup>
          <PeoplePicker
            label={t('manager')}
            exclude={[shown.id]}
            value={listOf(shown.manager)}
            onValue={([manager = null]) => edit({ manager })}
          />
        </Field>
      </div>
      <Field label={fieldLabel('otherDepartments')} isGroup>
        <DepartmentPicker
          label={fieldLabel('otherDepartments')}
          isMultiple
          exclude={listOf(shown.department)}
          value={shown.otherDepartments}
          onValue={(otherDepartments) => edit({ otherDepartments })}
        />
      </Field>
      <Field label={fieldLabel('filesFor')} isGroup>
        <PeoplePicker
          label={fieldLabel('filesFor')}
          isMultiple
          exclude={[shown.id]}
          value={shown.filesFor}
          onValue={(filesFor) => edit({ filesFor })}
        />
      </Field>
      <Field label={t('groups')} isGroup>
        <GroupPicker
          label={t('groups')}
          isMultiple
          value={shown.groups}
          onValue={(groups) => edit({ groups })}
        />
      </Field>
      <Field label={t('roles')} hint={t('rolesHint')} isGroup>
        <RoleChoices value={shown.roles} onValue={(roles) => edit({ roles })} />
      </Field>
      {user && (
        <Checkbox value={shown.hasLeft} onValue={(hasLeft) => edit({ hasLeft })}>
          {t('hasLeftChoice')}
        </Checkbox>
      )}
    </FormDialog>
  );
}
