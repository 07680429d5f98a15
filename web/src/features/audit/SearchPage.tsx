import { Download, FileSearch } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { apiUrl } from '../../lib/api/client';
import { usePaged } from '../../ui/hooks';
import { formatList } from '../../lib/i18n/format';
import { Person } from '../../domain/people/Person';
import { Link, useQueryValue } from '../../lib/router/router';
import {
  Badge,
  DownloadLink,
  Empty,
  Noted,
  PagedTable,
  PageHeader,
  Time,
  useSearch,
  type Column,
} from '../../ui';
import { requestTitle, StatusBadge } from '../../domain/workflow/labels';
import { statusOptions, withStatus } from '../../domain/workflow/StatusFilter';
import type { InstanceSummary } from '../../lib/api/types';
import {
  combineFilters,
  useChoiceFilter,
  useDayFilter,
  usePersonFilter,
  useTextFilter,
} from '../../domain/filters/filters';
import { timeZone } from '../../lib/i18n/days';
import { useProcessOptions } from './processes';
import { t } from './texts';

const columns = (): Column<InstanceSummary>[] => [
  {
    title: t('request'),
    cell: (row) => (
      <Noted note={[row.name && row.processName, row.businessKey].filter(Boolean).join(' · ')}>
        <Link to={`/audit/requests/${row.id}`}>{requestTitle(row)}</Link>
      </Noted>
    ),
  },
  { title: t('initiator'), cell: ({ initiator }) => initiator && <Person id={initiator} /> },
  {
    title: t('status'),
    cell: ({ status, isRecalled }) => <StatusBadge status={status} isRecalled={isRecalled} />,
  },
  {
    title: t('current'),
    cell: ({ current, endedAt, hasDeadJob }) => (
      <>
        {current.length > 0 || endedAt || hasDeadJob ? formatList(current) : t('waitsForNoTask')}{' '}
        {hasDeadJob && <Badge tone="danger">{t('dead-job')}</Badge>}
      </>
    ),
  },
  { title: t('started'), cell: ({ startedAt }) => <Time at={startedAt} /> },
];

const HAVING = ['open-task', 'decision', 'reject', 'dead-job'] as const;

/** The dashboard's links name a step, which belongs to the process that they name. */
function useStepFilter(key: string) {
  const [step] = useQueryValue('step');
  const [label] = useQueryValue('stepName', step);
  const [ownKey] = useState(key);
  const options = [
    { value: '', label: t('anyStep') },
    { value: step, label },
  ];
  const filter = useChoiceFilter('step', t('step'), options);
  return step && key === ownKey ? filter : { value: '' };
}

export default function SearchPage() {
  const { q, searchBox } = useSearch(t('findWords'));
  const processes = [{ value: '', label: t('anyProcess') }, ...(useProcessOptions().data ?? [])];
  const key = useChoiceFilter('key', t('process'), processes);
  const filters = combineFilters({
    q: { value: q },
    key,
    step: useStepFilter(key.value),
    having: useChoiceFilter('having', t('having'), [
      { value: '', label: t('anyRequest') },
      ...HAVING.map((value) => ({ value, label: t(value) })),
    ]),
    person: usePersonFilter('person', t('person')),
    status: useChoiceFilter('status', t('status'), statusOptions()),
    businessKey: useTextFilter('businessKey', t('businessKey')),
    from: useDayFilter('from', t('from')),
    to: useDayFilter('to', t('to')),
  });
  const query = { view: 'overseen', ...withStatus(filters.query) };
  const requests = usePaged<InstanceSummary>('/instances', query);

  return (
    <>
      <PageHeader title={t('search')}>
        {searchBox}
        <DownloadLink
          href={apiUrl('/instances/export.csv', { ...query, timeZone: timeZone() })}
          icon={Download}
        >
          <span class="wide-only">{t('export')}</span>
        </DownloadLink>
      </PageHeader>
      {filters.card}
      <PagedTable
        from={requests}
        isFiltered={filters.isFiltered}
        empty={<Empty icon={FileSearch} title={t('searchEmpty')} />}
        columns={columns()}
      />
    </>
  );
}
