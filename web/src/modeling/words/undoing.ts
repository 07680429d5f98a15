import { say } from './wording';

export const UNDO_SETTINGS = {
  activityRef: say('Step to undo', '要撤销的节点', [
    'Each step says under “To undo this step” how. The request goes on once that is done.',
    '按各节点“撤销此节点的方式”执行，全部完成后申请才继续。',
  ]),
  isForCompensation: say('It only undoes another step', '仅用于撤销其他节点'),
  compensateEventDefinition: say('It undoes steps', '撤销节点'),
  cancelEventDefinition: say('It is a cancel event', '取消事件'),
};
