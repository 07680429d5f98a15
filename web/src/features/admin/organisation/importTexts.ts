import { defineTexts } from '../../../lib/i18n/texts';

export const t = defineTexts({
  title: ['Import', '导入通讯录'],
  hint: [
    'Choose an Excel or CSV file. You see what would change before anything does.',
    '选择 Excel 或 CSV 文件后先预览变更，确认之后才会导入。',
  ],
  users: ['People', '人员'],
  departments: ['Departments', '部门'],
  usersTemplate: [
    'Id,Name,Email,Mobile,Title,Department,Other departments,Posts,Head,Manager,Groups,Roles,Status',
    '账号,姓名,邮箱,手机号,职位,部门,兼任部门,岗位,部门负责人,直属上级,用户组,角色,状态',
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
  createDepartments: ['Add the departments that do not exist yet', '自动创建尚不存在的部门'],
});
