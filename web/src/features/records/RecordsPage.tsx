import { Columns3, Download, Table2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { combineFilters, useChoiceFilter, useDayFilter } from '../../domain/filters/filters';
import { isObject } from '../../domain/forms/schema';
import { Value } from '../../domain/forms/Value';
import { useDepartmentNames } from '../../domain/people/departments';
import { Person } from '../../domain/people/Person';
import { DepartmentPicker } from '../../domain/people/pickers';
import { StatusBadge } from '../../domain/workflow/labels';
import { statusOptions, withStatus } from '../../domain/workflow/StatusFilter';
import { apiUrl, path } from '../../lib/api/client';
import type { JsonValue } from '../../lib/api/json';
import type { RecordColumn, RecordRow, Reply } from '../../lib/api/types';
import type { PageProps } from '../../lib/router/area';
import { Link, useQueryValue } from '../../lib/router/router';
import {
  Button,
  Checkbox,
  Dialog,
  DownloadLink,
  Empty,
  Field,
  Loaded,
  Noted,
  Notice,
  PagedTable,
  PageHeader,
  Time,
  toggled,
  useSearch,
  type Column,
} from '../../ui';
import { useDebounced, useGet, usePaged } from '../../ui/hooks';
import { ConditionRows } from './ConditionRows';
import { componentOf, readConditions, whereOf } from './conditions';
import './records.css';
import { SavedViews } from './SavedViews';
import { t } from './texts';
import { groupOptions, Totals } from './Totals';

type Described = Reply<'/processes/{key}/records/columns'>;

function fieldColumn(column: RecordColumn): Column<RecordRow> {
  const inner = (value: JsonValue | undefined, name: string) =>
    isObject(value) ? value[name] : undefined;
  const cell = ({ variables, labels }: RecordRow) => {
    const kept = Object.entries(labels[column.name] ?? {}).map(([value, label]) => ({
      value,
      label,
    }));
    const component = { ...componentOf(column), ...(kept.length > 0 && { values: kept }) };
    const value = column.name.split('.').reduce(inner, variables);
    if (column.kind === 'lines' && Array.isArray(value)) return t('lines', { count: value.length });
    return (
      <div class={`record-cell is-${column.kind}`}>
        <Value value={value} component={component} />
      </div>
    );
  };
  return { title: column.label, isRight: column.kind === 'number', cell };
}

const isNumber = ({ kind }: RecordColumn) => kind === 'number';

function useColumns(processName: string, fields: RecordColumn[]): Column<RecordRow>[] {
  const departmentName = useDepartmentNames();
  return [
    {
      title: t('request'),
      cell: ({ id, name, businessKey }) => (
        <Noted note={name && businessKey}>
          <Link to={path`/requests/${id}`}>{name ?? businessKey ?? processName}</Link>
        </Noted>
      ),
    },
    {
      title: t('status'),
      cell: ({ status, isRecalled }) => <StatusBadge status={status} isRecalled={isRecalled} />,
    },
    // A form ends with its total, which a wide table would push out of sight.
    ...fields.filter(isNumber).map(fieldColumn),
    ...fields.filter((field) => !isNumber(field)).map(fieldColumn),
    {
      title: t('applicant'),
      cell: ({ initiator, department }) => (
        <Noted note={department && departmentName(department)}>
          {initiator && <Person id={initiator} />}
        </Noted>
      ),
    },
    { title: t('submitted'), cell: ({ startedAt }) => <Time at={startedAt} /> },
  ];
}

function useDepartmentFilter() {
  const [value, setValue] = useQueryValue('department');
  const field = (
    <Field label={t('department')} isGroup>
      <DepartmentPicker
        label={t('department')}
        value={value ? [value] : []}
        onValue={([id = '']) => setValue(id)}
      />
    </Field>
  );
  return { value, field };
}

function useConditionFilter(columns: RecordColumn[]) {
  const [text, setText] = useQueryValue('if');
  const conditions = readConditions(text, columns);
  const field = columns.length > 0 && (
    <ConditionRows
      columns={columns}
      value={conditions}
      onValue={(rows) => setText(rows.length > 0 ? JSON.stringify(rows) : '')}
    />
  );
  return { value: useDebounced(whereOf(conditions, columns)), field };
}

/** Each value is the direction, and after a colon the field. */
const sortOptions = (columns: RecordColumn[]) => [
  { value: '', label: t('newest') },
  { value: 'asc', label: t('oldest') },
  ...columns.flatMap(({ name, label }) => [
    { value: `desc:${name}`, label: t('descending', { label }) },
    { value: `asc:${name}`, label: t('ascending', { label }) },
  ]),
];

function useShownColumns(columns: RecordColumn[]) {
  const [text, setText] = useQueryValue('without');
  const [isOpen, setOpen] = useState(false);
  const without = text.split(',').filter(Boolean);
  const chooser = columns.length > 0 && (
    <>
      <Button icon={Columns3} aria-label={t('columns')} onClick={() => setOpen(true)}>
        <span class="wide-only">{t('columns')}</span>
      </Button>
      {isOpen && (
        <Dialog title={t('columns')} onClose={() => setOpen(false)}>
          {columns.map(({ name, label }) => (
            <Checkbox
              key={name}
              value={!without.includes(name)}
              onValue={(isOn) => setText(toggled(without, name, !isOn).join(','))}
            >
              {label}
            </Checkbox>
          ))}
        </Dialog>
      )}
    </>
  );
  return { shown: columns.filter(({ name }) => !without.includes(name)), chooser };
}

function Records({ described: { key, name, columns, isIndexing } }: { described: Described }) {
  const comparable = columns.filter(({ isComparable }) => isComparable);
  const { q, searchBox } = useSearch(t('search'));
  const { shown, chooser } = useShownColumns(columns);
  const sorting = useChoiceFilter('sort', t('sort'), sortOptions(comparable));
  const grouping = useChoiceFilter('group', t('groupBy'), groupOptions(comparable));
  const filters = combineFilters({
    q: { value: q },
    status: useChoiceFilter('status', t('status'), statusOptions()),
    from: useDayFilter('from', t('from')),
    to: useDayFilter('to', t('to')),
    department: useDepartmentFilter(),
    sort: { ...sorting, value: null },
    by: { ...grouping, value: null },
    where: useConditionFilter(comparable),
  });
  const [order, sort] = sorting.value.split(/:(.*)/);
  const query = { ...withStatus(filters.query), sort, order };
  const records = usePaged<RecordRow>(path`/processes/${key}/records`, query);
  const tableColumns = useColumns(name, shown);
  return (
    <>
      <PageHeader title={name} backTo="/records">
        {searchBox}
        {chooser}
        <DownloadLink href={apiUrl(path`/processes/${key}/records.xlsx`, query)} icon={Download}>
          {t('export')}
        </DownloadLink>
      </PageHeader>
      {isIndexing && <Notice tone="warning">{t('indexing')}</Notice>}
      <SavedViews processKey={key} />
      {filters.card}
      <Totals
        key={grouping.value}
        processKey={key}
        columns={comparable}
        query={withStatus(filters.query)}
        group={grouping.value}
      />
      <div class="record-table">
        <PagedTable
          from={records}
          isFiltered={filters.isFiltered}
          empty={<Empty icon={Table2} title={t('noRequests')} />}
          columns={tableColumns}
        />
      </div>
    </>
  );
}

export default function RecordsPage({ params }: PageProps) {
  const loading = useGet<Described>(path`/processes/${params.key ?? ''}/records/columns`);
  return (
    <Loaded from={loading}>
      {(described) => <Records key={described.key} described={described} />}
    </Loaded>
  );
}
