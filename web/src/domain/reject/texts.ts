import { defineLabels, defineTexts } from '../../lib/i18n/texts';

export const t = defineTexts({
  reject: ['Reject', '驳回'],
  rejected: ['Rejected, and returned to {steps}', '已驳回至{steps}'],
  returnTo: ['Return to', '驳回到'],
  alsoReturnTo: ['Also reopen', '同时驳回到'],
  whoSigns: ['Who signs again', '由谁重新审批'],
  afterwards: ['When it is resubmitted', '重新提交之后'],
  replay: ['Everyone approves again', '所有人重新审批'],
  carry: ['Straight back to me', '直接回到我这里'],
  carryHint: [
    'Others are asked again only if what they approved has changed.',
    '只有其同意的内容被改动的人，才需要重新审批。',
  ],
  effect: ['What will happen', '驳回之后'],
  getsItBack: ['{step} goes back to {people}.', '{step}退回给{people}。'],
  reopens: ['{step} is opened again.', '{step}重新开始。'],
  cancels: ['{step}: the open task is cancelled.', '{step}的待办任务将被取消。'],
  cancelsFor: [
    '{step}: the {count|task|tasks} of {people} {count|is|are} cancelled.',
    '{step}：{people}的待办任务将被取消。',
  ],
  redoes: ['{steps} will be done again.', '{steps}需要重新处理。'],
  mayCarry: [
    '{steps} will be asked again only if what they approved changes.',
    '{steps}仅在其同意的内容有改动时才需重新审批。',
  ],
  repeats: ['{steps} will run again, automatically.', '自动步骤{steps}将再次执行。'],
  undoes: [
    '{steps} will run, to undo what was done outside.',
    '将执行{steps}，撤销已在外部完成的操作。',
  ],
  keeps: ['{steps} {count|stands|stand}.', '{steps}不受影响。'],
  quoted: ['“{name}”', '“{name}”'],
  vote: ['Vote no', '投反对票'],
  voteTitle: ['This step is a vote', '此节点为投票表决'],
  voteHint: [
    'Your “no” is counted, and the others go on voting. The result decides what happens to the request.',
    '您的反对票将被计入，其他人继续投票，最终由表决结果决定申请的去向。',
  ],
  voted: ['Your vote is counted', '已投反对票'],
  withdraw: ['Withdraw', '退出会签'],
  withdrawTitle: ['You leave this countersign', '您将退出本次会签'],
  withdrawHint: [
    'The request is not sent back. The other signers decide without you.',
    '申请不会被退回，将由其余会签人继续审批。',
  ],
  withdrawn: ['You have withdrawn', '已退出会签'],
  noTarget: ['This request cannot be sent back from here', '此处无法驳回'],
});

export const kindLabel = defineLabels({
  previous: ['Previous step', '上一步'],
  beforeFork: ['Before the branches', '并行分支之前'],
  predecessor: ['End of a branch', '分支的最后一步'],
  initiator: ['Initiator', '发起人'],
});
