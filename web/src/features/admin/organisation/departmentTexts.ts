import { defineTexts } from '../../../lib/i18n/texts';

export const t = defineTexts({
  title: ['Departments', '部门'],
  hint: [
    'A step can ask the head of the applicant’s department.',
    '节点可以交给发起人所在部门的负责人审批。',
  ],
  add: ['Add a department', '添加部门'],
  addBelow: ['Add a department below', '添加子部门'],
  empty: ['There are no departments yet', '暂无部门'],
  emptyHint: [
    'Add them one by one, or import a spreadsheet of people.',
    '可以逐个添加，也可以从表格导入通讯录。',
  ],
  import: ['Import', '导入通讯录'],
  idHint: [
    'Models and imports name it by this. Empty: the same as its name.',
    '流程模型和导入文件通过编号引用部门。留空则与名称相同。',
  ],
  find: ['Search departments', '搜索部门'],
  post: ['Post', '岗位名称'],
  holders: ['Held by', '任职人员'],
  addPost: ['Add a post', '添加岗位'],
  postsHint: [
    'Such as Accountant. A post also serves the departments below that have nobody in it.',
    '例如“会计”。下级部门没有该岗位的人员时，也由这里的人员处理。',
  ],
  noHead: ['No head', '未设负责人'],
  noMembers: ['Nobody is in this department itself', '该部门没有直属成员'],
  people: ['{count} {count|person|people}', '{count} 人'],
  fold: ['Fold {name}', '收起{name}'],
  unfold: ['Unfold {name}', '展开{name}'],
  deleteTitle: ['Delete {name}?', '删除{name}？'],
  deleteHint: [
    'Only a department with no people and no departments in it can be deleted.',
    '只能删除没有成员和子部门的部门。',
  ],
});
