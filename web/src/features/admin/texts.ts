import { defineTexts } from '../../lib/i18n/texts';

export const t = defineTexts({
  stuck: ['Stuck tasks', '无人处理的任务'],
  stuckHint: [
    'Tasks that are in nobody’s list, or wait for somebody who has left.',
    '不在任何人待办中的任务，以及处理人已离职的任务。',
  ],
  stuckEmpty: ['No task is stuck', '没有无人处理的任务'],
  request: ['Request', '申请'],

  users: ['Users', '用户'],
  addUser: ['Add a user', '添加用户'],
  editUser: ['Edit {name}', '编辑{name}'],
  usersEmpty: ['There are no users', '暂无用户'],
  userId: ['User name', '用户名'],
  userIdHint: ['For signing in. It cannot be changed later.', '用于登录，之后无法修改。'],
  idTaken: ['“{id}” exists already.', '“{id}”已存在。'],
  idTakenHint: ['Choose another, or edit the one that exists.', '请换一个，或直接编辑已有的记录。'],
  fullName: ['Name', '姓名'],
  email: ['E-mail', '邮箱'],
  password: ['Password', '密码'],
  passwordHint: ['Leave it empty to keep the present one.', '留空则不修改。'],
  manager: ['Manager', '直属上级'],
  department: ['Department', '部门'],
  roles: ['Roles', '角色'],
  rolesHint: [
    'Everyone may start requests and act on their own tasks.',
    '所有人都可以发起申请、处理自己的任务。',
  ],
  hasLeft: ['Has left', '已离职'],
  hasLeftChoice: [
    'Has left: cannot sign in, and gets no new tasks',
    '已离职：无法登录，也不再收到新任务',
  ],
  handOver: ['Hand over', '工作交接'],

  groups: ['Groups', '用户组'],
  addGroup: ['Add a group', '添加用户组'],
  groupsEmpty: ['There are no groups yet', '暂无用户组'],
  groupsEmptyHint: [
    'A step can ask a group instead of one person.',
    '节点可以交给一个用户组，而不是某个人。',
  ],
  groupId: ['Id', '编号'],
  groupIdHint: [
    'Models name the group by it. It cannot be changed later.',
    '流程模型通过编号引用用户组，之后无法修改。',
  ],
  members: ['Members', '成员'],
  deleteGroup: ['Delete {name}?', '删除{name}？'],
  deleteGroupHint: [
    'Steps that ask this group will find nobody.',
    '交给该用户组的节点将找不到审批人。',
  ],
});
