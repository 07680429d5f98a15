import { defineTexts } from '../../lib/i18n/texts';
import { Select } from '../../ui';
import { STATUSES, statusLabel } from './labels';

const t = defineTexts({ status: ['Status', '状态'], any: ['Any status', '全部状态'] });

export const statusOptions = () => [
  { value: '', label: t('any') },
  ...STATUSES.map((value) => ({ value, label: statusLabel(value) })),
];

export function StatusFilter(props: { value: string; onValue: (status: string) => void }) {
  return <Select {...props} aria-label={t('status')} options={statusOptions()} />;
}
