import { History } from 'lucide-preact';
import { useDebounced, usePaged } from '../api/hooks';
import { defineTexts } from '../i18n/texts';
import { Person } from '../people/Person';
import { PeoplePicker } from '../people/pickers';
import { useQueryValue } from '../router/router';
import {
  Card,
  Empty,
  Field,
  PagedList,
  PageHeader,
  Select,
  Table,
  TextInput,
  Time,
  type Column,
} from '../ui';
import { actionLabel, CHANGE_KINDS, kindLabel } from './actionLabels';
import { ChangeDetails, type Details } from './ChangeDetails';
import { endOf, startOf } from './days';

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

interface Change {
  id: string;
  at: string;
  actor: string | null;
  via: string | null;
  action: string;
  subject: string | null;
  details: Details | null;
}

const columns = (): Column<Change>[] => [
  { title: t('when'), cell: ({ at }) => <Time at={at} /> },
  {
    title: t('who'),
    cell: ({ actor, via }) => (
      <div>
        {actor ? <Person id={actor} /> : t('system')}
        {via && <div class="muted">{t('via', { service: via })}</div>}
      </div>
    ),
  },
  {
    title: t('what'),
    cell: ({ action, subject }) => (
      <div>
        <div>{actionLabel(action)}</div>
        <small class="muted">{subject}</small>
      </div>
    ),
  },
  { title: t('details'), cell: ({ details }) => details && <ChangeDetails details={details} /> },
];

export default function ChangesPage() {
  const [kind, setKind] = useQueryValue('kind');
  const [subject, setSubject] = useQueryValue('subject');
  const [actor, setActor] = useQueryValue('actor');
  const [from, setFrom] = useQueryValue('from');
  const [to, setTo] = useQueryValue('to');
  const filters = {
    kind,
    actor,
    subject: useDebounced(subject.trim()),
    from: startOf(from),
    to: endOf(to),
  };
  const changes = usePaged<Change>('/audit-log', filters);
  const kinds = CHANGE_KINDS.map((value) => ({ value, label: kindLabel(value) }));
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')} />
      <Card isFlush>
        <div class="toolbar change-filters">
          <Field label={t('kind')}>
            <Select
              options={[{ value: '', label: t('anyKind') }, ...kinds]}
              value={kind}
              onValue={setKind}
            />
          </Field>
          <Field label={t('subject')}>
            <TextInput value={subject} onValue={setSubject} />
          </Field>
          <Field label={t('who')} isGroup>
            <PeoplePicker
              label={t('who')}
              value={actor ? [actor] : []}
              onValue={([chosen = '']) => setActor(chosen)}
            />
          </Field>
          <Field label={t('from')}>
            <TextInput type="date" value={from} onValue={setFrom} />
          </Field>
          <Field label={t('to')}>
            <TextInput type="date" value={to} onValue={setTo} />
          </Field>
        </div>
        <PagedList
          from={changes}
          isFiltered={Object.values(filters).some(Boolean)}
          empty={<Empty icon={History} title={t('empty')} />}
        >
          {(rows) => <Table columns={columns()} rows={rows} keyOf={({ id }) => id} />}
        </PagedList>
      </Card>
    </>
  );
}
