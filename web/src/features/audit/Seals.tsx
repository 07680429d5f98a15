/** Whether a request's records match their seals, with the signed pack that says so. */
import { FileBadge, KeyRound, ShieldCheck } from 'lucide-preact';
import { apiUrl, api, path } from '../../lib/api/client';
import type { Reply } from '../../lib/api/types';
import { useLoad } from '../../ui/hooks';
import type { RequestRecord } from '../../domain/request/load';
import { DownloadLink, ErrorNotice, Notice } from '../../ui';
import { t } from './texts';

type Verification = Reply<'/instances/{id}/verification'>;

const PROBLEMS_SHOWN = 10;

export function Seals({ record }: { record: RequestRecord }) {
  const { id } = record.instance;
  const { data, error, reload } = useLoad(
    () => api.get<Verification>(path`/instances/${id}/verification`),
    [record],
  );
  if (!data) return <ErrorNotice error={error} onRetry={reload} />;
  if (!data.intact) {
    return (
      <Notice tone="danger" title={t('sealsBroken')}>
        {data.problems.slice(0, PROBLEMS_SHOWN).map(({ message }) => (
          <p key={message}>{message}</p>
        ))}
      </Notice>
    );
  }
  const downloads = (
    <div class="audit-downloads">
      <DownloadLink href={apiUrl(path`/instances/${id}/audit-pack`)} icon={FileBadge} isSmall>
        {t('signedPack')}
      </DownloadLink>
      <DownloadLink href={apiUrl('/audit-public-key')} icon={KeyRound} isSmall>
        {t('publicKey')}
      </DownloadLink>
    </div>
  );
  return (
    <Notice tone="success" icon={ShieldCheck} title={t('sealsIntact')} action={downloads}>
      {t('sealsChecked', { count: data.operations })}
    </Notice>
  );
}
