import { formatList } from '../../../lib/i18n/format';
import { useNames } from '../../../lib/api/names';
import { t } from './texts';
import type { TrialOperation } from './trial';

type NameOf = (id: string) => string;

function sentenceOf(
  { action, actor, activityId, details }: TrialOperation,
  person: NameOf,
  step: NameOf,
): string {
  const words = { who: actor ? person(actor) : t('system'), step: step(activityId ?? '') };
  switch (action) {
    case 'start':
      return t('didStart', words);
    case 'approve':
      return t('didApprove', words);
    case 'reject':
      return details?.targets
        ? t('didReject', { ...words, targets: formatList(details.targets.map(step)) })
        : t('didObject', words);
    case 'refuse':
      return t('didRefuse', words);
    case 'reassign':
      return t('didAssign', words);
    case 'recall':
    case 'take-back':
      return t(action, words);
    default:
      return t(action === 'throw-error' ? 'didFail' : 'didFire', words);
  }
}

function effectsOf({ events }: TrialOperation, step: NameOf): string[] {
  const isPassed = (reason?: string | null) => reason === 'carried' || reason === 'skipped';
  const passedTasks = new Set(
    events.filter(({ reason }) => isPassed(reason)).map(({ taskId }) => taskId),
  );
  const groups = {
    cancelled: events.filter(({ type }) => type === 'TASK_CANCELLED'),
    undoing: events.filter(({ type }) => type === 'ACTIVITY_COMPENSATE'),
    undone: events.filter(({ type }) => type === 'ACTIVITY_COMPENSATED'),
    carried: events.filter(({ reason }) => reason === 'carried'),
    skipped: events.filter(({ reason }) => reason === 'skipped'),
    opened: events.filter(
      ({ type, taskId }) => type === 'TASK_CREATED' && !passedTasks.has(taskId),
    ),
  };
  return (Object.keys(groups) as (keyof typeof groups)[]).flatMap((effect) => {
    const ids = new Set(groups[effect].flatMap(({ activityId }) => activityId ?? []));
    return ids.size > 0 ? t(effect, { steps: formatList([...ids].map(step)) }) : [];
  });
}

/** Newest first. */
export function TrialLog({
  operations,
  nameOfStep,
}: {
  operations: TrialOperation[];
  nameOfStep: NameOf;
}) {
  const { nameOf } = useNames();
  const rows = operations.map((operation, index) => (
    <li key={index} class={operation.action === 'reject' ? 'tone-warning' : 'tone-info'}>
      <span class="badge">{index + 1}</span>
      <span class="typed">
        {sentenceOf(operation, nameOf, nameOfStep)}
        {operation.comment && <q>{operation.comment}</q>}
      </span>
      <small class="muted">{effectsOf(operation, nameOfStep).join(' · ')}</small>
    </li>
  ));
  return (
    <section class="trial-log" aria-label={t('log')}>
      <h3>{t('log')}</h3>
      <ol class="plain-list">{rows.reverse()}</ol>
    </section>
  );
}
