import { CirclePlus, Eye, Send } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { usePaged } from '../../ui/hooks';
import { formatList } from '../../lib/i18n/format';
import { useQueryValue } from '../../lib/router/router';
import { ButtonLink, Card, Empty, PagedList, PageHeader, useSearch } from '../../ui';
import { requestTitle, StatusBadge } from '../../domain/workflow/labels';
import { StatusFilter, withStatus } from '../../domain/workflow/StatusFilter';
import type { InstanceSummary } from '../../lib/api/types';
import { RequestRow } from './RequestRow';
import { t } from './texts';

function Requests({ view, empty }: { view: 'started' | 'copied'; empty: ComponentChildren }) {
  const { q, searchBox } = useSearch(t('search'));
  const [status, setStatus] = useQueryValue('status');
  const requests = usePaged<InstanceSummary>(
    '/instances',
    withStatus({ view, q, status, summary: true }),
  );
  return (
    <>
      <PageHeader title={t(view)}>
        {searchBox}
        <StatusFilter value={status} onValue={setStatus} />
      </PageHeader>
      <Card isFlush>
        <PagedList from={requests} isFiltered={q !== '' || status !== ''} empty={empty}>
          {(rows) => (
            <ul class="plain-list">
              {rows.map((request) => (
                <RequestRow
                  key={request.id}
                  to={`/requests/${request.id}`}
                  title={requestTitle(request)}
                  request={request}
                  ownProcessKey={view === 'started' ? request.key : undefined}
                  step={
                    request.current.length > 0
                      ? t('nowAt', { steps: formatList(request.current) })
                      : undefined
                  }
                  at={request.startedAt}
                  badges={<StatusBadge status={request.status} isRecalled={request.isRecalled} />}
                />
              ))}
            </ul>
          )}
        </PagedList>
      </Card>
    </>
  );
}

export function StartedPage() {
  const empty = (
    <Empty icon={Send} title={t('startedEmpty')}>
      <ButtonLink to="/start" kind="primary" icon={CirclePlus}>
        {t('newRequest')}
      </ButtonLink>
    </Empty>
  );
  return <Requests view="started" empty={empty} />;
}

export function CopiedPage() {
  const empty = <Empty icon={Eye} title={t('copiedEmpty')} hint={t('copiedEmptyHint')} />;
  return <Requests view="copied" empty={empty} />;
}
