import { Pencil, Plus, Trash2, Webhook } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { SecretDialog } from '../SecretDialog';
import { api, path } from '../../../lib/api/client';
import type { Endpoint, Reply } from '../../../lib/api/types';
import { useGet, usePaged } from '../../../ui/hooks';
import { common } from '../../../lib/i18n/common';
import {
  Button,
  buttonsColumn,
  Card,
  DeleteDialog,
  Empty,
  ErrorNotice,
  IconButton,
  Noted,
  PagedList,
  PageHeader,
  Table,
  type Column,
} from '../../../ui';
import { DeliveryState, TestButton } from './delivery';
import { EndpointDialog } from './EndpointDialog';
import { eventLabel, t } from './endpointTexts';
import { Problem, RefreshButton } from './listParts';
import { ServerSettings } from './ServerSettings';
import { shared } from './texts';

const targetOf = ({ url, broker, destination }: Endpoint) =>
  url ?? [broker, destination].join(' · ');

export default function EndpointsPage() {
  const endpoints = usePaged<Endpoint>('/endpoints');
  const integration = useGet<Reply<'/integration'>>('/integration');
  const mail = useGet<Reply<'/mail'>>('/mail');
  const [editing, setEditing] = useState<{ endpoint?: Endpoint }>();
  const [deleting, setDeleting] = useState<Endpoint>();
  const [secret, setSecret] = useState<string>();
  function reload() {
    for (const part of [endpoints, integration, mail]) part.reload();
  }
  function showSaved(saved: Endpoint) {
    // What goes to a broker is not signed.
    if (saved.url) setSecret(saved.secret ?? undefined);
    reload();
  }

  const columns: Column<Endpoint>[] = [
    {
      title: common('name'),
      cell: (endpoint) => <Noted note={targetOf(endpoint)}>{endpoint.name}</Noted>,
    },
    {
      title: t('events'),
      cell: ({ events }) => <Problem text={events.map(eventLabel).join(' · ') || t('noEvents')} />,
    },
    { title: shared('state'), cell: (endpoint) => <DeliveryState of={endpoint} /> },
    buttonsColumn((endpoint) => (
      <>
        <TestButton route={path`/endpoints/${endpoint.name}/test`} label={t('test')} />
        <IconButton
          isSmall
          icon={Pencil}
          label={common('edit')}
          onClick={() => setEditing({ endpoint })}
        />
        <IconButton
          isSmall
          icon={Trash2}
          label={common('delete')}
          onClick={() => setDeleting(endpoint)}
        />
      </>
    )),
  ];
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('subtitle')}>
        <RefreshButton list={{ reload }} />
        <Button kind="primary" icon={Plus} onClick={() => setEditing({})}>
          {t('add')}
        </Button>
      </PageHeader>
      <Card isFlush>
        <PagedList
          from={endpoints}
          empty={<Empty icon={Webhook} title={t('empty')} hint={t('emptyHint')} />}
        >
          {(rows) => <Table columns={columns} rows={rows} keyOf={({ name }) => name} />}
        </PagedList>
      </Card>
      <ErrorNotice error={integration.error ?? mail.error} onRetry={reload} />
      {integration.data && mail.data && (
        <ServerSettings mail={mail.data} brokers={integration.data.brokers} />
      )}
      {editing && integration.data && (
        <EndpointDialog
          {...editing}
          integration={integration.data}
          onSaved={showSaved}
          onClose={() => setEditing(undefined)}
        />
      )}
      {secret && !editing && (
        <SecretDialog
          title={t('secret')}
          secret={secret}
          warning={t('secretHint')}
          onClose={() => setSecret(undefined)}
        />
      )}
      {deleting && (
        <DeleteDialog
          title={t('deleteTitle', { name: deleting.name })}
          onDelete={() => api.delete(path`/endpoints/${deleting.name}`).then(reload)}
          onClose={() => setDeleting(undefined)}
        >
          {t('deleteHint')}
        </DeleteDialog>
      )}
    </>
  );
}
