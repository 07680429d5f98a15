import { defineTexts } from '../../../lib/i18n/texts';

export const t = defineTexts({
  title: ['Service accounts', '服务账号'],
  hint: [
    'Accounts for programs. They have API tokens in place of a password.',
    '供程序使用的账号，以 API 令牌代替密码。',
  ],
  add: ['Add a service account', '添加服务账号'],
  empty: ['There are no service accounts', '暂无服务账号'],
  emptyHint: [
    'Give each program that calls Backflow an account of its own.',
    '请为每个调用 Backflow 的程序单独添加账号。',
  ],
  idHint: [
    'The audit trail shows it. It cannot be changed later.',
    '会显示在审计记录中，之后无法修改。',
  ],
  retired: ['Retired', '已停用'],
  retiredChoice: ['Retired: all its tokens are revoked', '停用：其全部令牌将被撤销'],
  noTokens: ['It has no token yet.', '尚未签发令牌。'],
  issue: ['Issue a token', '签发令牌'],
  purpose: ['What it is for', '用途'],
  lastDay: ['Last valid day', '有效期至'],
  lastDayHint: ['Empty: until it is revoked.', '留空表示直到撤销前一直有效。'],
  never: ['Never', '长期有效'],
  newToken: ['The new token', '新令牌'],
  shownOnce: [
    'Copy it now. It is not stored, and cannot be shown again.',
    '请立即复制保存。令牌不会被存储，之后无法再次查看。',
  ],
  secretLost: [
    'The token was issued, but its secret was lost on the way.',
    '令牌已签发，但其内容在传输中丢失。',
  ],
  secretLostHint: ['Revoke it, and issue another.', '请将其撤销后重新签发。'],
  revoke: ['Revoke', '撤销'],
  revokeTitle: ['Revoke “{name}”?', '撤销“{name}”？'],
  revokeHint: [
    'A program that uses this token is shut out at once.',
    '使用该令牌的程序将立即无法访问。',
  ],
});
