import { defineTexts } from '../../../lib/i18n/texts';

export const t = defineTexts({
  title: ['Lists', '数据列表'],
  hint: [
    'Suppliers, projects, cost centres: what forms offer and formulas look up.',
    '供应商、项目、成本中心等，可作为表单选项，也可在公式中查询。',
  ],
  empty: ['No lists yet', '还没有列表'],
  addList: ['Add a list', '新建列表'],
  listId: ['Id', '列表标识'],
  listIdHint: [
    'Models and other systems know the list by it, such as “suppliers”.',
    '流程模型和外部系统通过它引用该列表，例如 suppliers。',
  ],
  columns: ['Columns', '列'],
  columnsHint: [
    'Each row also has a key, which requests store. Forms show the first text column.',
    '每行另有一个编号，申请中保存的就是它。表单中显示的是第一个文本列。',
  ],
  editColumns: ['Name and columns', '名称和列'],
  addColumn: ['Add a column', '添加列'],
  columnName: ['Heading', '列名'],
  columnId: ['Name in formulas', '公式中的名称'],
  columnType: ['Type', '类型'],
  dropsValues: [
    'Saving deletes the values under: {columns}',
    '保存后，以下各列的内容将被删除：{columns}',
  ],
  text: ['Text', '文本'],
  number: ['Number', '数字'],
  date: ['Date', '日期'],
  boolean: ['Yes or no', '是否'],
  person: ['Person', '成员'],
  rows: ['Rows', '行数'],
  rowCount: ['{count} {count|row|rows}', '共 {count} 行'],
  deleteList: ['Delete “{name}”?', '删除“{name}”？'],
  deleteListHint: [
    'Its rows are deleted too, and forms can no longer offer them. Requests keep what they have read.',
    '其中所有的行将一并删除，表单将无法再选择它们。已有申请保留已读取的内容。',
  ],
  key: ['Key', '编号'],
  rowKey: ['Row key', '主键'],
  addRow: ['Add a row', '添加一行'],
  noRows: ['No rows yet', '还没有数据'],
  noRowsHint: ['Add one, or import a spreadsheet.', '可以逐行添加，也可以从表格导入。'],
  deleteRowHint: [
    'Forms no longer offer it. Requests that have read it keep it.',
    '表单将不再提供该选项，已读取它的申请不受影响。',
  ],
  import: ['Import', '导入'],
  importInto: ['Import into {name}', '导入{name}'],
  importHint: [
    'A column of keys is needed. Rows and columns that the file lacks stay as they are; an empty cell clears its value.',
    '“编号”列必填。文件中没有的行和列保持不变，空单元格会清空原有的值。',
  ],
  added: ['New', '新增'],
  changed: ['Changed', '修改'],
});
