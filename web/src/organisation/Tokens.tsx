import { Copy } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api, path } from '../api/client';
import { useAction } from '../api/hooks';
import {
  Button,
  Dialog,
  Field,
  FormDialog,
  Notice,
  Table,
  TextInput,
  Time,
  toast,
  type Column,
} from '../ui';
import { endOf, today } from './days';
import { fieldLabel } from './fieldLabels';
import { t } from './tokenTexts';

export interface ApiToken {
  id: string;
  user: string;
  name: string;
  createdAt: string;
  expiresAt: string | null;
  /** Only in the first answer that issues it. */
  token?: string;
}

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
        <TextInput
          type="date"
          min={today()}
          max="9999-12-30"
          value={lastDay}
          onValue={setLastDay}
        />
      </Field>
    </FormDialog>
  );
}

/** Browsers have a clipboard only on HTTPS and on localhost. Elsewhere one click selects the text. */
export function SecretDialog({ secret, onClose }: { secret?: string; onClose: () => void }) {
  const copy = useAction(async (text: string) => {
    await navigator.clipboard.writeText(text);
    toast(t('copied'));
  });
  const copyButton = secret && isSecureContext && (
    <Button kind="primary" icon={Copy} onClick={() => copy.run(secret)}>
      {t('copy')}
    </Button>
  );
  return (
    <Dialog title={t('newToken')} footer={copyButton} onClose={onClose}>
      {secret ? (
        <>
          <Notice tone="warning">{t('shownOnce')}</Notice>
          <code class="secret">{secret}</code>
        </>
      ) : (
        <Notice tone="danger" title={t('secretLost')}>
          {t('secretLostHint')}
        </Notice>
      )}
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
