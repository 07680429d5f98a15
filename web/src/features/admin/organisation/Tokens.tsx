import { useState } from 'preact/hooks';
import { SecretDialog } from '../SecretDialog';
import { api, path } from '../../../lib/api/client';
import type { ApiToken } from '../../../lib/api/types';
import { endOf, today } from '../../../lib/i18n/days';
import {
  Button,
  Dialog,
  Field,
  FormDialog,
  Notice,
  Table,
  DateInput,
  TextInput,
  Time,
  type Column,
} from '../../../ui';
import { fieldLabel } from './fieldLabels';
import { t } from './tokenTexts';

interface IssueProps {
  user: string;
  onIssued: (token: ApiToken) => void;
  onClose: () => void;
}

export function IssueDialog({ user, onIssued, onClose }: IssueProps) {
  const [name, setName] = useState('');
  const [lastDay, setLastDay] = useState('');
  const issue = () => api.post<ApiToken>('/tokens', { user, name, expiresAt: endOf(lastDay) });
  return (
    <FormDialog
      title={t('issue')}
      submitLabel={t('issue')}
      onSubmit={() => issue().then(onIssued)}
      onClose={onClose}
    >
      <Field label={t('purpose')} isRequired>
        <TextInput required value={name} onValue={setName} />
      </Field>
      <Field label={t('lastDay')} hint={t('lastDayHint')}>
        <DateInput min={today()} value={lastDay} onValue={setLastDay} />
      </Field>
    </FormDialog>
  );
}

export function NewTokenDialog({
  secret,
  onClose,
}: {
  secret?: string | null;
  onClose: () => void;
}) {
  const dialog = { title: t('newToken'), onClose };
  if (secret) return <SecretDialog {...dialog} secret={secret} warning={t('shownOnce')} />;
  return (
    <Dialog {...dialog}>
      <Notice tone="danger" title={t('secretLost')}>
        {t('secretLostHint')}
      </Notice>
    </Dialog>
  );
}

export function TokenTable({ tokens, onChange }: { tokens: ApiToken[]; onChange: () => void }) {
  const [revoking, setRevoking] = useState<ApiToken>();
  const columns: Column<ApiToken>[] = [
    { title: t('purpose'), cell: ({ name }) => name },
    { title: fieldLabel('createdAt'), cell: ({ createdAt }) => <Time at={createdAt} /> },
    {
      title: fieldLabel('expiresAt'),
      cell: ({ expiresAt }) => (expiresAt ? <Time at={expiresAt} /> : t('never')),
    },
    {
      title: '',
      isRight: true,
      cell: (token) => (
        <Button isSmall onClick={() => setRevoking(token)}>
          {t('revoke')}
        </Button>
      ),
    },
  ];
  return (
    <>
      <Table columns={columns} rows={tokens} keyOf={({ id }) => id} />
      {revoking && (
        <FormDialog
          title={t('revokeTitle', { name: revoking.name })}
          submitLabel={t('revoke')}
          submitKind="danger"
          onSubmit={() => api.delete(path`/tokens/${revoking.id}`).then(onChange)}
          onClose={() => setRevoking(undefined)}
        >
          <p>{t('revokeHint')}</p>
        </FormDialog>
      )}
    </>
  );
}
