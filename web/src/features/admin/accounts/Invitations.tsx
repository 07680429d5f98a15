/** Links for all who cannot sign in yet. */
import { Download, Send } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api, getAll } from '../../../lib/api/client';
import type { AccountState, Reply } from '../../../lib/api/types';
import { download } from '../../../lib/download';
import { Button, Checkbox, FormDialog, Notice } from '../../../ui';
import { t } from './texts';

export type AccountCount = Reply<'/accounts/count'>;
export type Sending = Reply<'/password-links/send', 'post'>;

const USERS_AT_ONCE = 500;

async function askInBatches<Answer>(route: string, replaces: boolean): Promise<Answer[]> {
  const query = { canSignIn: false, hasLink: replaces ? undefined : false };
  const ids = (await getAll<AccountState>('/accounts', query)).map(({ id }) => id);
  const answers: Answer[] = [];
  while (ids.length > 0)
    answers.push(await api.ask<Answer>(route, { users: ids.splice(0, USERS_AT_ONCE) }));
  return answers;
}

async function exportLinks(replaces: boolean) {
  const sheets = await askInBatches<string>('/password-links/export', replaces);
  const parts = sheets.map((sheet, index) =>
    index ? sheet.slice(sheet.indexOf('\n') + 1) : sheet,
  );
  download(`${t('fileName')}.csv`, 'text/csv', `\uFEFF${parts.join('')}`);
}

export function Invitations({ count, onChange }: { count: AccountCount; onChange: () => void }) {
  const [way, setWay] = useState<'send' | 'export'>();
  const [replaces, setReplaces] = useState(false);
  const [outcome, setOutcome] = useState<{ sent: number; unreachable: number }>();
  if (count.waiting === 0) return <p>{t('nobodyWaits')}</p>;

  async function sendLinks() {
    const answers = await askInBatches<Sending>('/password-links/send', replaces);
    setOutcome({
      sent: answers.flatMap(({ sent }) => sent).length,
      unreachable: answers.flatMap(({ unreachable }) => unreachable).length,
    });
  }
  const begin = (chosen: typeof way) => {
    setWay(chosen);
    setReplaces(false);
    setOutcome(undefined);
  };
  return (
    <div class="stack">
      <p>
        {t('waitingCount', count)} {count.invited > 0 && t('invitedCount', count)}
      </p>
      {outcome && (
        <Notice
          tone={outcome.unreachable > 0 ? 'warning' : 'success'}
          title={t('sent', { count: outcome.sent })}
        >
          {outcome.unreachable > 0 && t('unreachable', { count: outcome.unreachable })}
        </Notice>
      )}
      <div class="row">
        <Button kind="primary" icon={Send} onClick={() => begin('send')}>
          {t('sendLinks')}
        </Button>
        <Button icon={Download} onClick={() => begin('export')}>
          {t('exportLinks')}
        </Button>
      </div>
      {way && (
        <FormDialog
          title={t(`${way}Links`)}
          submitLabel={t(`${way}Links`)}
          canSubmit={replaces || count.invited < count.waiting}
          onSubmit={() => (way === 'send' ? sendLinks() : exportLinks(replaces)).finally(onChange)}
          onClose={() => setWay(undefined)}
        >
          <p>{t(`${way}Hint`)}</p>
          {count.invited > 0 && (
            <Checkbox value={replaces} onValue={setReplaces}>
              {t('replace')}
            </Checkbox>
          )}
        </FormDialog>
      )}
    </div>
  );
}
