import { useState } from 'preact/hooks';
import { path } from '../api/client';
import { ApiError } from '../api/error';
import { PeoplePicker } from '../people/pickers';
import { Field, FormDialog, Notice, toast } from '../ui';
import { command } from '../workflow/command';
import { t } from './texts';
import type { User } from './UserDialog';

export function HandOverDialog({ user, onClose }: { user: User; onClose: () => void }) {
  const [people, setPeople] = useState<string[]>([]);
  async function handOver() {
    const route = path`/users/${user.id}/hand-over`;
    const { moved, failed } = await command<{ moved: number; failed: number }>(route, {
      to: people[0],
    });
    if (failed > 0)
      throw ApiError.of(t('handOverFailed', { moved, failed }), t('handOverFailedHint'));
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
    </FormDialog>
  );
}
