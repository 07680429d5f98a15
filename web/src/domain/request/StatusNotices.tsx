/** Who returned, suspended or ended a request, and why. */
import { Ban, CircleCheck, Link2, Undo2 } from 'lucide-preact';
import { useNames } from '../../lib/api/names';
import { ButtonLink, Notice, Time } from '../../ui';
import { stepName, toneOf } from '../workflow/labels';
import type { VoteAgainst } from '../../lib/api/types';
import { DeadJobNotice } from './DeadJobNotice';
import { OriginalUndoNotice, UndoingNotice } from './UndoNotices';
import type { RequestRecord } from './load';
import { t } from './texts';

function Reason({ comment, at }: { comment?: string | null; at: string }) {
  return (
    <>
      <p class="typed">{comment}</p>
      <small class="muted">
        <Time at={at} />
      </small>
    </>
  );
}

function ReasonsAgainst({ against, at }: { against: VoteAgainst[]; at: string }) {
  const { nameOf } = useNames();
  return (
    <>
      <ul class="plain-list stack-tight">
        {against.map(({ user, comment }, index) => (
          <li key={index}>
            <small class="muted">
              {t('votedAgainst', { name: user ? nameOf(user) : t('system') })}
            </small>
            <p class="typed">{comment}</p>
          </li>
        ))}
      </ul>
      <Reason at={at} />
    </>
  );
}

function ReturnedNotice({ record: { page } }: { record: RequestRecord }) {
  const { nameOf } = useNames();
  if (!page.returned) return null;
  const { action, by, name, comment, at, against } = page.returned;
  const words = { name: by ? nameOf(by) : t('system'), step: name ?? '' };
  const titles: Record<string, string> = {
    recall: t('recalledBy', words),
    'failed-vote': t('voteReturned', words),
  };
  return (
    <Notice tone="warning" icon={Undo2} title={titles[action] ?? t('returnedBy', words)}>
      {against ? (
        <ReasonsAgainst against={against} at={at} />
      ) : (
        <Reason comment={comment} at={at} />
      )}
    </Notice>
  );
}

function EndedNotice({ record, at }: { record: RequestRecord; at: string }) {
  const { nameOf } = useNames();
  const { status, endActivityId } = record.instance;
  if (status === 'completed') {
    // A model may draw several ends, and only their names tell a yes from a no.
    const end = record.activities.find(({ id }) => id === endActivityId)?.name;
    return (
      <Notice
        tone="success"
        icon={CircleCheck}
        title={end ? t('endedAt', { end }) : t('completed')}
      >
        <Reason at={at} />
      </Notice>
    );
  }
  const ending = record.operations.find(({ action }) => ['refuse', 'cancel'].includes(action));
  const vote = record.operations.findLast(({ details }) => details.failedVote)?.details.failedVote;
  if (!ending && vote && vote.activityId === endActivityId) {
    const title = t('voteRefused', { step: stepName(vote) });
    return (
      <Notice tone={toneOf(status)} icon={Ban} title={title}>
        <ReasonsAgainst against={vote.against} at={at} />
      </Notice>
    );
  }
  if (!ending) return null;
  const name = ending.actor ? nameOf(ending.actor) : t('system');
  const title = t(status === 'refused' ? 'refusedBy' : 'cancelledBy', { name });
  return (
    <Notice tone={toneOf(status)} icon={Ban} title={title}>
      <Reason comment={ending.comment} at={at} />
    </Notice>
  );
}

function StandingNotices({ record }: { record: RequestRecord }) {
  const { status, endedAt } = record.instance;
  return (
    <>
      {endedAt && status !== 'voided' && <EndedNotice record={record} at={endedAt} />}
      {status === 'suspended' && <Notice tone="neutral" title={t('suspended')} />}
      <DeadJobNotice record={record} />
      {!endedAt && <ReturnedNotice record={record} />}
      <UndoingNotice record={record} />
    </>
  );
}

export function StatusNotices({ record }: { record: RequestRecord }) {
  const { status, amends, amendment, endedAt } = record.instance;
  const isVoid = status === 'voided';
  const link = (id: string, label: string) => (
    <ButtonLink to={`/requests/${id}`} isSmall>
      {label}
    </ButtonLink>
  );
  return (
    <>
      {amendment && (
        <Notice
          tone={isVoid ? 'danger' : 'warning'}
          icon={isVoid ? Ban : Link2}
          title={t(`${amendment.kind}${isVoid ? 'Done' : 'Asked'}`)}
          action={link(amendment.id, t(`${amendment.kind}Link`))}
        />
      )}
      <StandingNotices record={record} />
      {amends && (
        <Notice
          icon={Link2}
          title={t(`${amends.kind}Of`)}
          action={link(amends.id, t('openOriginal'))}
        />
      )}
      {amends && !endedAt && <OriginalUndoNotice id={amends.id} />}
    </>
  );
}
