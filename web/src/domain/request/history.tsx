/** Pieces of a request's history that its timeline and its audit trail share. */
import { Undo2 } from 'lucide-preact';
import { variableLabel } from '../forms/Changes';
import { bindingOf, boundComponents } from '../forms/schema';
import { useWords } from '../forms/useWords';
import { formatList } from '../../lib/i18n/format';
import { Person } from '../people/Person';
import { Link } from '../../lib/router/router';
import { DecisionBadge, endReasonLabel } from '../workflow/labels';
import type { Operation, Opinion } from '../../lib/api/types';
import { latestFiles } from './files';
import { activityName, type RequestRecord } from './load';
import { t } from './texts';
import '../workflow/timeline.css';
import './changed-since.css';

export function Actor({ user }: { user?: string | null }) {
  return user ? <Person id={user} /> : <span class="muted">{t('system')}</span>;
}

export function ReturnLine({
  record,
  operation,
}: {
  record: RequestRecord;
  operation?: Operation;
}) {
  const steps = (operation?.details.targets ?? []).map((id) => activityName(record, id));
  const words = [
    operation?.details.failedVote && t('voteFailed'),
    steps.length > 0 && t('returnedTo', { steps: formatList(steps) }),
  ].filter(Boolean);
  if (words.length === 0) return null;
  return (
    <small class="timeline-return">
      <Undo2 />
      {words.join(' · ')}
    </small>
  );
}

const isTakenBack = ({ operations }: RequestRecord, { taskId }: Opinion) =>
  operations.some((each) => each.action === 'take-back' && each.taskId === taskId);

export function OpinionBadge(props: {
  record: RequestRecord;
  opinion: Opinion;
  isSubmit?: boolean;
}) {
  const { record, opinion, isSubmit } = props;
  if (isTakenBack(record, opinion)) return <DecisionBadge decision="takenBack" />;
  const { decision } = opinion;
  return <DecisionBadge decision={isSubmit && decision === 'approved' ? 'submitted' : decision} />;
}

/** Why a task ended as it did. A person's own reject or refusal needs no such words. */
export function EndReason({ opinion: { decision, endReason } }: { opinion: Opinion }) {
  const isOwnAct = decision !== 'cancelled' && (endReason === 'reject' || endReason === 'refuse');
  return endReason && !isOwnAct ? <small class="muted">{endReasonLabel(endReason)}</small> : null;
}

/** The values that an approval was given for, where the request now has others. */
export function ChangedSince({ record, opinion }: { record: RequestRecord; opinion: Opinion }) {
  const { form } = record.page.step;
  const worded = useWords();
  const fields = (opinion.changedSince ?? []).map((name) => variableLabel(form, name));
  const files = latestFiles(record, opinion.attachedSince ?? 0).map(({ name }) => name);
  if (fields.length + files.length === 0) return null;
  const components = boundComponents(form);
  return (
    <div class="changed-since tone-warning typed">
      {fields.length > 0 && <strong>{t('changedSince', { fields: formatList(fields) })}</strong>}
      {Object.entries(opinion.approvedValues ?? {}).map(([name, value]) => {
        const component = components.find((each) => bindingOf(each) === name);
        const words = { field: variableLabel(form, name), value: worded(value, component) };
        return <span key={name}>{t('approvedAs', words)}</span>;
      })}
      {files.length > 0 && (
        <strong>{t('attachedSince', { files: formatList(files), count: files.length })}</strong>
      )}
      <Link class="no-print" to={`/tasks/${opinion.taskId}`}>
        {t('seeAsItWas')}
      </Link>
    </div>
  );
}
