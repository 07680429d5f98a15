/** Pieces of a request's history that its timeline and its audit trail share. */
import { Undo2 } from 'lucide-preact';
import { variableLabel } from '../forms/Changes';
import { formatList } from '../i18n/format';
import { Person } from '../people/Person';
import { Badge } from '../ui';
import { endReasonLabel } from '../workflow/labels';
import type { Operation, Opinion } from '../workflow/types';
import { activityName, type RequestRecord } from './load';
import { t } from './texts';
import '../workflow/timeline.css';

export function Actor({ user }: { user: string | null }) {
  return user ? <Person id={user} /> : <span class="muted">{t('system')}</span>;
}

export function ReturnLine({
  record,
  operation,
}: {
  record: RequestRecord;
  operation?: Operation;
}) {
  const steps = (operation?.details?.targets ?? []).map((id) => activityName(record, id));
  if (steps.length === 0) return null;
  return (
    <small class="timeline-return">
      <Undo2 />
      {t('returnedTo', { steps: formatList(steps) })}
    </small>
  );
}

/** Why a task ended as it did. A person's own reject or refusal needs no such words. */
export function EndReason({ opinion: { decision, endReason } }: { opinion: Opinion }) {
  const isOwnAct = decision !== 'cancelled' && (endReason === 'reject' || endReason === 'refuse');
  return endReason && !isOwnAct ? <small class="muted">{endReasonLabel(endReason)}</small> : null;
}

export function ChangedSince({ record, opinion }: { record: RequestRecord; opinion: Opinion }) {
  const fields = opinion.changedSince?.map((name) => variableLabel(record.page.step.form, name));
  if (!fields?.length) return null;
  return <Badge tone="warning">{t('changedSince', { fields: formatList(fields) })}</Badge>;
}
