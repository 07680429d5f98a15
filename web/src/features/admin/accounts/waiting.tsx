/** What the page Users says of those who cannot sign in yet. */
import { api, type Page } from '../../../lib/api/client';
import type { AccountState, User } from '../../../lib/api/types';
import { Badge, ButtonLink, Notice } from '../../../ui';
import { useLoad } from '../../../ui/hooks';
import type { AccountCount } from './Invitations';
import { t } from './texts';

const IDS_AT_ONCE = 30;

async function findWaiting(users: User[]): Promise<string[]> {
  const ids = users.filter(({ hasPassword }) => !hasPassword).map(({ id }) => id);
  const waiting: string[] = [];
  while (ids.length > 0) {
    const query = { ids: ids.splice(0, IDS_AT_ONCE).join(), canSignIn: false };
    const { items } = await api.get<Page<AccountState>>('/accounts', query);
    waiting.push(...items.map(({ id }) => id));
  }
  return waiting;
}

export function useWaiting(users: User[] = []) {
  const state = users.map(({ id, hasPassword, hasLeft }) => [id, hasPassword, hasLeft]).join();
  const waiting = useLoad(() => findWaiting(users), [state]).data;
  const count = useLoad(() => api.get<AccountCount>('/accounts/count'), [state]).data;
  const invite = (
    <ButtonLink isSmall to="/admin/accounts?show=waiting">
      {t('invite')}
    </ButtonLink>
  );
  return {
    badgeOf: (id: string) => waiting?.includes(id) && <Badge tone="warning">{t('waiting')}</Badge>,
    notice: count && count.waiting > 0 && (
      <Notice title={t('waitingCount', count)} action={invite} />
    ),
  };
}
