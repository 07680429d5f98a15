import { approval, say, type TemplateList } from '../template';

export const PEOPLE = say('People', '人事');
export const FINANCE = say('Finance', '财务');
export const LEGAL = say('Legal and office', '法务与行政');

export const MANAGER = approval('manager', say('Manager approves', '上级审批'), 'manager');
export const CHIEF = approval('chief', say('General manager approves', '总经理审批'), 'chief');
export const ACCOUNTS = approval('accounts', say('Accounts check', '会计审核'), 'accountant');
export const FINANCE_HEAD = approval(
  'financeHead',
  say('Head of finance approves', '财务负责人审批'),
  'financeHead',
);

export const SUPPLIERS: TemplateList = {
  id: 'suppliers',
  name: say('Suppliers', '供应商'),
  columns: [
    { id: 'name', type: 'text', name: say('Name', '名称') },
    { id: 'bank', type: 'text', name: say('Bank', '开户行') },
    { id: 'account', type: 'text', name: say('Account number', '银行账号') },
  ],
};
