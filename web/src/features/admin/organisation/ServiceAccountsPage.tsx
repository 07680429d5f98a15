import { Bot, KeyRound, Pencil, Plus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { changesOf } from '../changes';
import { refuseIfTaken } from '../creation';
import { RoleBadges, RoleChoices } from '../roles';
import { api, getAll, path } from '../../../lib/api/client';
import type { ApiToken, Role, User } from '../../../lib/api/types';
import { useLoad } from '../../../ui/hooks';
import { common } from '../../../lib/i18n/common';
import {
  Badge,
  Button,
  Card,
  Checkbox,
  Empty,
  Field,
  FormDialog,
  IconButton,
  Loaded,
  PageHeader,
  TextInput,
  type ChangeDialogProps,
} from '../../../ui';
import { fieldLabel } from './fieldLabels';
import { IssueDialog, NewTokenDialog, TokenTable } from './Tokens';
import { t } from './tokenTexts';
import './organisation.css';

interface DialogProps extends ChangeDialogProps {
  account?: User;
}

function AccountDialog({ account, onChange, onClose }: DialogProps) {
  const [id, setId] = useState(account?.id ?? '');
  const [name, setName] = useState(account?.name ?? '');
  const [roles, setRoles] = useState<Role[]>(account?.roles ?? ['service']);
  const [hasLeft, setRetired] = useState(account?.hasLeft ?? false);
  async function save() {
    const route = path`/users/${account?.id ?? id.trim()}`;
    if (!account) await refuseIfTaken(route, id.trim());
    await api.put(
      route,
      account
        ? changesOf(account, { name, roles, hasLeft })
        : { name, roles, serviceAccount: true },
    );
    onChange();
  }
  return (
    <FormDialog
      title={account?.name ?? t('add')}
      submitLabel={common('save')}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label={common('name')} isRequired>
        <TextInput required value={name} onValue={setName} />
      </Field>
      <Field label={fieldLabel('id')} hint={account ? undefined : t('idHint')} isRequired>
        <TextInput required disabled={Boolean(account)} value={id} onValue={setId} />
      </Field>
      <Field label={fieldLabel('roles')} isGroup>
        <RoleChoices value={roles} onValue={setRoles} />
      </Field>
      {account && (
        <Checkbox value={hasLeft} onValue={setRetired}>
          {t('retiredChoice')}
        </Checkbox>
      )}
    </FormDialog>
  );
}

interface CardProps {
  account: User;
  tokens: ApiToken[];
  onEdit: () => void;
  onChange: () => void;
}

function AccountCard({ account, tokens, onEdit, onChange }: CardProps) {
  const [isIssuing, setIssuing] = useState(false);
  const [issued, setIssued] = useState<ApiToken>();
  const buttons = (
    <>
      <IconButton icon={Pencil} label={common('edit')} onClick={onEdit} />
      <Button icon={KeyRound} disabled={account.hasLeft} onClick={() => setIssuing(true)}>
        {t('issue')}
      </Button>
    </>
  );
  return (
    <Card title={account.name} actions={buttons} isFlush>
      <div class="row card-note">
        <code>{account.id}</code>
        <RoleBadges roles={account.roles} />
        {account.hasLeft && <Badge>{t('retired')}</Badge>}
        {!account.hasLeft && tokens.length === 0 && <span class="muted">{t('noTokens')}</span>}
      </div>
      {tokens.length > 0 && <TokenTable tokens={tokens} onChange={onChange} />}
      {isIssuing && (
        <IssueDialog
          user={account.id}
          onIssued={(token) => {
            setIssued(token);
            onChange();
          }}
          onClose={() => setIssuing(false)}
        />
      )}
      {issued && !isIssuing && (
        <NewTokenDialog secret={issued.token} onClose={() => setIssued(undefined)} />
      )}
    </Card>
  );
}

const loadAll = () =>
  Promise.all([getAll<User>('/users', { serviceAccount: true }), getAll<ApiToken>('/tokens')]);

export default function ServiceAccountsPage() {
  const loading = useLoad(loadAll, []);
  const [editing, setEditing] = useState<{ account?: User }>();
  const empty = (
    <Card isFlush>
      <Empty icon={Bot} title={t('empty')} hint={t('emptyHint')} />
    </Card>
  );
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')}>
        <Button kind="primary" icon={Plus} onClick={() => setEditing({})}>
          {t('add')}
        </Button>
      </PageHeader>
      <Loaded from={loading}>
        {([accounts, tokens]) =>
          accounts.length === 0
            ? empty
            : accounts.map((account) => (
                <AccountCard
                  key={account.id}
                  account={account}
                  tokens={tokens.filter(({ user }) => user === account.id)}
                  onEdit={() => setEditing({ account })}
                  onChange={loading.reload}
                />
              ))
        }
      </Loaded>
      {editing && (
        <AccountDialog
          {...editing}
          onChange={loading.reload}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
