import { useState } from 'preact/hooks';
import { useNames } from '../../../lib/api/names';
import { formatTime } from '../../../lib/i18n/format';
import { Link } from '../../../lib/router/router';
import { Button, Notice } from '../../../ui';
import type { Outcome } from './api';
import { t } from './texts';

const SHOWN_PER_REASON = 10;

function Refused({ reason, requests }: { reason: string; requests: Outcome[] }) {
  const { nameOf } = useNames();
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? requests : requests.slice(0, SHOWN_PER_REASON);
  const titleOf = ({ name, businessKey, initiator, startedAt }: Outcome) =>
    name ??
    businessKey ??
    [initiator && nameOf(initiator), formatTime(startedAt)].filter(Boolean).join(' · ');
  return (
    <div>
      <strong>{reason}</strong>
      <ul>
        {shown.map((request) => (
          <li key={request.id}>
            <Link to={`/audit/requests/${request.id}`}>{titleOf(request)}</Link>
          </li>
        ))}
      </ul>
      {shown.length < requests.length && (
        <Button kind="quiet" isSmall onClick={() => setShowsAll(true)}>
          {t('moreUnfit', { count: requests.length - shown.length })}
        </Button>
      )}
    </div>
  );
}

/** How many requests fit, and why each of the others does not. */
export function Outcomes({ outcomes, dryRun }: { outcomes: Outcome[]; dryRun: boolean }) {
  const { messageOf } = useNames();
  const refused = outcomes.filter(({ error }) => error);
  const byReason = new Map<string, Outcome[]>();
  for (const outcome of refused) {
    const reason = outcome.error ? messageOf(outcome.error) : '';
    const alike = byReason.get(reason) ?? [];
    alike.push(outcome);
    byReason.set(reason, alike);
  }
  const counts = { fit: outcomes.length - refused.length, unfit: refused.length };
  const verb = dryRun ? 'tried' : 'moved';
  const isClean = refused.length === 0;
  return (
    <div class="stack">
      <Notice
        tone={isClean ? 'success' : 'warning'}
        title={isClean ? t(`${verb}All`, counts) : t(verb, counts)}
      >
        {dryRun && t('nothingChanged')}
      </Notice>
      {[...byReason].map(([reason, requests]) => (
        <Refused key={reason} reason={reason} requests={requests} />
      ))}
    </div>
  );
}
