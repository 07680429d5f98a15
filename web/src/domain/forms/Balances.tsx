/** What the applicant has left in each ledger that the request draws from, as they type. */
import { Wallet } from 'lucide-preact';
import { getAll } from '../../lib/api/client';
import { useNames } from '../../lib/api/names';
import type { Ledger, PlannedDraw } from '../../lib/api/types';
import { defineTexts } from '../../lib/i18n/texts';
import { Notice } from '../../ui';
import { useLoad } from '../../ui/hooks';
import { useDepartmentNames } from '../people/departments';
import { me } from '../session/session';
import { amountText } from './numbers';

const t = defineTexts({
  available: ['{name}: {available} available', '{name}：可用 {available}'],
  takes: ['This request takes {amount}.', '本次申请占用 {amount}。'],
  tooMuch: ['This request needs {amount}, which is more.', '本次申请需要 {amount}，余额不足。'],
});

export function Balances({ draws }: { draws: PlannedDraw[] }) {
  const ledgers = useLoad(() => getAll<Ledger>('/ledgers'), []).data;
  const departmentName = useDepartmentNames();
  const { nameOf } = useNames();
  const holder = (id: string) => (departmentName(id) === id ? nameOf(id) : departmentName(id));
  if (!ledgers || draws.length === 0) return null;
  return (
    <div class="stack-tight" aria-live="polite">
      {draws.map(({ ledger, account, amount, available }) => {
        const title = ledgers.find(({ id }) => id === ledger)?.name ?? ledger;
        const name = account === me().id ? title : `${title} · ${holder(account)}`;
        const isShort = Number(amount.toString()) > Number(available.toString());
        return (
          <Notice
            key={`${ledger}/${account}`}
            icon={Wallet}
            tone={isShort ? 'danger' : 'neutral'}
            title={t('available', { name, available: amountText(available) })}
          >
            {amount !== 0 && t(isShort ? 'tooMuch' : 'takes', { amount: amountText(amount) })}
          </Notice>
        );
      })}
    </div>
  );
}
