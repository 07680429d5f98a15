import { defineTexts } from '../lib/i18n/texts';

export const t = defineTexts({
  approvals: ['Approvals', '审批'],
  design: ['Design', '流程设计'],
  audit: ['Audit', '审计'],
  admin: ['Administration', '系统管理'],
  integration: ['Integration', '系统集成'],
  menu: ['Menu', '菜单'],
  skip: ['Skip to the content', '跳到正文'],
  licences: ['Third-party licences', '第三方许可证'],
  signOut: ['Sign out or switch user', '退出或切换用户'],
  notFound: ['There is no such page', '页面不存在'],
  notAllowed: ['This page needs a role that you do not have', '您没有访问此页面的权限'],
  askAdmin: ['An admin can give it to you.', '如有需要，请联系管理员开通。'],
  home: ['Go to my tasks', '返回我的待办'],
  loadFailed: ['This page could not be loaded.', '页面加载失败。'],
  reload: ['Reload', '刷新页面'],
});
