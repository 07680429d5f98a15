/** The story of a request: each round of each step, with what else people did in between. */
import type { ComponentChildren } from 'preact';
import { GroupNames } from '../people/GroupNames';
import { People, Person } from '../people/Person';
import { Time } from '../../ui';
import { Assignees } from '../workflow/Assignees';
import { DecisionBadge, RoundBadge, StatusBadge, stepName, toneOf } from '../workflow/labels';
import { Replacements } from '../workflow/Replacements';
import { stopsOf, type Stop } from '../workflow/stops';
import type { Operation, Opinion, Round } from '../../lib/api/types';
import { actionLabel } from './actions';
import { Actor, ChangedSince, EndReason, OpinionBadge, ReturnLine } from './history';
import { activityName, isStartEvent, isSubmitStep, stepOfTask, type RequestRecord } from './load';
import { t } from './texts';
import '../workflow/timeline.css';

const WAITING_SHOWN = 10;

/** These show as opinions in their rounds, or are of interest only in the audit trail. */
const UNTOLD_ACTIONS = [
  'approve',
  'reject',
  'refuse',
  'claim',
  'release',
  'fire',
  'trigger',
  'throw-error',
  'reschedule',
  'drop-job',
];

function Line({ at, children }: { at: string; children: ComponentChildren }) {
  return (
    <div class="timeline-line">
      <div class="row grow">{children}</div>
      <Time at={at} isRelative />
    </div>
  );
}

function OpinionLine(props: { record: RequestRecord; opinion: Opinion; isSubmit: boolean }) {
  const { record, opinion } = props;
  const { user, decision, comment, at, endedIn, taskId } = opinion;
  const isSubmission = props.isSubmit && decision === 'approved';
  const isCancelled = decision === 'cancelled';
  const closing = record.operations.find((each) => each.seq === endedIn && each.taskId === taskId);
  return (
    <div class="stack-tight">
      <Line at={at}>
        {user && <Person id={user} />}
        <OpinionBadge {...props} />
        <EndReason opinion={opinion} />
      </Line>
      {!isCancelled && comment && <p class="quote">{comment}</p>}
      {!isSubmission && <ChangedSince record={record} opinion={opinion} />}
      <ReturnLine record={record} operation={closing} />
    </div>
  );
}

function RoundEntry({ record, round }: { record: RequestRecord; round: Round }) {
  const waiting = record.instance.tasks.filter(
    ({ activityId, roundNo }) =>
      !round.decision && activityId === round.activityId && roundNo === round.roundNo,
  );
  const isSubmit = isSubmitStep(record, round.activityId);
  const closed = [...round.opinions, ...round.cancelled.slice(0, WAITING_SHOWN)];
  return (
    <li class={`tone-${toneOf(round.decision)} ${round.decision ? '' : 'is-ahead'}`}>
      <div class="row">
        <h3>{stepName(round)}</h3>
        <RoundBadge roundNo={round.roundNo} />
        {closed.length + waiting.length === 0 && <DecisionBadge decision={round.decision} />}
      </div>
      <Replacements of={round.replacements} />
      {closed.map((opinion) => (
        <OpinionLine key={opinion.taskId} record={record} opinion={opinion} isSubmit={isSubmit} />
      ))}
      {waiting.slice(0, WAITING_SHOWN).map((task) => (
        <div key={task.id} class="row">
          <Assignees task={task} />
          <DecisionBadge decision={task.paused ? 'paused' : null} />
        </div>
      ))}
      {waiting.length > WAITING_SHOWN && (
        <small class="muted">{t('moreWaiting', { count: waiting.length - WAITING_SHOWN })}</small>
      )}
    </li>
  );
}

/** What a time limit did to a task that stays open. */
const timeLimitEvent = ({ events }: Operation) =>
  events.find(
    ({ type, reason }) =>
      reason === 'escalated' || (type === 'TASK_REMINDED' && reason === 'time-limit'),
  );

function wordsFor(record: RequestRecord, operation: Operation): string {
  if (operation.action === 'settle')
    return t(operation.details.outcome === 'completed' ? 'amendmentGranted' : 'amendmentDropped');
  const event = timeLimitEvent(operation);
  if (!event) return actionLabel(operation.action);
  const step = activityName(record, event.activityId ?? '');
  return t(event.reason === 'escalated' ? 'escalated' : 'reminded', { step });
}

/** What an adoption records was done earlier, and by somebody else. */
function origin({ instance }: RequestRecord, { actor, at, details }: Operation) {
  if (details.adoptedFrom) return { actor: instance.initiator, at: instance.startedAt };
  if (details.writtenAt) return { actor: details.author ?? null, at: details.writtenAt };
  return { actor, at };
}

