import { defineTexts } from '../../lib/i18n/texts';

export const t = defineTexts({
  nothingToShow: ['This request has no details.', '此申请没有表单内容。'],
  nothingToFill: ['There is nothing to fill in.', '无需填写内容。'],
  notNumber: ['Enter a number, such as 1200.50.', '请输入数字，例如 1200.50。'],
  notJson: ['This must be valid JSON.', '请输入有效的 JSON。'],
  listHint: ['Separate the items with commas.', '多个值请用逗号分隔。'],
  choose: ['Choose…', '请选择'],
  notSet: ['Not set', '未设置'],
  storedAs: ['It now holds “{value}”.', '当前的值是“{value}”。'],
  changedByYou: ['You have changed this', '您已修改此项'],

  time: ['Time', '时间'],
  start: ['First day', '开始日期'],
  end: ['Last day', '结束日期'],
  startHalf: ['Begins in the', '开始时段'],
  endHalf: ['Ends with the', '结束时段'],
  am: ['morning', '上午'],
  pm: ['afternoon', '下午'],
  until: ['to', '至'],
  days: ['{count} {count|day|days}', '{count} 天'],
  workdays: ['{count} working {count|day|days}', '{count} 个工作日'],

  addFile: ['Add a file', '添加文件'],
  replaceFile: ['Replace', '替换'],
  takePhoto: ['Take a photo', '拍照'],
  wrongKind: ['This field does not take files such as “{name}”.', '此项不接受“{name}”这类文件。'],

  row: ['Row', '行'],
  rowNumber: ['Row {number}', '第 {number} 行'],
  rows: ['{count} {count|row|rows}', '{count} 行'],
  addRow: ['Add a row', '添加一行'],
  removeRow: ['Remove row {number}', '删除第 {number} 行'],
  pasteHint: [
    'You can paste rows from a spreadsheet into a cell.',
    '可从电子表格复制多行，粘贴到单元格中。',
  ],
  added: ['Added', '新增'],
  removed: ['Removed', '已删除'],
  sameRows: ['{count} other {count|row is|rows are} unchanged.', '其余 {count} 行未改动。'],
  onlyOrder: ['It has the same {count} {count|row|rows}.', '{count} 行的内容均未改动。'],
  lineLost: [
    'Somebody has changed or removed a row that you had edited. Check the rows, and make your change again.',
    '您修改过的一行已被他人修改或删除。请核对各行，并重新修改。',
  ],
});
