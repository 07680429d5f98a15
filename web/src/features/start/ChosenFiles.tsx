/** Files wait in the browser until there is a request to attach them to. */
import { Paperclip, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api, path } from '../../lib/api/client';
import { ApiError } from '../../lib/api/error';
import { fingerprint } from '../../domain/forms/edits';
import { common } from '../../lib/i18n/common';
import { formatSize } from '../../lib/i18n/format';
import { AttachButton } from '../../domain/request/AttachButton';
import { t } from '../../domain/request/texts';
import { Card, IconButton, Notice, toastError } from '../../ui';
import { holdFiles, readDraft, readFiles, saveDraft } from '../../domain/session/drafts';
import { isKeyUsed } from './submitOnce';
import { t as startText } from './texts';

/** A reload loses the files themselves. Their names are kept, so that it does not go unnoticed. */
export function useChosenFiles(draft: string) {
  const [files, setFiles] = useState(() => readFiles(draft));
  const [lost, setLost] = useState(() =>
    ((readDraft(draft) as string[] | null) ?? []).filter(
      (name) => !files.some((file) => file.name === name),
    ),
  );
  function choose(chosen: File[]) {
    const names = chosen.map(({ name }) => name);
    const stillLost = lost.filter((name) => !names.includes(name));
    setFiles(chosen);
    holdFiles(draft, chosen);
    setLost(stillLost);
    saveDraft(draft, [...stillLost, ...names]);
  }
  return { files, card: <ChosenFiles value={files} lost={lost} onValue={choose} /> };
}

function ChosenFiles({
  value,
  lost,
  onValue,
}: {
  value: File[];
  lost: string[];
  onValue: (files: File[]) => void;
}) {
  const button = <AttachButton onFiles={(files) => onValue([...value, ...files])} />;
  return (
    <Card title={t('attachments')} actions={button}>
      <div class="stack-tight">
        {lost.length > 0 && (
          <Notice tone="warning">{startText('chooseAgain', { names: lost.join(', ') })}</Notice>
        )}
        {value.map((file, index) => (
          <div key={index} class="row">
            <Paperclip />
            <span class="typed">{file.name}</span>
            <small class="muted grow">{formatSize(file.size)}</small>
            <IconButton
              isSmall
              icon={X}
              label={common('removeItem', { name: file.name })}
              onClick={() => onValue(value.filter((other) => other !== file))}
            />
          </div>
        ))}
      </div>
    </Card>
  );
}

/** A file's key follows from the request's, so one that is sent again is attached once. Another
 * file of that name gets the next key. */
async function attach(requestId: string, key: string, file: File, count = 0): Promise<void> {
  const { name } = file;
  const route = path`/instances/${requestId}/attachments`;
  try {
    await api.postWithKey(`${key} ${fingerprint(name)} ${count}`, route, file, { name });
  } catch (thrown) {
    if (!isKeyUsed(thrown)) throw thrown;
    await attach(requestId, key, file, count + 1);
  }
}

/** The request stands whatever happens here, so a refusal is only told. With no answer it throws,
 * since submitting again will finish the job. */
export async function attachAll(requestId: string, key: string, files: File[]) {
  for (const file of files) {
    const { name } = file;
    await attach(requestId, key, file).catch((thrown: unknown) => {
      const { status, message } = ApiError.from(thrown);
      if (status < 400 || status >= 500 || status === 401)
        throw ApiError.of(startText('filesUnsent', { name }), startText('filesUnsentHint'));
      toastError(ApiError.of(t('notAttached', { name }), message));
    });
  }
}
