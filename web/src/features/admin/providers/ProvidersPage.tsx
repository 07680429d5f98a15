import { KeyRound, Plus } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import type { Provider, Reply } from '../../../lib/api/types';
import { Button, Card, Empty, Loaded, PageHeader } from '../../../ui';
import { useGet } from '../../../ui/hooks';
import { ProviderCard } from './ProviderCard';
import { ProviderDialog } from './ProviderDialog';
import { t } from './texts';

const POLL_MS = 1000;

export default function ProvidersPage() {
  const about = useGet<Reply<'/providers'>>('/providers');
  const [editing, setEditing] = useState<{ provider?: Provider }>();
  const { data, isLoading, reload } = about;
  const isWaiting = !isLoading && data?.items.some(({ syncing }) => syncing);
  useEffect(() => {
    const timer = isWaiting ? setTimeout(reload, POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isWaiting, reload]);

  function cardOf(provider: Provider) {
    const kind = data?.kinds.find(({ name }) => name === provider.kind);
    return (
      kind && (
        <ProviderCard
          key={provider.id}
          provider={provider}
          kind={kind}
          onEdit={() => setEditing({ provider })}
          onChange={reload}
        />
      )
    );
  }
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('subtitle')}>
        <Button kind="primary" icon={Plus} onClick={() => setEditing({})}>
          {t('add')}
        </Button>
      </PageHeader>
      <Loaded from={about}>
        {({ items }) =>
          items.length > 0 ? (
            items.map(cardOf)
          ) : (
            <Card>
              <Empty icon={KeyRound} title={t('empty')} hint={t('emptyHint')} />
            </Card>
          )
        }
      </Loaded>
      {editing && data && (
        <ProviderDialog
          {...editing}
          about={data}
          onChange={reload}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
