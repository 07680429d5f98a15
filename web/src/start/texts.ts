import { defineTexts } from '../i18n/texts';

export const t = defineTexts({
  catalogue: ['New request', '发起申请'],
  search: ['Search processes', '搜索流程'],
  empty: ['There is nothing to request yet', '暂无可发起的流程'],
  emptyHint: [
    'Processes appear here once a designer has published them.',
    '流程设计者发布流程后，就会显示在这里。',
  ],
  other: ['Other', '其他'],
  details: ['Details', '申请内容'],
  title: ['Title in lists', '申请标题'],
  businessKey: ['Reference number', '业务单号'],
  optional: ['Optional', '选填'],
  route: ['Expected route', '预计审批流程'],
  routeHint: ['It follows what you fill in.', '随填写内容自动更新。'],
  routeOpen: [
    'The rest depends on details or decisions that are not known yet.',
    '后续节点取决于尚未填写的内容或后续的审批结果。',
  ],
  routeEmpty: ['Nobody needs to approve this.', '无需任何人审批。'],
  submit: ['Submit', '提交'],
  submitted: ['Your request has been submitted', '申请已提交'],
});
