import { defineTexts } from './texts';

/** Words that every area needs. */
export const common = defineTexts({
  add: ['Add', '添加'],
  back: ['Back', '返回'],
  cancel: ['Cancel', '取消'],
  close: ['Close', '关闭'],
  confirm: ['Confirm', '确定'],
  delete: ['Delete', '删除'],
  edit: ['Edit', '编辑'],
  loading: ['Loading…', '加载中…'],
  loadMore: ['Show more', '加载更多'],
  more: ['More', '更多'],
  name: ['Name', '名称'],
  no: ['No', '否'],
  noMatch: ['Nothing matches', '没有匹配的结果'],
  noMatchHint: ['Try other words or fewer filters.', '请换个关键词，或减少筛选条件。'],
  print: ['Print', '打印'],
  removeItem: ['Remove {name}', '移除{name}'],
  retry: ['Try again', '重试'],
  save: ['Save', '保存'],
  saved: ['Saved', '已保存'],
  search: ['Search', '搜索'],
  yes: ['Yes', '是'],
});
