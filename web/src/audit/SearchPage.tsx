import { Download, FileSearch } from 'lucide-preact';
import { apiUrl } from '../api/client';
import { useDebounced, usePaged } from '../api/hooks';
import { formatList } from '../i18n/format';
import { Person } from '../people/Person';
import { PeoplePicker } from '../people/pickers';
import { Link, navigate, useQueryValue } from '../router/router';
import {
  Button,
  Card,
  DownloadLink,
  Empty,
  Field,
  PagedList,
  PageHeader,
  SearchBox,
  Select,
  Table,
  TextInput,
  Time,
  type Column,
} from '../ui';
import { requestTitle, StatusBadge } from '../workflow/labels';
import { StatusFilter } from '../workflow/StatusFilter';
import type { InstanceRow } from '../workflow/types';
import { timeZone, useProcessOptions } from './processes';
import { t } from './texts';
import './audit.css';

/** A time of day on a date, in the reader's time zone. */
function instantOf(date: string, timeOfDay: string): string | undefined {
  const instant = new Date(`${date}T${timeOfDay}`);
  return Number.isNaN(instant.getTime()) ? undefined : instant.toISOString();
}

const columns = (): Column<InstanceRow>[] => [
  {
    title: t('request'),
    cell: (row) => (
      <div>
        <Link to={`/audit/requests/${row.id}`}>{requestTitle(row)}</Link>
        <div class="muted">
          <small>
            {[row.name && row.processName, row.businessKey].filter(Boolean).join(' · ')}
          </small>
        </div>
      </div>
    ),
  },
  { title: t('initiator'), cell: ({ initiator }) => initiator && <Person id={initiator} /> },
  { title: t('status'), cell: ({ status }) => <StatusBadge status={status} /> },
  { title: t('current'), cell: ({ current = [] }) => formatList(current) },
  { title: t('started'), cell: ({ startedAt }) => <Time at={startedAt} /> },
];

export default function SearchPage() {
  const [key, setKey] = useQueryValue('key');
  const [person, setPerson] = useQueryValue('person');
  const [status, setStatus] = useQueryValue('status');
  const [businessKey, setBusinessKey] = useQueryValue('businessKey');
  const [from, setFrom] = useQueryValue('from');
  const [to, setTo] = useQueryValue('to');
  const [words, setWords] = useQueryValue('q');
  const filters = {
    q: useDebounced(words.trim()),
    key,
    person,
    status,
    businessKey: useDebounced(businessKey.trim()),
    from: instantOf(from, '00:00:00'),
    to: instantOf(to, '23:59:59.999'),
  };
  const isFiltered = Object.values(filters).some(Boolean);
  const query = { view: 'all', ...filters };
  const requests = usePaged<InstanceRow>('/instances', query);
  const processes = [{ value: '', label: t('anyProcess') }, ...(useProcessOptions().data ?? [])];

  return (
    <>
      <PageHeader title={t('search')}>
        <SearchBox value={words} onValue={setWords} placeholder={t('findWords')} />
        <DownloadLink
          href={apiUrl('/instances/export.csv', { ...query, timeZone: timeZone() })}
          icon={Download}
        >
          <span class="wide-only">{t('export')}</span>
        </DownloadLink>
      </PageHeader>
      <Card>
        <div class="audit-filters">
          <Field label={t('process')}>
            <Select value={key} onValue={setKey} options={processes} />
          </Field>
          <Field label={t('person')} isGroup>
            <PeoplePicker
              label={t('person')}
              offersLeavers
              value={person ? [person] : []}
              onValue={([id]) => setPerson(id ?? '')}
            />
          </Field>
          <Field label={t('status')}>
            <StatusFilter value={status} onValue={setStatus} />
          </Field>
          <Field label={t('businessKey')}>
            <TextInput value={businessKey} onValue={setBusinessKey} />
          </Field>
          <Field label={t('from')}>
            <TextInput type="date" max="9999-12-31" value={from} onValue={setFrom} />
          </Field>
          <Field label={t('to')}>
            <TextInput type="date" max="9999-12-31" value={to} onValue={setTo} />
          </Field>
          {isFiltered && (
            <Button isSmall onClick={() => navigate('/audit/requests', { replace: true })}>
              {t('clear')}
            </Button>
          )}
        </div>
      </Card>
      <Card isFlush>
        <PagedList
          from={requests}
          isFiltered={isFiltered}
          empty={<Empty icon={FileSearch} title={t('searchEmpty')} />}
        >
          {(rows) => <Table columns={columns()} rows={rows} keyOf={({ id }) => id} />}
        </PagedList>
      </Card>
    </>
  );
}
