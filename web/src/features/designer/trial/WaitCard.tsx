import { FastForward, Plus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { useAction } from '../../../ui/hooks';
import { parseJson, type JsonValue } from '../../../lib/api/json';
import { formatTime } from '../../../lib/i18n/format';
import { Button, ErrorNotice, TextInput } from '../../../ui';
import { t } from './texts';
import type { Play, Wait } from './trial';

type Row = readonly [name: string, text: string];

/** 12 is a number and true is a yes. What is not JSON is text. */
function valueOf(text: string): JsonValue {
  try {
    return parseJson(text) as JsonValue;
  } catch {
    return text;
  }
}

function DataRows({ rows, onRows }: { rows: Row[]; onRows: (rows: Row[]) => void }) {
  const replace = (index: number, row: Row) =>
    onRows(rows.map((each, at) => (at === index ? row : each)));
  return rows.map(([name, text], index) => (
    <div key={index} class="input-row">
      <TextInput
        aria-label={t('variable')}
        placeholder={t('variable')}
        value={name}
        onValue={(next) => replace(index, [next, text])}
      />
      <TextInput
        aria-label={t('value')}
        placeholder={t('value')}
        value={text}
        onValue={(next) => replace(index, [name, next])}
      />
    </div>
  ));
}

interface Props {
  wait: Wait;
  name: string;
  /** Time cannot pass one timer by to reach another. */
  isBehindAnother: boolean;
  play: Play;
}

export function WaitCard({
  wait: { number, kind, name: subject, dueAt },
  name,
  isBehindAnother,
  play,
}: Props) {
  const [rows, setRows] = useState<Row[]>([]);
  const [errorCode, setErrorCode] = useState('');
  const action = useAction(play, { showsError: true });
  const isJob = kind === 'worker' || kind === 'endpoint';
  const named = rows.filter(([variable]) => variable.trim());
  const variables = Object.fromEntries(
    named.map(([variable, text]) => [variable.trim(), valueOf(text)]),
  );
  const fire = () => action.run({ action: 'fire', wait: number, variables });
  return (
    <section class="trial-card trial-wait stack-tight" aria-label={name}>
      <strong>{name}</strong>
      <small class="muted">
        {t(kind, { detail: dueAt ? formatTime(dueAt) : (subject ?? '') })}
      </small>
      <DataRows rows={rows} onRows={setRows} />
      <ErrorNotice error={action.error} />
      {kind === 'timer' ? (
        <div class="row">
          <Button isSmall icon={FastForward} disabled={isBehindAnother} onClick={fire}>
            {t('fireTimer')}
          </Button>
          {isBehindAnother && <small class="muted">{t('earlierTimer')}</small>}
        </div>
      ) : (
        <div class="row">
          <Button isSmall kind="primary" onClick={fire}>
            {t(isJob ? 'succeed' : kind === 'condition' ? 'comeTrue' : 'send')}
          </Button>
          <Button isSmall kind="quiet" icon={Plus} onClick={() => setRows([...rows, ['', '']])}>
            {t('addData')}
          </Button>
        </div>
      )}
      {isJob && (
        <div class="input-row">
          <TextInput
            aria-label={t('errorCode')}
            placeholder={t('errorCode')}
            value={errorCode}
            onValue={setErrorCode}
          />
          <Button
            onClick={() =>
              action.run({
                action: 'throw-error',
                wait: number,
                errorCode: errorCode.trim() || undefined,
                variables,
              })
            }
          >
            {t('fail')}
          </Button>
        </div>
      )}
    </section>
  );
}
