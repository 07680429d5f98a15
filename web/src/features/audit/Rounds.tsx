import { useNames } from '../../lib/api/names';
import { People } from '../../domain/people/Person';
import { Actor, ChangedSince, EndReason, OpinionBadge } from '../../domain/request/history';
import { isSubmitStep, type RequestRecord } from '../../domain/request/load';
import { actionLabel } from '../../domain/request/actions';
import { t as requestText } from '../../domain/request/texts';
import { Badge, Facts, Time } from '../../ui';
import { DecisionBadge, stepName } from '../../domain/workflow/labels';
import { Replacements } from '../../domain/workflow/Replacements';
import type { Opinion, Round } from '../../lib/api/types';
import { basisLabel, t } from './texts';

const ALL = Infinity;

function OperationLink({ record, seq }: { record: RequestRecord; seq: number | null | undefined }) {
  const { nameOf } = useNames();
  const operation = record.operations.find((each) => each.seq === seq);
  if (!operation) return null;
  const { action, actor } = operation;
  const cause = operation.details.failedVote
    ? [requestText('voteFailed')]
    : [actor && nameOf(actor), actionLabel(action)];
  const words = [t('operation', { number: operation.seq }), ...cause];
  return <a href={`#operation-${operation.seq}`}>{words.filter(Boolean).join(' · ')}</a>;
}

function Opinions(props: { record: RequestRecord; opinions: Opinion[]; isSubmit?: boolean }) {
  const { record, opinions, isSubmit } = props;
  return (
    <ul class="plain-list stack-tight">
      {opinions.map((opinion) => {
        const { taskId, user, decision, comment, at, endedIn } = opinion;
        const isCancelled = decision === 'cancelled';
        return (
          <li key={taskId} class="stack-tight">
            <div class="row">
              {(user ?? !isCancelled) && <Actor user={user} />}
              {!isCancelled && (
                <OpinionBadge record={record} opinion={opinion} isSubmit={isSubmit} />
              )}
              <EndReason opinion={opinion} />
              {isCancelled && <OperationLink record={record} seq={endedIn} />}
              <small class="muted audit-time">
                <Time at={at} />
              </small>
            </div>
            {comment && !isCancelled && <p class="quote">{comment}</p>}
            {!isSubmit && <ChangedSince record={record} opinion={opinion} />}
          </li>
        );
      })}
    </ul>
  );
}

const LATER_CHANGES = ['transferred', 'reassigned', 'escalated', 'added', 'removed'];

/** A round's snapshot follows its tasks, so what happened to them is undone here. */
function firstAsked({ operations }: RequestRecord, round: Round): string[] {
  const hadSeat = (id: string) =>
    operations.some(({ details }) => details.secondSeat && details.people?.includes(id));
  const changes = round.replacements.filter(({ why }) => LATER_CHANGES.includes(why));
  return changes.reduceRight((people, { user, by }) => {
    const others = people.filter((id) => id !== user && (id !== by || hadSeat(id)));
    return user ? [user, ...others] : others;
  }, round.participantSnapshot);
}

function RoundDetails({ record, round }: { record: RequestRecord; round: Round }) {
  const { added, removed, replacements, opinions, cancelled, basis } = round;
  const isSubmit = isSubmitStep(record, round.activityId);
  const asked = (
    <div class="row">
      <People ids={firstAsked(record, round)} limit={ALL} />
      {basis && <small class="muted">{basisLabel(basis)}</small>}
    </div>
  );
  return (
    <li class="audit-round">
      <div class="stack-tight">
        <h3>{stepName(round)}</h3>
        <div class="row">
          <Badge>{t('round', { number: round.roundNo })}</Badge>
          <DecisionBadge
            decision={isSubmit && round.decision === 'approved' ? 'submitted' : round.decision}
          />
        </div>
      </div>
      <Facts
        facts={[
          [
            t('openedBy'),
            round.sourceTaskId && <OperationLink record={record} seq={round.openedIn} />,
          ],
          [t('snapshot'), asked],
          [t('added'), added.length > 0 && <People ids={added} limit={ALL} />],
          [t('removed'), removed.length > 0 && <People ids={removed} limit={ALL} />],
          [t('replacements'), replacements.length > 0 && <Replacements of={replacements} />],
          [
            t('opinions'),
            opinions.length > 0 && (
              <Opinions record={record} opinions={opinions} isSubmit={isSubmit} />
            ),
          ],
          [
            t('cancelledTasks'),
            cancelled.length > 0 && <Opinions record={record} opinions={cancelled} />,
          ],
        ]}
      />
    </li>
  );
}

export function Rounds({ record }: { record: RequestRecord }) {
  return (
    <ol class="plain-list">
      {record.rounds.map((round, index) => (
        <RoundDetails key={index} record={record} round={round} />
      ))}
    </ol>
  );
}
