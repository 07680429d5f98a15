import { defineTexts } from '../../../lib/i18n/texts';

export const t = defineTexts({
  title: ['Import', '导入通讯录'],
  hint: [
    'Choose a CSV file. You see what would change before anything does.',
    '选择 CSV 文件后先预览变更，确认之后才会导入。',
  ],
  users: ['People', '人员'],
  departments: ['Departments', '部门'],
  usersTemplate: [
    'Id,Name,Email,Department,Head,Manager,Groups,Roles,Status',
    '账号,姓名,邮箱,部门,部门负责人,直属上级,用户组,角色,状态',
  ],
  departmentsTemplate: ['Id,Name,Parent,Head', '部门编号,部门名称,上级部门,负责人'],
  usersHint: [
    'Only the column Id is needed, and Name for new people. People and columns that the file lacks stay as they are; an empty cell clears its value, except under Status.',
    '“账号”列必填，新增人员还需填写“姓名”。文件中没有的人员和列保持不变，空单元格会清空原有的值（“状态”列除外）。',
  ],
  departmentsHint: [
    'Only the column Name is needed. Rows may come in any order.',
    '只有“部门名称”列必填，各行顺序不限。',
  ],
  template: ['Empty template', '下载模板'],
  file: ['CSV file', 'CSV 文件'],
  choose: ['Choose a file', '选择文件'],
  encoding: ['Saved as', '文件格式'],
  utf8: ['CSV UTF-8', 'CSV UTF-8'],
  chinese: ['CSV from Chinese Excel (GBK)', '中文版 Excel 的 CSV（GBK）'],
  western: ['CSV from English Excel (Windows-1252)', '英文版 Excel 的 CSV（Windows-1252）'],
  unicode: ['Unicode Text (UTF-16)', 'Unicode 文本（UTF-16）'],
  createDepartments: ['Add the departments that do not exist yet', '自动创建尚不存在的部门'],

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
  onlyFirst: ['The first {count} are shown.', '仅显示前 {count} 条。'],
  row: ['Row', '行'],
  column: ['Column', '列'],
  problem: ['Problem', '问题'],
  change: ['Change', '变更'],
  details: ['Details', '内容'],
});
