import { Paperclip, Upload } from 'lucide-preact';
import { useRef } from 'preact/hooks';
import { api, apiUrl, path } from '../api/client';
import { ApiError } from '../api/error';
import { useAction } from '../api/hooks';
import { formatSize } from '../i18n/format';
import { useNames } from '../people/names';
import { Button, Card, ErrorNotice, Time, toast } from '../ui';
import type { RequestRecord } from './load';
import { t } from './texts';

/** The server has the same limit, but a browser that is still sending may not hear its refusal. */
const ATTACHMENT_BYTES_MAX = 20 * 1024 * 1024;

/** Without `onChange`, nothing can be added. */
export function Attachments({
  record,
  onChange,
}: {
  record: RequestRecord;
  onChange?: () => void;
}) {
  const { instance, page, attachments } = record;
  const { nameOf } = useNames();
  const chooser = useRef<HTMLInputElement>(null);
  const route = path`/instances/${instance.id}/attachments`;

  async function send(files: File[]) {
    for (const file of files) {
      if (file.size > ATTACHMENT_BYTES_MAX) throw ApiError.of(t('tooLarge', { name: file.name }));
      await api.post(route, file, { name: file.name });
      toast(t('attached'));
      onChange?.();
    }
  }
  const upload = useAction(send, { showsError: true });

  const mayAttach = onChange && page.actions.includes('attach');
  if (!mayAttach && attachments.length === 0) return null;
  const button = mayAttach && (
    <Button isSmall icon={Upload} isBusy={upload.isBusy} onClick={() => chooser.current?.click()}>
      {t('attach')}
    </Button>
  );
  return (
    <Card title={t('attachments')} actions={button}>
      <div class="stack-tight">
        <ErrorNotice error={upload.error} />
        {attachments.length === 0 && <p class="muted">{t('noAttachments')}</p>}
        {attachments.map(({ id, name, size, by, at }) => (
          <div key={id} class="row">
            <Paperclip />
            <a class="typed" href={apiUrl(route + path`/${id}`)} download>
              {name}
            </a>
            <small class="muted">
              {formatSize(size)} · {by && `${nameOf(by)} · `}
              <Time at={at} isRelative />
            </small>
          </div>
        ))}
      </div>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          upload.run([...(currentTarget.files ?? [])]);
          currentTarget.value = '';
        }}
      />
    </Card>
  );
}
