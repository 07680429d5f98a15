import { Changes } from '../../domain/forms/Changes';
import { formatList } from '../../lib/i18n/format';
import { People } from '../../domain/people/Person';
import { ControlLine } from '../../domain/request/Controls';
import { Actor, ReturnLine } from '../../domain/request/history';
import {
  activityName,
  isSubmitStep,
  stepOfTask,
  type RequestRecord,
} from '../../domain/request/load';
import { actionLabel } from '../../domain/request/actions';
import { Time } from '../../ui';
import type { Operation } from '../../lib/api/types';
import { decisionLabel, endReasonLabel } from '../../domain/workflow/labels';
import { eventLabel } from './eventLabels';
import { Readings } from './Readings';
import { t } from './texts';
import { namingForm } from './namingForm';

function reasonLabel(type: string, reason: string): string {
  if (type === 'TASK_COMPLETED') return decisionLabel(reason);
  if (type === 'LISTENER') return reason;
  // The type and the operation say enough of any other.
  return endReasonLabel(reason) === reason ? '' : endReasonLabel(reason);
}

function OperationDetails({ record, operation }: { record: RequestRecord; operation: Operation }) {
  const { seq, at, actor, via, action, taskId, comment, details, variableChanges, events } =
    operation;
  const stepsOf = (ids?: string[] | null) =>
    formatList((ids ?? []).map((id) => activityName(record, id)));
  const jobStep = (details.topic ?? details.endpoint) ? details.activityId : undefined;
  const step = stepOfTask(record, taskId ?? details.taskId) ?? jobStep;
  const isSubmission = action === 'approve' && step && isSubmitStep(record, step);
  const shownAction = details.adoptedFrom ? 'adopt' : isSubmission ? 'start' : action;
  const cause = details.message ?? details.signal ?? details.topic ?? details.endpoint;
  return (
    <li id={`operation-${seq}`} class="audit-operation">
      <span class="audit-number">{seq}</span>
      <div class="grow stack-tight">
        <div class="row">
          <Actor user={actor} />
          {via && <small class="muted">{t('via', { service: via })}</small>}
          <strong>{details.skipped ? t('skipped') : actionLabel(shownAction)}</strong>
          {cause && <code>{cause}</code>}
          {details.people && <People ids={details.people} limit={Infinity} />}
          {['attach', 'waive'].includes(action) && <span class="typed">{details.name}</span>}
          <span class="audit-step muted">{step && activityName(record, step)}</span>
          <small class="muted">
            <Time at={at} />
          </small>
        </div>
        {comment && <p class="quote">{comment}</p>}
        {details.writtenAt && (
          <small class="row muted">
            {t('writtenInFlowable')} <Actor user={details.author ?? null} />
            <Time at={details.writtenAt} />
          </small>
        )}
        {details.adoptedFrom && (
          <small class="muted typed">{t('adoptedFrom', details.adoptedFrom)}</small>
        )}
        {details.correlationId && (
          <small class="muted typed">{t('correlationId', { id: details.correlationId })}</small>
        )}
        {details.decisions?.map(({ activityId, name, rules }, index) => (
          <small key={index} class="muted typed">
            {t(rules.length > 0 ? 'rulesApplied' : 'noRuleApplied', {
              step: activityName(record, activityId),
              name,
              rules: formatList(rules.map(String)),
            })}
          </small>
        ))}
        <ReturnLine record={record} operation={operation} />
        {action === 'move' && (
          <p>{t('moved', { from: stepsOf(details.from), to: stepsOf(details.to) })}</p>
        )}
        {details.fromVersion && details.toVersion && (
          <p>{t('migrated', { from: details.fromVersion, to: details.toVersion })}</p>
        )}
        {details.controls?.map((control) => (
          <ControlLine key={control.id} control={control} />
        ))}
        {variableChanges.length > 0 && (
          <Changes changes={variableChanges} form={namingForm(record)} />
        )}
        {details.read && <Readings notes={details.read} />}
        {events.length > 0 && (
          <details class="no-print">
            <summary>{t('events', { count: events.length })}</summary>
            {events.map(({ type, activityId, reason, user }, index) => (
              <p key={index}>
                <span class="muted" title={type}>
                  {eventLabel(type)}
                </span>{' '}
                {activityId && activityName(record, activityId)} {user && <Actor user={user} />}{' '}
                <span class="muted">{reason && reasonLabel(type, reason)}</span>
              </p>
            ))}
          </details>
        )}
      </div>
    </li>
  );
}

export function Operations({ record }: { record: RequestRecord }) {
  return (
    <ol class="plain-list">
      {record.operations.map((operation) => (
        <OperationDetails key={operation.seq} record={record} operation={operation} />
      ))}
    </ol>
  );
}
