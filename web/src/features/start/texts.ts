import { defineTexts } from '../../lib/i18n/texts';

export const t = defineTexts({
  catalogue: ['New request', '发起申请'],
  search: ['Search processes', '搜索流程'],
  empty: ['There is nothing to request yet', '暂无可发起的流程'],
  emptyHint: [
    'Processes appear here once a designer has published them.',
    '流程设计者发布流程后，就会显示在这里。',
  ],
  templates: ['Begin with a template', '从模板开始'],
  details: ['Details', '申请内容'],
  title: ['Title in lists', '申请标题'],
  applicant: ['On behalf of', '申请人'],
  myself: ['Myself', '本人'],
  forOtherHint: [
    'Both names go on record, and neither of you approves it.',
    '申请人和代填人都会记录在案，且都不参与审批。',
  ],
  department: ['For the department', '申请部门'],
  businessKey: ['Reference number', '业务单号'],
  optional: ['Optional', '选填'],
  route: ['Expected route', '预计审批流程'],
  routeHint: ['It follows what you fill in.', '随填写内容自动更新。'],
  routeOpen: [
    'The rest depends on details or decisions that are not known yet.',
    '后续节点取决于尚未填写的内容或后续的审批结果。',
  ],
  routeEmpty: ['Nobody needs to approve this.', '无需任何人审批。'],
  chooseAgain: [
    'Files are not kept when you leave or reload this page. Choose these again: {names}',
    '离开或刷新页面后，文件不会保留。请重新选择：{names}',
  ],
  filesUnsent: [
    'Your request has been submitted, but “{name}” may not be attached yet.',
    '申请已提交，但“{name}”可能尚未上传。',
  ],
  filesUnsentHint: [
    'Submit again to finish. That makes no second request.',
    '请再次提交以完成上传，不会产生重复的申请。',
  ],
  sentEarlier: ['This request had already been submitted', '此申请此前已提交成功'],
  sentEarlierHint: [
    'Your earlier try went through, although its answer was lost. What you have changed since is not in it. To change it, open it and recall it.',
    '您上一次的提交已经成功，只是没有收到回复。此后的修改不在该申请中。如需修改，请打开申请并撤回。',
  ],
  openEarlier: ['Open the request', '打开申请'],
  submitAnother: ['Submit as a second request', '另行提交一份申请'],
  putAside: ['Save for later', '暂存'],
  draftSaved: ['Saved for later', '已自动暂存'],
  draftUnsaved: ['So far this is kept only in this tab', '填写的内容目前只保存在此标签页中'],
  submit: ['Submit', '提交'],
  submitted: ['Your request has been submitted', '申请已提交'],
});
