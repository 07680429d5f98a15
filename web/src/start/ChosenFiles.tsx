/** Files wait in the browser until there is a request to attach them to. */
import { Paperclip, X } from 'lucide-preact';
import { api, path } from '../api/client';
import { ApiError } from '../api/error';
import { common } from '../i18n/common';
import { formatSize } from '../i18n/format';
import { AttachButton } from '../request/AttachButton';
import { t } from '../request/texts';
import { Card, IconButton, toastError } from '../ui';

export function ChosenFiles({
  value,
  onValue,
}: {
  value: File[];
  onValue: (files: File[]) => void;
}) {
  const button = <AttachButton onFiles={(files) => onValue([...value, ...files])} />;
  return (
    <Card title={t('attachments')} actions={button}>
      <div class="stack-tight">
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

/** The request stands whatever happens here, so a failure is only told. */
export async function attachAll(requestId: string, files: File[]) {
  for (const file of files) {
    const { name } = file;
    await api
      .post(path`/instances/${requestId}/attachments`, file, { name })
      .catch((thrown: unknown) => {
        toastError(ApiError.of(t('notAttached', { name }), ApiError.from(thrown).message));
      });
  }
}
