import { Paperclip } from 'lucide-preact';
import { api, apiUrl, path } from '../api/client';
import { useAction } from '../api/hooks';
import { formatSize } from '../i18n/format';
import { useNames } from '../people/names';
import { Card, ErrorNotice, Time, toast } from '../ui';
import { AttachButton } from './AttachButton';
import type { RequestRecord } from './load';
import { t } from './texts';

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
  const route = path`/instances/${instance.id}/attachments`;

  async function send(files: File[]) {
    for (const file of files) {
      await api.post(route, file, { name: file.name });
      toast(t('attached'));
      onChange?.();
    }
  }
  const upload = useAction(send, { showsError: true });

  const mayAttach = onChange && page.actions.includes('attach');
  if (!mayAttach && attachments.length === 0) return null;
  const button = mayAttach && <AttachButton isBusy={upload.isBusy} onFiles={upload.run} />;
  return (
    <Card title={t('attachments')} actions={button}>
      <div class="stack-tight">
        <ErrorNotice error={upload.error} />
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
    </Card>
  );
}
