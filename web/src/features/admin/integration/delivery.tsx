/** How sending goes, for an endpoint or for mail. */
import { api } from '../../../lib/api/client';
import { ApiError } from '../../../lib/api/error';
import type { DeliveryTrial, Endpoint } from '../../../lib/api/types';
import { useAction } from '../../../ui/hooks';
import { Link } from '../../../lib/router/router';
import { Badge, Button, Noted, toast } from '../../../ui';
import { t } from './endpointTexts';
import { Problem } from './listParts';

export function DeliveryState({
  of,
}: {
  of: Pick<Endpoint, 'pending' | 'dead' | 'error'> & { paused?: boolean };
}) {
  const state = of.paused ? 'paused' : of.error ? 'failing' : 'active';
  const tone = ({ paused: 'warning', failing: 'danger', active: 'success' } as const)[state];
  return (
    <Noted note={of.error && <Problem text={of.error.message} />}>
      <span class="row">
        <Badge tone={tone}>{t(state)}</Badge>
        {of.pending > 0 && <span>{t('pending', { count: of.pending })}</span>}
        {of.dead > 0 && <Link to="/admin/dead-letters">{t('dead', { count: of.dead })}</Link>}
      </span>
    </Noted>
  );
}

export function TestButton({ route, label }: { route: string; label: string }) {
  const test = useAction(async () => {
    const { error } = await api.ask<DeliveryTrial>(route);
    if (error) throw ApiError.of(error.message, error.hint);
    toast(t('testPassed'));
  });
  return (
    <Button isSmall isBusy={test.isBusy} onClick={() => test.run()}>
      {label}
    </Button>
  );
}
