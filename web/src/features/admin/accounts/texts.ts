import { defineTexts } from '../../../lib/i18n/texts';

export const t = defineTexts({
  title: ['Accounts', '账号激活'],
  hint: [
    'People choose their own password through a link that works once.',
    '员工通过一次性链接自行设置密码。',
  ],
  everybody: ['Everybody', '全部'],
  waiting: ['Cannot sign in yet', '尚不能登录'],
  nobodyWaits: ['Everybody can sign in.', '所有人都可以登录。'],
  waitingCount: [
    '{waiting} {waiting|person|people} cannot sign in yet.',
    '{waiting} 人尚不能登录。',
  ],
  invitedCount: [
    '{invited} of them {invited|has|have} a valid link.',
    '其中 {invited} 人已有有效链接。',
  ],
  invite: ['Invite them', '去邀请'],
  person: ['Name', '姓名'],
  state: ['State', '状态'],
  active: ['Can sign in', '可以登录'],
  linkUntil: ['Link valid until {time}', '链接有效期至 {time}'],
  sendLinks: ['Send links', '发送链接'],
  sendHint: [
    'Each person who cannot sign in yet gets a link by mail or chat.',
    '通过邮件或聊天消息，给每位尚不能登录的人发送链接。',
  ],
  exportLinks: ['Export links', '导出链接'],
  exportHint: [
    'A spreadsheet with a link for each person who cannot sign in yet. Whoever has a link can take that account, so give each only to its person.',
    '导出一份表格，每位尚不能登录的人各有一条链接。持有链接即可使用该账号，请只交给本人。',
  ],
  replace: [
    'Also those who have a valid link, which then ends',
    '包括已有有效链接的人（原链接将失效）',
  ],
  fileName: ['Activation links', '激活链接'],
  sent: ['Links sent: {count}.', '已发送 {count} 条链接。'],
  unreachable: [
    '{count} {count|person|people} cannot be reached by mail or chat. Export their links.',
    '{count} 人无法通过邮件或聊天消息联系，请导出链接。',
  ],
  sendOne: ['Send a link', '发送链接'],
  sentOne: ['The link is on its way to {name}', '已向{name}发送链接'],
  unreachableOne: [
    '{name} cannot be reached by mail or chat. Choose “Show a link”.',
    '无法通过邮件或聊天消息联系{name}，请使用“生成链接”。',
  ],
  showOne: ['Show a link', '生成链接'],
  linkFor: ['Link for {name}', '{name}的链接'],
  linkWarning: [
    'It works once, until {time}. Give it only to this person.',
    '链接只能使用一次，有效期至 {time}。请只交给本人。',
  ],
  moreFor: ['More for {name}', '{name}的更多操作'],

  twoStep: ['Two-step verification', '两步验证'],
  twoStepHint: [
    'After your password, you also type a code from an authenticator app on your phone.',
    '登录时除密码外，还需输入手机验证器应用中的验证码。',
  ],
  on: ['On', '已开启'],
  off: ['Off', '未开启'],
  turnOn: ['Turn on', '开启'],
  turnOff: ['Turn off', '关闭两步验证'],
  setUpAgain: [
    'Admins need it here, so you will be asked to set it up again.',
    '管理员必须开启两步验证，关闭后需要重新设置。',
  ],
  remove: ['Remove two-step verification', '解除两步验证'],
  removeHint: [
    '{name} is signed out, and can then sign in with the password alone. Make sure who is asking.',
    '{name}将被退出登录，之后仅凭密码即可登录。请先核实对方身份。',
  ],
  require: ['Require two-step verification of admins', '要求管理员开启两步验证'],
  requireHint: [
    'An admin who has none must set it up at once, and that includes you. Programs then need a service account.',
    '尚未开启的管理员（包括您本人）须立即设置。程序须改用服务账号。',
  ],

  start: ['Get started', '快速开始'],
  startHint: ['Four steps to your company’s first request.', '只需四步，即可发起第一个申请。'],
  tutorial: ['Tutorial', '入门教程'],
  done: ['Done', '已完成'],
  zoneStep: ['1. Time zone', '1. 时区'],
  zoneHint: [
    'Due dates, working hours and reference numbers follow it.',
    '期限、工作时间和单号都按此时区计算。',
  ],
  zone: ['Time zone', '时区'],
  addHolidays: ['Add the holidays', '设置节假日'],
  peopleStep: ['2. People', '2. 人员'],
  peopleHint: [
    'One spreadsheet brings in people, their managers and their departments.',
    '用一份表格即可导入人员、直属上级和部门。',
  ],
  peopleCount: ['There are {people} people.', '现有 {people} 人。'],
  importPeople: ['Import a spreadsheet', '导入表格'],
  accountsStep: ['3. Accounts', '3. 账号'],
  processStep: ['4. A first process', '4. 第一个流程'],
  processHint: [
    'Take a template, such as leave or expenses, and publish it.',
    '选择请假、报销等模板，发布后即可使用。',
  ],
  chooseTemplate: ['Choose a template', '选择模板'],
  newRequest: ['Make a request', '发起申请'],
});
