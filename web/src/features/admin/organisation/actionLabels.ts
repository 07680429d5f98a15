/** The record of changes names each as KIND.VERB, such as "user.created". */
import { defineLabels, textIn, type Text } from '../../../lib/i18n/texts';

const KINDS: Record<string, Text> = {
  user: ['User', '用户'],
  group: ['Group', '用户组'],
  department: ['Department', '部门'],
  token: ['API token', 'API 令牌'],
  link: ['Password link', '密码链接'],
  'second-factor': ['Two-step verification', '两步验证'],
  tenant: ['Tenant', '租户'],
  provider: ['Connection', '登录与通讯录连接'],
  calendar: ['Calendar', '工作日历'],
  ledger: ['Ledger', '台账'],
  list: ['List', '列表'],
  model: ['Model', '流程模型'],
  access: ['Access to a process', '流程权限'],
  records: ['Records', '数据报表'],
  draft: ['Draft', '流程草稿'],
  replacement: ['Replacement of a Java call', 'Java 调用的替换'],
  deployment: ['Deployment', '部署'],
  instance: ['Request', '申请'],
  task: ['Task', '任务'],
  endpoint: ['Endpoint', '接口'],
  job: ['Job', '作业'],
  message: ['Message', '消息'],
  'dead-letter': ['Dead letter', '死信'],
  archive: ['Archive', '归档'],
};

export const CHANGE_KINDS = Object.keys(KINDS);

export const kindLabel = defineLabels(KINDS);

const verbLabel = defineLabels({
  changed: ['changed', '已修改'],
  created: ['added', '已添加'],
  deleted: ['deleted', '已删除'],
  discarded: ['discarded', '已丢弃'],
  erased: ['erased', '已彻底删除'],
  granted: ['added to', '已调整额度'],
  exported: ['exported', '已导出'],
  hidden: ['hidden', '已隐藏'],
  issued: ['issued', '已签发'],
  linked: ['linked', '已关联'],
  published: ['published', '已发布'],
  requested: ['asked for', '已申请'],
  restored: ['restored', '已恢复'],
  resumed: ['resumed', '已启用'],
  retried: ['retried', '已重试'],
  revoked: ['revoked', '已撤销'],
  'row-changed': ['row changed', '已修改一行'],
  'row-created': ['row added', '已添加一行'],
  'row-deleted': ['row deleted', '已删除一行'],
  saved: ['saved', '已保存'],
  sent: ['sent', '已发送'],
  signed_out: ['signed out', '已强制退出'],
  suspended: ['suspended', '已停用'],
  used: ['used', '已使用'],
  stopped: ['stopped before many leavers', '因离职人数过多而暂停同步'],
  synced: ['synced', '已同步'],
  unlinked: ['unlinked', '已解除关联'],
  withdrawn: ['withdrawn', '已下线'],
  written: ['written', '已写出'],
});

/** For the preview of an import or a sync, when nothing has been done yet. */
const PLANNED: Record<string, Text | undefined> = {
  created: ['to be added', '将新增'],
  changed: ['to be changed', '将修改'],
  deleted: ['to be deleted', '将删除'],
};

export function actionLabel(action: string, isPlanned = false): string {
  const [kind = '', verb = ''] = action.split('.');
  const planned = isPlanned && PLANNED[verb];
  return `${kindLabel(kind)} ${planned ? textIn(planned) : verbLabel(verb)}`.replace(
    /(?<=\p{sc=Han}) /u,
    '',
  );
}
