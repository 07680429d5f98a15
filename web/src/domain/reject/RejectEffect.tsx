import { Check, Eraser, RefreshCw, Undo2, X, type LucideIcon } from 'lucide-preact';
import { formatList } from '../../lib/i18n/format';
import { useNames } from '../../lib/api/names';
import type { Tone } from '../../ui';
import { stepName } from '../workflow/labels';
import type { Target } from '../../lib/api/types';
import { t } from './texts';

interface RejectEffectProps {
  /** Each with the people who would get it back. */
  targets: Target[];
  willCarry: boolean;
}

/** The server's preview, in sentences. */
export function RejectEffect({ targets, willCarry }: RejectEffectProps) {
  const { namesOf } = useNames();
  const quote = (name: string) => t('quoted', { name });

  const effects = targets.map(({ effect }) => effect);
  const isTarget = (id: string) => targets.some(({ activityId }) => activityId === id);
  const cancels = effects.flatMap((effect) => effect.cancels);
  const names = new Map([
    ...cancels.map((task) => [task.activityId, task.name] as const),
    ...effects.flatMap((effect) => Object.entries(effect.names)),
  ]);
  const stepsOf = (ids: string[]) =>
    formatList(ids.map((id) => quote(stepName({ name: names.get(id), activityId: id }))));
  const repeats = [...new Set(effects.flatMap((effect) => effect.repeats))];
  const undoes = [...new Set(effects.flatMap((effect) => effect.undoes))];
  const redoes = [...new Set(effects.flatMap((effect) => effect.redoes))].filter(
    (id) => !isTarget(id) && !repeats.includes(id),
  );
  const keeps = (effects[0]?.keeps ?? []).filter((id) =>
    effects.every((effect) => effect.keeps.includes(id)),
  );

  const lines: [LucideIcon, Tone, string][] = targets.map((target) => {
    const words = { step: quote(stepName(target)), people: namesOf(target.participants) };
    const isKnown = target.participantPolicy !== 'recompute' && target.participants.length > 0;
    return [Undo2, 'warning', isKnown ? t('getsItBack', words) : t('reopens', words)];
  });
  for (const id of new Set(cancels.map(({ activityId }) => activityId))) {
    const people = new Set(
      cancels.flatMap((task) => (task.activityId === id ? (task.assignee ?? []) : [])),
    );
    const words = { step: stepsOf([id]), people: namesOf([...people]), count: people.size };
    lines.push([X, 'neutral', people.size > 0 ? t('cancelsFor', words) : t('cancels', words)]);
  }
  if (undoes.length > 0) lines.push([Eraser, 'warning', t('undoes', { steps: stepsOf(undoes) })]);
  if (redoes.length > 0)
    lines.push([
      RefreshCw,
      'info',
      t(willCarry ? 'mayCarry' : 'redoes', { steps: stepsOf(redoes) }),
    ]);
  if (repeats.length > 0)
    lines.push([RefreshCw, 'warning', t('repeats', { steps: stepsOf(repeats) })]);
  if (keeps.length > 0)
    lines.push([Check, 'success', t('keeps', { steps: stepsOf(keeps), count: keeps.length })]);

  return (
    <section class="reject-effect stack-tight" aria-label={t('effect')} aria-live="polite">
      <h3>{t('effect')}</h3>
      {lines.map(([Icon, tone, sentence]) => (
        <p key={sentence} class={`tone-${tone}`}>
          <Icon />
          {sentence}
        </p>
      ))}
    </section>
  );
}
