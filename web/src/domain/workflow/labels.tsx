/** Words and colours for statuses and decisions. A reject (驳回) is amber, since the request goes
 * on; a refusal (拒绝) is red, since it ends. */
import { withoutExpressions } from '../../lib/i18n/format';
import { defineLabels, defineTexts } from '../../lib/i18n/texts';
import { Badge, type Tone } from '../../ui';
import type { Instance, TaskRow } from '../../lib/api/types';

const t = defineTexts({ round: ['Round {number}', '第 {number} 轮'] });

export const STATUSES = [
  'in-review',
  'returned',
  'recalled',
  'suspended',
  'completed',
  'refused',
  'cancelled',
  'voided',
];

export const statusLabel = defineLabels({
  'in-review': ['In review', '审批中'],
  returned: ['Returned', '已驳回'],
  recalled: ['Recalled', '已撤回'],
  suspended: ['Suspended', '已挂起'],
  completed: ['Completed', '已完成'],
  refused: ['Refused', '已拒绝'],
  cancelled: ['Cancelled', '已撤销'],
  voided: ['Voided', '已作废'],
});

export const decisionLabel = defineLabels({
  open: ['Waiting', '待处理'],
  paused: ['Waits for their turn', '尚未轮到'],
  submitted: ['Submitted', '已提交'],
  approved: ['Approved', '已同意'],
  takenBack: ['Approved, then taken back', '同意后已拿回'],
  rejected: ['Rejected', '已驳回'],
  carried: ['Approval carried over', '沿用此前同意'],
  withdrawn: ['Withdrew', '已退出会签'],
  cancelled: ['Cancelled', '已取消'],
  skipped: ['Passed automatically', '自动通过'],
  refused: ['Refused for good', '已拒绝'],
});

export const endReasonLabel = defineLabels({
  reject: ['the request was rejected', '因申请被驳回'],
  move: ['an admin moved the request', '因管理员调整了流程'],
  cancel: ['the request was cancelled', '因申请被撤销'],
  refuse: ['the request was refused', '因申请被拒绝'],
  recall: ['the request was recalled', '因申请被撤回'],
  'take-back': ['an approval was taken back', '因此前的同意被拿回'],
  migrate: ['the request moved to a newer version', '因申请迁移到新版本'],
  boundary: ['an event interrupted the step', '因事件中断了该节点'],
  transaction: ['the transaction was cancelled', '因事务被取消'],
  'late-answer': ['its job answered after all', '因其作业仍然返回了结果'],
  terminate: ['the process ended', '因流程已终止'],
  error: ['an error ended the step', '因错误结束了该节点'],
  'event-sub-process': ['an event interrupted the process', '因事件中断了流程'],
  'completion-condition': ['the result was already certain', '因会签结果已确定'],
  nobody: ['no approver was found', '因未找到审批人'],
  self: ['it is their own request', '因审批人即发起人'],
  submitted: ['submitting the request did this step', '因提交申请即完成此节点'],
  repeat: ['they had just approved it', '因其刚刚已同意'],
  skipExpression: ['the process skips it in this case', '因满足跳过条件'],
  'time-limit': ['the time limit passed', '因超过处理时限'],
  'signer-removed': ['the signer was removed', '因被减签'],
});

const TONES: Record<string, Tone> = {
  'in-review': 'info',
  open: 'info',
  submitted: 'success',
  approved: 'success',
  carried: 'success',
  completed: 'success',
  returned: 'warning',
  rejected: 'warning',
  refused: 'danger',
};

export const toneOf = (word?: string | null): Tone => TONES[word ?? 'open'] ?? 'neutral';

/** To the API a recalled request is a returned one, though nobody has rejected it. */
export function StatusBadge({ status, isRecalled }: { status: string; isRecalled?: boolean }) {
  const word = isRecalled && status === 'returned' ? 'recalled' : status;
  return <Badge tone={toneOf(status)}>{statusLabel(word)}</Badge>;
}

export function DecisionBadge({ decision }: { decision?: string | null }) {
  return <Badge tone={toneOf(decision)}>{decisionLabel(decision ?? 'open')}</Badge>;
}

/** The first round needs no mention. */
export function RoundBadge({ roundNo }: { roundNo: number }) {
  return roundNo > 1 ? <Badge>{t('round', { number: roundNo })}</Badge> : null;
}

export const stepName = (step: { name?: string | null; activityId: string }) =>
  withoutExpressions(step.name ?? step.activityId);

export const requestTitle = (request: Pick<Instance, 'name' | 'processName' | 'key'>) =>
  request.name ?? request.processName ?? request.key;

export const titleOfTask = (task: TaskRow) =>
  task.instanceName ?? task.processName ?? stepName(task);
