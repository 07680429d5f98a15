import { defineTexts } from '../../lib/i18n/texts';

export const t = defineTexts({
  template: ['Empty template', '下载模板'],
  file: ['Excel or CSV file', 'Excel 或 CSV 文件'],
  choose: ['Choose a file', '选择文件'],
  encoding: ['Saved as', '文件格式'],
  utf8: ['CSV UTF-8', 'CSV UTF-8'],
  chinese: ['CSV from Chinese Excel (GBK)', '中文版 Excel 的 CSV（GBK）'],
  western: ['CSV from English Excel (Windows-1252)', '英文版 Excel 的 CSV（Windows-1252）'],
  unicode: ['Unicode Text (UTF-16)', 'Unicode 文本（UTF-16）'],
  order: ['A date such as 01/10/2026 has', '01/10/2026 这类日期'],
  asShown: ['As the file shows', '按文件中的其他内容判断'],
  dayFirst: ['Its day first', '日在前'],
  monthFirst: ['Its month first', '月在前'],
  mark: ['Numbers are written', '数字的写法'],

  wrong: [
    '{count} {count|error|errors}. Nothing can be imported until the file is right.',
    '共 {count} 处错误，全部更正后才能导入。',
  ],
  wrongHint: ['Correct the file, and choose it again.', '请修改文件后重新选择。'],
  nothingNew: ['The file would change nothing.', '该文件不会带来任何变更。'],
  preview: [
    'To add: {created}. To change: {changed}. The same as now: {unchanged}.',
    '将新增 {created} 条，修改 {changed} 条，{unchanged} 条不变。',
  ],
  done: [
    'Imported. Added: {created}. Changed: {changed}.',
    '导入完成：新增 {created} 条，修改 {changed} 条。',
  ],
  run: ['Import now', '确认导入'],
  ignored: [
    'These columns are not known, and are left out: {columns}',
    '以下各列无法识别，不会导入：{columns}',
  ],
  ignoredSheets: [
    'Only one sheet is read. These are left out: {sheets}',
    '每次只读取一个工作表，以下工作表不会导入：{sheets}',
  ],
  onlyFirst: ['The first {count} are shown.', '仅显示前 {count} 条。'],
  row: ['Row', '行'],
  rowNumber: ['Row {row}', '第 {row} 行'],
  column: ['Column', '列'],
  problem: ['Problem', '问题'],
  change: ['Change', '变更'],
  details: ['Details', '内容'],
});
