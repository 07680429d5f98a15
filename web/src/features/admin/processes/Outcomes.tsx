import { useNames } from '../../../lib/api/names';
import { Link } from '../../../lib/router/router';
import { Notice } from '../../../ui';
import type { Outcome } from './api';
import { t } from './texts';

const REFUSALS_SHOWN = 50;

/** How many requests fit, and why each of the others does not. */
export function Outcomes({ outcomes, dryRun }: { outcomes: Outcome[]; dryRun: boolean }) {
  const { messageOf } = useNames();
  const refused = outcomes.filter(({ error }) => error);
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
      {refused.slice(0, REFUSALS_SHOWN).map(({ id, name, businessKey, error }) => (
        <div key={id}>
          <Link to={`/audit/requests/${id}`}>{name ?? businessKey ?? id}</Link>
          <p class="muted">{error && messageOf(error)}</p>
        </div>
      ))}
      {refused.length > REFUSALS_SHOWN && (
        <p class="muted">{t('moreUnfit', { count: refused.length - REFUSALS_SHOWN })}</p>
      )}
    </div>
  );
}