function OperationEntry({ record, operation }: { record: RequestRecord; operation: Operation }) {
  const { action, comment, details } = operation;
  const { actor, at } = origin(record, operation);
  const step = details.taskId && stepOfTask(record, details.taskId);
  return (
    <li class={action === 'start' ? 'tone-success' : 'tone-neutral'}>
      <Line at={at}>
        <Actor user={actor} />
        <span class="muted">{wordsFor(record, operation)}</span>
        {action === 'start' && record.instance.filedBy && record.instance.initiator && (
          <>
            <span class="muted">{t('filedFor')}</span>
            <People ids={[record.instance.initiator]} />
          </>
        )}
        {details.people && <People ids={details.people} />}
        {['attach', 'waive'].includes(action) && <span class="typed">{details.name}</span>}
        {step && <span class="muted">{activityName(record, step)}</span>}
      </Line>
      {details.adoptedFrom && (
        <small class="muted">
          {t('adoptedAt')} <Time at={operation.at} />
        </small>
      )}
      {comment && <p class="quote">{comment}</p>}
      {action !== 'take-back' && <ReturnLine record={record} operation={operation} />}
    </li>
  );
}

function UndoneEntry({ operation: { at, details } }: { operation: Operation }) {
  const lines = (details.compensated ?? []).map(({ name, handlerName }) =>
    t('undone', { step: name, handler: handlerName }),
  );
  return (
    <li class="tone-neutral">
      {[...new Set(lines)].map((line) => (
        <Line key={line} at={at}>
          <span class="muted">{line}</span>
        </Line>
      ))}
    </li>
  );
}

function ExpectedEntry({ stop: { step, parts, replacements } }: { stop: Stop }) {
  return (
    <li class="tone-neutral is-ahead is-expected">
      <div class="row">
        <h3>{stepName(step)}</h3>
        <small>{t(`${step.outcome}Ahead`)}</small>
      </div>
      {parts.map(({ people, groups, outcome }, index) => (
        <div key={index} class="row">
          {people.length > 0 && <People ids={people} />}
          <GroupNames ids={groups} />
          {outcome !== step.outcome && <small>{t(`${outcome}Ahead`)}</small>}
        </div>
      ))}
      <Replacements of={replacements} />
    </li>
  );
}

const isEndOfProcess = ({ type }: { type: string }) => type === 'PROCESS_ENDED';

/** Comments, files and a voiding may follow it. */
function EndEntry({ status, at }: { status: string; at: string }) {
  const ended = status === 'voided' ? 'completed' : status;
  return (
    <li class={`tone-${toneOf(ended)}`}>
      <Line at={at}>
        <StatusBadge status={ended} />
      </Line>
    </li>
  );
}

/** A round stands where it ended, after the one whose decision cancelled it. Open ones come last. */
function placeOf({ decision, opinions, cancelled, openedIn }: Round): number {
  if (!decision) return Number.MAX_SAFE_INTEGER;
  const ends = [...opinions, ...cancelled].map(({ endedIn }) => endedIn);
  return Math.max(openedIn, ...ends) + (decision === 'cancelled' ? 0.5 : 0);
}

export function Timeline({ record }: { record: RequestRecord }) {
  const { instance, operations, rounds, progress } = record;
  const isTheStart = (round: Round) =>
    isStartEvent(record, round.activityId) && round.roundNo === 1;
  const end = operations.findLast(({ events }) => events.some(isEndOfProcess));
  const ending = instance.endedAt
    ? [
        {
          place: (end?.seq ?? Number.MAX_SAFE_INTEGER) + 0.75,
          view: <EndEntry key="end" status={instance.status} at={instance.endedAt} />,
        },
      ]
    : [];
  // The sort is stable, so an operation stays before the rounds that it ended.
  const entries = [
    ...operations
      .filter((each) => !UNTOLD_ACTIONS.includes(each.action) || timeLimitEvent(each))
      .map((operation) => ({
        place: operation.seq,
        view: <OperationEntry key={operation.seq} record={record} operation={operation} />,
      })),
    ...operations
      .filter(({ details }) => details.compensated && !details.skipped)
      .map((operation) => ({
        place: operation.seq + 0.8,
        view: <UndoneEntry key={`undone ${operation.seq}`} operation={operation} />,
      })),
    ...ending,
    ...rounds
      .filter((round) => !isTheStart(round))
      .map((round, index) => ({
        place: placeOf(round),
        view: <RoundEntry key={`round ${index}`} record={record} round={round} />,
      })),
  ].sort((one, other) => one.place - other.place);

  return (
    <ol class="timeline">
      {entries.map(({ view }) => view)}
      {stopsOf(progress.ahead?.items ?? []).map((stop, index) => (
        <ExpectedEntry key={`ahead ${index}`} stop={stop} />
      ))}
    </ol>
  );
}
