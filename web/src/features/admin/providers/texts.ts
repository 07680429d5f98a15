import { defineTexts } from '../../../lib/i18n/texts';

export const t = defineTexts({
  title: ['Sign-on and directory', '登录与通讯录同步'],
  subtitle: [
    'Let people in with the account that they already have, and keep the organisation in step.',
    '让员工用现有账号登录，并同步组织架构。',
  ],
  add: ['Add a connection', '添加连接'],
  empty: ['No connections yet', '还没有连接'],
  emptyHint: [
    'Everybody signs in with a Backflow password.',
    '目前所有人都使用 Backflow 密码登录。',
  ],
  kind: ['System', '系统'],
  nameHint: ['People see it on the sign-in page.', '显示在登录页上。'],
  returnUrl: ['Redirect address', '回调地址'],
  returnUrlHint: ['Register it with that system.', '请在该系统中登记此地址。'],
  secretKept: ['Saved. Type to replace it.', '已保存，输入新值可替换'],
  advanced: ['More settings', '更多设置'],
  signsOn: ['People sign in through it', '允许通过它登录'],
  sendsNotices: ['Send personal notices through it', '通过它发送个人通知'],
  signIn: ['Sign-in', '登录'],
  notices: ['Notices', '通知'],
  on: ['On', '已开启'],
  off: ['Off', '未开启'],
  linked: ['Linked accounts', '已关联账号'],
  schedule: ['Sync', '同步'],
  scheduleHint: ['The schedule begins with your first sync.', '首次手动同步后开始按计划同步。'],
  byHand: ['Only by hand', '仅手动'],
  hourly: ['Every hour', '每小时'],
  everyHours: ['Every {count} hours', '每 {count} 小时'],
  next: ['Next sync', '下次同步'],
  test: ['Test', '测试'],
  testPassed: ['The connection works.', '连接正常。'],
  dryRun: ['Dry run', '试运行'],
  sync: ['Sync now', '立即同步'],
  syncing: ['Reading the directory…', '正在读取通讯录…'],
  unlink: ['Unlink an account', '解除账号关联'],
  unlinkHint: [
    'For a user name that has passed to somebody new. The next sign-on or sync links the account anew, with all that it can see.',
    '用于用户名已转给他人的情况。下次登录或同步时会重新关联该账号，对方将能看到该账号的全部内容。',
  ],
  account: ['Account', '账号'],
  deleteTitle: ['Remove “{name}”?', '删除“{name}”？'],
  deleteHint: [
    'The accounts stay, but nobody can sign in through it any more.',
    '账号会保留，但无法再通过它登录。',
  ],
  would: [
    'A sync would add {created}, change {changed} and mark {left} as having left.',
    '同步将新增 {created} 项、修改 {changed} 项，并将 {left} 人标为离职。',
  ],
  did: [
    'The sync added {created}, changed {changed} and marked {left} as having left.',
    '同步已新增 {created} 项、修改 {changed} 项，并将 {left} 人标为离职。',
  ],
  inStep: ['Backflow agrees with the directory.', 'Backflow 与通讯录一致。'],
  stopped: [
    '{count} {count|person|people} would be marked as having left, so the sync waits for you.',
    '将有 {count} 人被标为离职，同步需要您确认。',
  ],
  stoppedHint: [
    'Nothing was changed. If they have not left, check what Backflow may read there.',
    '尚未做任何修改。如果他们并未离职，请检查 Backflow 在该系统中的读取范围。',
  ],
  confirm: ['They have left: sync', '确认离职并同步'],
  unseen: [
    '{count} {count|person is|people are} no longer listed, but not known to have left.',
    '有 {count} 人不在通讯录范围内，但未确认离职。',
  ],
  problems: ['Left out ({count})', '未同步的内容（{count}）'],
  changes: ['Changes ({count})', '变更（{count}）'],
  change: ['Change', '变更'],
  problem: ['Problem', '问题'],
});

export const scheduleLabel = (count: number) =>
  count === 0 ? t('byHand') : count === 1 ? t('hourly') : t('everyHours', { count });
