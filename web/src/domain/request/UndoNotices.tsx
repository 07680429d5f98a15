/** What is being undone outside, and what would be. */
import { Eraser } from 'lucide-preact';
import { api, path } from '../../lib/api/client';
import type { InstancePage } from '../../lib/api/types';
import { formatList } from '../../lib/i18n/format';
import { defineTexts } from '../../lib/i18n/texts';
import { Notice } from '../../ui';
import { useLoad } from '../../ui/hooks';
import { stepName } from '../workflow/labels';
import type { RequestRecord } from './load';

const t = defineTexts({
  title: ['What was done earlier is being undone', '正在撤销此前的操作'],
  running: ['Now: {steps}.', '当前：{steps}。'],
  queued: ['Next: {steps}.', '随后：{steps}。'],
  unanswered: ['Waiting to hear what came of {steps}.', '正在等待{steps}的结果。'],
  holds: [
    'The request waits at {steps} until that is over.',
    '撤销完成之前，申请不会再次执行{steps}。',
  ],
  would: [
    '{steps} will then run, to undo what was done outside.',
    '随后将执行{steps}，撤销已在外部完成的操作。',
  ],
  ifApproved: [
    'If this is approved, {steps} will run, to undo what the original request did outside.',
    '本申请通过后，将执行{steps}，撤销原申请已在外部完成的操作。',
  ],
  quoted: ['“{name}”', '“{name}”'],
});

const quoted = (names: string[]) =>
  formatList([...new Set(names)].map((name) => t('quoted', { name })));

export function UndoingNotice({ record }: { record: RequestRecord }) {
  const { undoing = [], executions } = record.instance;
  if (!undoing?.length) return null;
  const lines = (['unanswered', 'running', 'queued'] as const).flatMap((state) => {
    const names = undoing
      .filter((each) => each.state === state)
      .map((each) =>
        stepName(
          state === 'unanswered' ? each : { name: each.handlerName, activityId: each.handlerId },
        ),
      );
    return names.length > 0 ? [t(state, { steps: quoted(names) })] : [];
  });
  const held = undoing.filter((each) => executions.some((at) => at.activityId === each.activityId));
  if (held.length > 0) lines.push(t('holds', { steps: quoted(held.map(stepName)) }));
  return (
    <Notice tone="warning" icon={Eraser} title={t('title')}>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </Notice>
  );
}

/** For a dialog whose action would run the handlers of these names. */
export function WouldUndoNotice({ handlers }: { handlers?: string[] | null }) {
  if (!handlers?.length) return null;
  return (
    <Notice tone="warning" icon={Eraser}>
      {t('would', { steps: quoted(handlers) })}
    </Notice>
  );
}

/** For a request that would void or replace that one. It tells only those who may read that. */
export function OriginalUndoNotice({ id }: { id: string }) {
  const { data } = useLoad(() => api.get<InstancePage>(path`/instances/${id}/page`), [id]);
  if (!data?.undoes.length) return null;
  return (
    <Notice tone="warning" icon={Eraser}>
      {t('ifApproved', { steps: quoted(data.undoes) })}
    </Notice>
  );
}
