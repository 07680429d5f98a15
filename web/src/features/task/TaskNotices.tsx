import { PencilLine } from 'lucide-preact';
import { Changes } from '../../domain/forms/Changes';
import { useNames } from '../../lib/api/names';
import { withoutExpressions } from '../../lib/i18n/format';
import { filesInOrder } from '../../domain/request/files';
import { isSubmitStep, type RequestRecord } from '../../domain/request/load';
import { me } from '../../domain/session/session';
import { Button, ButtonLink, Notice, Time } from '../../ui';
import { readTextDraft } from '../../domain/session/drafts';
import { decisionLabel, endReasonLabel } from '../../domain/workflow/labels';
import type { TaskDetail } from '../../lib/api/types';
import { COMMENT_KINDS, commentDraft } from './context';
import { DataNews, type News } from './DataNews';
import { t } from './texts';

function RequestLink({ task }: { task: TaskDetail }) {
  return (
    <ButtonLink to={`/requests/${task.instanceId}`} isSmall>
      {t('openRequest')}
    </ButtonLink>
  );
}

function ClosedNotice({ task, record }: { task: TaskDetail; record: RequestRecord }) {
  const { nameOf } = useNames();
  const { closedBy, endedAt, endReason } = task;
  const isCancelled = task.decision === 'cancelled';
  const isSubmission = task.decision === 'approved' && isSubmitStep(record, task.activityId);
  const decision =
    isCancelled && endReason
      ? endReasonLabel(endReason)
      : decisionLabel(isSubmission ? 'submitted' : (task.decision ?? ''));
  const unsent = COMMENT_KINDS.map((kind) => readTextDraft(commentDraft(task, kind)))
    .filter(Boolean)
    .join('\n');
  let title = t('closed', { decision });
  if (closedBy === me().id) title = t('closedByMe', { decision });
  else if (closedBy) title = t('closedBy', { name: nameOf(closedBy), decision });
  return (
    <Notice tone="neutral" title={title} action={<RequestLink task={task} />}>
      <div class="stack-tight">
        {endedAt && <Time at={endedAt} />}
        {unsent && (
          <p class="typed">
            {t('unsent')} {unsent}
          </p>
        )}
      </div>
    </Notice>
  );
}

interface TaskNoticesProps {
  task: TaskDetail;
  record: RequestRecord;
  news: News;
  onClaim: () => void;
}

export function TaskNotices({ task, record, news, onClaim }: TaskNoticesProps) {
  const { nameOf } = useNames();
  const { actions, changes, owner } = task;
  if (task.decision) {
    const files = filesInOrder(record).slice(task.attachmentCount);
    return (
      <>
        <ClosedNotice task={task} record={record} />
        <DataNews task={task} record={record} news={{ changes: task.laterChanges ?? [], files }} />
      </>
    );
  }
  const isWaitingForOthers = !actions.includes('approve') && !actions.includes('resolve');
  if (isWaitingForOthers && record.instance.status !== 'suspended')
    return <Notice tone="neutral" title={t('notMine')} action={<RequestLink task={task} />} />;

  const claim = (
    <Button isSmall onClick={onClaim}>
      {t('claim')}
    </Button>
  );
  return (
    <>
      {task.step.description && (
        <Notice title={t('guidance')}>
          <p class="typed">{withoutExpressions(task.step.description)}</p>
        </Notice>
      )}
      <DataNews task={task} record={record} news={news} />
      {actions.includes('claim') && (
        <Notice title={t('unclaimed')} action={claim}>
          {t('unclaimedHint')}
        </Notice>
      )}
      {actions.includes('resolve') && owner && (
        <Notice title={t('delegated', { name: nameOf(owner) })} />
      )}
      {changes.length > 0 && (
        <Notice icon={PencilLine} title={t('changes')}>
          <Changes changes={changes} form={task.step.form ?? record.page.step.form} />
        </Notice>
      )}
    </>
  );
}
