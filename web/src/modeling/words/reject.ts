import { choose, NOT_CHOSEN, say } from './wording';

export const REJECT_SETTINGS = {
  'bf:rejectTo': choose(['May reject to', '可以驳回到'], {
    previous: say('The previous step', '上一节点'),
    initiator: say('The initiator', '发起人'),
    predecessor: say('The last step of each branch before', '紧邻的各前置节点'),
    any: say('Any earlier step', '任意已审批节点'),
  }),
  'bf:rejectTargets': say('And to these steps', '以及指定节点'),
  'bf:rejectable': say('Later steps may reject to this one', '允许后续节点驳回到此节点'),
  'bf:participants': choose(['Who is asked again', '驳回到此节点后由谁处理'], {
    snapshot: say('The same people as before', '原处理人'),
    recompute: say('Whoever the rule finds then', '按规则重新确定'),
    choose: say('Those whom the rejecter picks', '由驳回人从原处理人中选择'),
  }),
  'bf:resume': choose(['After the request is sent again', '重新提交之后'], {
    replay: say('Everyone approves again', '所有人重新审批'),
    carry: say('Straight back to the rejecter', '直接回到驳回人', [
      'Approvals in between are carried over, unless what was approved has changed.',
      '中间节点沿用原审批结果；所审批的内容有变化时，仍需重新审批。',
    ]),
    choose: say('The rejecter decides', '由驳回人决定'),
  }),
  'bf:recheck': say('Ask this approver again when', '沿用审批时，以下情况需重新审批'),
  'bf:barrier': say('This step cannot be taken back', '此节点不可撤销', [
    'Like a payment: once it is done, nobody can reject to it or past it.',
    '例如付款：一旦完成，就不能再驳回到它或它之前的节点。',
  ]),
  'bf:onReject': choose(['When one signer rejects', '有人驳回时'], {
    '': NOT_CHOSEN,
    group: say('The whole step is sent back', '整个节点退回', [
      'The other signers’ open tasks are cancelled.',
      '其他人未处理的任务随之取消。',
    ]),
    vote: say('It counts as a vote against', '计为反对票'),
    withdraw: say('That signer leaves the step', '此人退出会签', [
      'If fewer than half would be left, the whole step is sent back.',
      '若剩余人数不足一半，则整个节点退回。',
    ]),
  }),
  'bf:passCondition': say('The vote passes when', '通过条件'),
  'bf:onFail': choose(['When the vote fails', '投票未通过时'], {
    previous: say('Back to the previous step', '退回上一节点'),
    initiator: say('Back to the initiator', '退回发起人'),
    refuse: say('The request is refused for good', '直接拒绝，申请结束'),
  }),
  'bf:rejectScope': choose(['A reject from inside', '在内部驳回时'], {
    branch: say('Stays in its branch', '只在本分支内退回', [
      'The other branches go on. The first step of a branch cannot reject.',
      '其他分支不受影响。分支的第一个节点无法驳回。',
    ]),
    whole: say('Takes all branches back', '收回所有分支', [
      'It goes to before the fork, and every branch is done again.',
      '退回到分支之前，所有分支都要重新处理。',
    ]),
    both: say('Either, by the target', '两者皆可', [
      'Back along the branch, and from its first step to before the fork.',
      '先沿本分支退回；到了分支的第一个节点，则退回到分支之前。',
    ]),
    closed: say('Stays inside', '只在内部退回', [
      'Nor can a later step reject to a step in it.',
      '后续节点也不能驳回到它的内部。',
    ]),
    open: say('May leave it', '可以退回到外部', [
      'Leaving cancels all that is open in it.',
      '退回到外部时，其中未完成的任务全部取消。',
    ]),
  }),
};
