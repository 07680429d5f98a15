import { Value } from '../../domain/forms/Value';
import { useDepartmentNames } from '../../domain/people/departments';
import { statusLabel } from '../../domain/workflow/labels';
import { path, type Query } from '../../lib/api/client';
import type { JsonValue } from '../../lib/api/json';
import type { RecordColumn, RecordTotals } from '../../lib/api/types';
import { language } from '../../lib/i18n/language';
import { useQueryValue } from '../../lib/router/router';
import { Card, Loaded, Notice, Select, Table, type Column } from '../../ui';
import { useGet } from '../../ui/hooks';
import { textOf } from '../../domain/forms/words';
import { componentOf, isDate } from './conditions';
import { t } from './texts';

type Group = RecordTotals['groups'][number];

/** Each value is `by`, and after a colon the field. */
export const groupOptions = (columns: RecordColumn[]) => [
  { value: '', label: t('noGroups') },
  { value: 'department', label: t('department') },
  { value: 'month', label: t('month') },
  { value: 'status', label: t('status') },
  ...columns.map((column) =>
    isDate(column)
      ? { value: `month:${column.name}`, label: t('monthOf', { label: column.label }) }
      : { value: `field:${column.name}`, label: column.label },
  ),
];

const monthName = (month: string) =>
  new Date(`${month}-01T00:00`).toLocaleDateString(language.value, {
    year: 'numeric',
    month: 'long',
  });

function Heading({ by, column, value }: { by: string; column?: RecordColumn; value: unknown }) {
  const departmentName = useDepartmentNames();
  if (value == null) return <span class="muted">{t('none')}</span>;
  if (by === 'field')
    return <Value value={value as JsonValue} component={column && componentOf(column)} />;
  const name = { department: departmentName, month: monthName }[by] ?? statusLabel;
  return <span>{name(value as string)}</span>;
}

const sumOf = ({ sums }: Pick<Group, 'sums'>, column: RecordColumn) =>
  textOf(sums[column.name], { ...componentOf(column), values: undefined });

interface Props {
  processKey: string;
  columns: RecordColumn[];
  query: Query;
  group: string;
}

function Groups({
  totals,
  columns,
  group,
}: Pick<Props, 'columns' | 'group'> & { totals: RecordTotals }) {
  const [by = '', field] = group.split(/:(.*)/);
  const summed = columns.filter(({ name }) => name in totals.sums);
  const [chosen, setChosen] = useQueryValue('chart', summed[0]?.name ?? '#count');
  const charted = summed.find(({ name }) => name === chosen);
  const sizeOf = (each: Group) =>
    charted ? parseFloat(String(each.sums[charted.name] ?? 0)) : each.count;
  const largest = Math.max(...totals.groups.map((each) => Math.abs(sizeOf(each))));
  const bar = (each: Group) => (
    <span
      class={sizeOf(each) < 0 ? 'record-bar is-negative' : 'record-bar'}
      style={{ width: `${(100 * Math.abs(sizeOf(each))) / (largest || 1)}%` }}
    />
  );
  const table: Column<Group>[] = [
    {
      title: groupOptions(columns).find(({ value }) => value === group)?.label ?? '',
      cell: ({ value }) => (
        <Heading by={by} column={columns.find(({ name }) => name === field)} value={value} />
      ),
    },
    { title: t('count'), isRight: true, cell: ({ count }) => count.toLocaleString(language.value) },
    ...summed.map((column) => ({
      title: column.label,
      isRight: true,
      cell: (each: Group) => sumOf(each, column),
    })),
    { title: '', cell: (each) => <div class="record-track">{bar(each)}</div> },
  ];
  const options = [
    { value: '#count', label: t('count') },
    ...summed.map(({ name, label }) => ({ value: name, label })),
  ];
  return (
    <div class="record-groups">
      <label class="row no-print">
        <span class="muted">{t('chartOf')}</span>
        <Select options={options} value={charted?.name ?? '#count'} onValue={setChosen} />
      </label>
      <Table columns={table} rows={totals.groups} keyOf={(each) => totals.groups.indexOf(each)} />
      {totals.hasMoreGroups && <Notice tone="warning">{t('moreGroups')}</Notice>}
    </div>
  );
}

/** Its caller gives it a new key for each `group`, so that no old groups get the new headings. */
export function Totals({ processKey, columns, query, group }: Props) {
  const [by, field] = group.split(/:(.*)/);
  const loading = useGet<RecordTotals>(path`/processes/${processKey}/records/totals`, {
    ...query,
    by,
    field,
  });
  return (
    <Card
      title={t('totals')}
      actions={!query.status && <small class="muted">{t('standing')}</small>}
      isFlush
    >
      <Loaded from={loading}>
        {(totals) => (
          <>
            <dl class="record-totals">
              <div>
                <dt>{t('count')}</dt>
                <dd>{totals.count.toLocaleString(language.value)}</dd>
              </div>
              {columns
                .filter(({ name }) => name in totals.sums)
                .map((column) => (
                  <div key={column.name}>
                    <dt>{column.label}</dt>
                    <dd>{sumOf(totals, column)}</dd>
                  </div>
                ))}
            </dl>
            {totals.groups.length > 0 && <Groups totals={totals} columns={columns} group={group} />}
          </>
        )}
      </Loaded>
    </Card>
  );
}
