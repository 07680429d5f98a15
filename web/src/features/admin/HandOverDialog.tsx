import { useState } from 'preact/hooks';
import { path } from '../../lib/api/client';
import { ApiError } from '../../lib/api/error';
import { useNames } from '../../lib/api/names';
import type { Reply, User } from '../../lib/api/types';
import { PeoplePicker } from '../../domain/people/pickers';
import { Field, FormDialog, Notice, toast } from '../../ui';
import { command } from '../../domain/workflow/command';
import { SECOND_SEAT, useSecondSeat } from '../../domain/workflow/secondSeat';
import { t } from './texts';

type Outcome = Reply<'/users/{id}/hand-over', 'post'>;

export function HandOverDialog({ user, onClose }: { user: User; onClose: () => void }) {
  const [people, setPeople] = useState<string[]>([]);
  const { messageOf } = useNames();
  const secondSeat = useSecondSeat(people[0]);
  async function handOver() {
    const route = path`/users/${user.id}/hand-over`;
    const { moved, failed, failures } = await command<Outcome>(route, {
      to: people[0],
      ...secondSeat.body,
    });
    if (failed > 0) {
      const errors = failures.flatMap(({ error }) =>
        error ? secondSeat.explain(new ApiError(0, { error })) : [],
      );
      const advice = errors.map(({ code, hint }) =>
        code === SECOND_SEAT ? hint : t('handOverFailedHint'),
      );
      const hint = [...new Set([...errors.map(messageOf), ...advice])].join(' ');
      throw ApiError.of(t('handOverFailed', { moved, failed }), hint);
    }
    toast(t('handedOver', { count: moved }));
  }
  return (
    <FormDialog
      title={t('handOverTitle', { name: user.name })}
      submitLabel={t('handOver')}
      canSubmit={people.length > 0}
      onSubmit={handOver}
      onClose={onClose}
    >
      <Notice tone="neutral">{t('handOverHint')}</Notice>
      <Field label={t('to')} isGroup isRequired>
        <PeoplePicker label={t('to')} exclude={[user.id]} value={people} onValue={setPeople} />
      </Field>
      {secondSeat.question}
    </FormDialog>
  );
}
