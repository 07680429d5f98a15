import { formatList } from '../../lib/i18n/format';
import { defineTexts } from '../../lib/i18n/texts';
import { ButtonLink, Notice } from '../../ui';
import { may } from '../session/session';
import { activityName, type RequestRecord } from './load';

const t = defineTexts({
  at: ['The automatic step “{steps}” has failed', '自动节点“{steps}”执行失败'],
  inCall: ['An automatic step of a called process has failed', '子流程中的自动节点执行失败'],
  hint: ['It stays there until an admin retries or skips it.', '需要管理员重试或跳过后才能继续。'],
  open: ['See the failure', '查看失败原因'],
});

export function DeadJobNotice({ record }: { record: RequestRecord }) {
  const { deadJobsAt, rootId } = record.page;
  if (deadJobsAt.length === 0) return null;
  const steps = formatList(deadJobsAt.filter(Boolean).map((id) => activityName(record, id)));
  const link = (
    <ButtonLink to={`/admin/jobs?state=dead&instanceId=${rootId}`} isSmall>
      {t('open')}
    </ButtonLink>
  );
  return (
    <Notice
      tone="danger"
      title={steps ? t('at', { steps }) : t('inCall')}
      action={may('mendJobs') && link}
    >
      {t('hint')}
    </Notice>
  );
}
