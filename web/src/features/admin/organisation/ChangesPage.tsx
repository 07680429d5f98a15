import { History } from 'lucide-preact';
import { useLoad, usePaged } from '../../../ui/hooks';
import { getAll } from '../../../lib/api/client';
import {
  combineFilters,
  useChoiceFilter,
  useDayFilter,
  usePersonFilter,
  useTextFilter,
} from '../../../domain/filters/filters';
import { defineTexts } from '../../../lib/i18n/texts';
import { Person } from '../../../domain/people/Person';
import { Empty, Noted, PagedTable, PageHeader, Time, type Column } from '../../../ui';
import { actionLabel, CHANGE_KINDS, kindLabel } from './actionLabels';
import { ChangeDetails, useNamers } from './ChangeDetails';
import type { Item } from '../../../lib/api/types';

const t = defineTexts({
  title: ['Changes to settings', '配置变更记录'],
  hint: [
    'Who changed which user, role, model or other setting.',
    '用户、角色、流程模型等配置由谁在何时做了修改。',
  ],
  empty: ['Nothing has been changed', '暂无变更'],
  when: ['When', '时间'],
  who: ['Changed by', '操作人'],
  what: ['What', '变更'],
  details: ['Details', '内容'],
  kind: ['Kind', '类别'],
  anyKind: ['Any kind', '全部类别'],
  subject: ['Id of what changed', '变更对象的编号'],
  from: ['From', '起始日期'],
  to: ['Until', '截止日期'],
  system: ['Backflow itself', '系统'],
  via: ['through {service}', '经由 {service}'],
});

type Process = Item<'/records'>;
type Change = Item<'/audit-log'>;

/** Its id stays beside its name, since the filter asks for that. */
function Subject({
  change: { action, subject },
  processes,
}: {
  change: Change;
  processes: Process[];
}) {
  const namers = useNamers();
  const [kind = ''] = action.split('.');
  const name = ['model', 'access', 'records'].includes(kind)
    ? processes.find(({ key }) => key === subject)?.name
    : subject && namers[kind === 'token' ? 'user' : kind]?.(subject);
  return (
    <Noted note={name && name !== subject ? `${name} (${subject})` : subject}>
      {actionLabel(action)}
    </Noted>
  );
}

const columns = (processes: Process[]): Column<Change>[] => [
  { title: t('when'), cell: ({ at }) => <Time at={at} /> },
  {
    title: t('who'),
    cell: ({ actor, via }) => (
      <>
        {actor ? <Person id={actor} /> : t('system')}
        {via && <div class="muted">{t('via', { service: via })}</div>}
      </>
    ),
  },
  {
    title: t('what'),
    cell: (change) => <Subject change={change} processes={processes} />,
  },
  { title: t('details'), cell: ({ details }) => details && <ChangeDetails details={details} /> },
];

export default function ChangesPage() {
  const kinds = CHANGE_KINDS.map((value) => ({ value, label: kindLabel(value) }));
  const filters = combineFilters({
    kind: useChoiceFilter('kind', t('kind'), [{ value: '', label: t('anyKind') }, ...kinds]),
    actor: usePersonFilter('actor', t('who')),
    subject: useTextFilter('subject', t('subject')),
    from: useDayFilter('from', t('from')),
    to: useDayFilter('to', t('to')),
  });
  const processes = useLoad(() => getAll<Process>('/records'), []);
  const changes = usePaged<Change>('/audit-log', filters.query);
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')} />
      {filters.card}
      <PagedTable
        from={changes}
        isFiltered={filters.isFiltered}
        empty={<Empty icon={History} title={t('empty')} />}
        columns={columns(processes.data ?? [])}
      />
    </>
  );
}
