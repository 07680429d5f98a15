import { api, path } from '../../lib/api/client';
import { useAction } from '../../ui/hooks';
import { formatSize } from '../../lib/i18n/format';
import { useNames } from '../../lib/api/names';
import { Badge, Card, ErrorNotice, Time, toast } from '../../ui';
import { FileLink } from '../files/FileList';
import { AttachButton } from './AttachButton';
import { latestFiles } from './files';
import { isSubmitStep, type RequestRecord } from './load';
import { t } from './texts';

function filesAfterAnApproval(record: RequestRecord) {
  const count = record.rounds
    .filter((round) => !isSubmitStep(record, round.activityId))
    .flatMap(({ opinions }) => opinions)
    .reduce((most, { attachedSince }) => Math.max(most, attachedSince ?? 0), 0);
  return new Set(latestFiles(record, count).map(({ id }) => id));
}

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
  const late = filesAfterAnApproval(record);
  const counts = new Map<string, number>();
  const rows = attachments.map((file) => {
    const number = (counts.get(file.name) ?? 0) + 1;
    counts.set(file.name, number);
    return { ...file, number };
  });
  return (
    <Card title={t('attachments')} actions={button}>
      <div class="stack-tight">
        <ErrorNotice error={upload.error} />
        {rows.map(({ id, name, size, by, at, number }) => (
          <div key={id}>
            <div class="row">
              <FileLink file={{ id, name }} />
              {late.has(id) && <Badge tone="warning">{t('attachedLate')}</Badge>}
            </div>
            <small class="muted">
              {formatSize(size)} · {by && `${nameOf(by)} · `}
              <Time at={at} />
              {counts.get(name) !== 1 && ` · ${t('sameName', { number })}`}
            </small>
          </div>
        ))}
      </div>
    </Card>
  );
}
