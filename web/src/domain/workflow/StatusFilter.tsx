import type { Query } from '../../lib/api/client';
import { defineTexts } from '../../lib/i18n/texts';
import { Select } from '../../ui';
import { STATUSES, statusLabel } from './labels';

const t = defineTexts({ status: ['Status', '状态'], any: ['Any status', '全部状态'] });

export const statusOptions = () => [
  { value: '', label: t('any') },
  ...STATUSES.map((value) => ({ value, label: statusLabel(value) })),
];

/** A query whose `status` is one of those options, as the API takes it. */
export function withStatus(query: Query): Query {
  const { status } = query;
  if (status !== 'returned' && status !== 'recalled') return query;
  return { ...query, status: 'returned', isRecalled: status === 'recalled' };
}

export function StatusFilter(props: { value: string; onValue: (status: string) => void }) {
  return <Select {...props} aria-label={t('status')} options={statusOptions()} />;
}
