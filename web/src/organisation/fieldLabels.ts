import { defineLabels } from '../i18n/texts';

/** What people call the API's fields of users, departments, tokens and the like. */
export const fieldLabel = defineLabels({
  awayFrom: ['Away from', '外出开始'],
  awayUntil: ['Away until', '外出结束'],
  createdAt: ['Created', '创建时间'],
  department: ['Department', '部门'],
  disabled: ['Disabled', '已停用'],
  email: ['E-mail', '邮箱'],
  expiresAt: ['Expires', '到期时间'],
  groups: ['Groups', '用户组'],
  hasLeft: ['Has left', '已离职'],
  hasPassword: ['Has a password', '已设密码'],
  head: ['Head', '负责人'],
  id: ['Id', '编号'],
  language: ['Language of mail', '邮件语言'],
  manager: ['Manager', '直属上级'],
  members: ['Members', '成员'],
  name: ['Name', '名称'],
  parent: ['Part of', '上级部门'],
  passwordChanged: ['New password', '已修改密码'],
  roles: ['Roles', '角色'],
  serviceAccount: ['Service account', '服务账号'],
  substitute: ['Substitute', '代理人'],
  user: ['User name', '用户名'],
  version: ['Version', '版本'],
});
