import { choose, say } from './wording';

export const LEDGER_SETTINGS = {
  'bf:draw': say('Balances and budgets', '额度扣减', [
    'The amount is reserved on submitting, spent on approval, and given back otherwise.',
    '提交时占用额度，通过后扣减，未通过则退回。',
  ]),
  'bf:afterApproval': choose(['After approval', '通过之后'], {
    void: say('It may be voided, if its approvers agree', '允许申请作废（由原审批人审批）'),
    change: say(
      'It may be changed, by running the process again',
      '允许申请变更（重新走一遍流程）',
    ),
  }),
};
