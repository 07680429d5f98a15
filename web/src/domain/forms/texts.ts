import { defineLabels, defineTexts } from '../../lib/i18n/texts';

export const t = defineTexts({
  notNumber: ['Enter a number, such as 1200.50.', '请输入数字，例如 1200.50。'],
  notJson: ['This must be valid JSON.', '请输入有效的 JSON。'],
  listHint: ['Separate the items with commas.', '多个值请用逗号分隔。'],
  choose: ['Choose…', '请选择'],
  notSet: ['Not set', '未设置'],
  storedAs: ['It now holds “{value}”.', '当前的值是“{value}”。'],
  lineLost: [
    'Somebody has changed or removed a row that you had edited. Check the rows, and make your change again.',
    '您修改过的一行已被他人修改或删除。请核对各行，并重新修改。',
  ],
  broken: ['This form cannot be shown: {cause}', '无法显示此表单：{cause}'],
});

/** By the English text in form-js. */
const formJsText = defineLabels({
  'Field is required.': ['This is required.', '此项为必填项。'],
  'Value is not a number.': ['Enter a number, such as 1200.50.', '请输入数字，例如 1200.50。'],
  'Value is expected to be an integer.': ['Enter a whole number.', '请输入整数。'],
  'Value is expected to have at most 1 decimal digit.': [
    'Use at most 1 decimal place.',
    '最多保留 1 位小数。',
  ],
  'Value is expected to have at most {value} decimal digits.': [
    'Use at most {value} decimal places.',
    '最多保留 {value} 位小数。',
  ],
  'Please select a valid value, the two nearest valid values are {previousValue} and {nextValue}.':
    [
      'The nearest allowed values are {previousValue} and {nextValue}.',
      '最接近的有效值是 {previousValue} 和 {nextValue}。',
    ],
  'Field must match pattern {value}.': ['This must match {value}.', '格式须符合 {value}。'],
  'Field must have minimum value of {value}.': ['Enter {value} or more.', '不能小于 {value}。'],
  'Field must have maximum value of {value}.': ['Enter {value} or less.', '不能大于 {value}。'],
  'Field must have minimum length of {value}.': [
    'Use at least {value} characters.',
    '至少输入 {value} 个字符。',
  ],
  'Field must have maximum length of {value}.': [
    'Use at most {value} characters.',
    '最多输入 {value} 个字符。',
  ],
  'Field must be a valid international phone number. (e.g. +4930664040900)': [
    'Enter a phone number with its country code, beginning with +.',
    '请输入带国家代码的电话号码，以 + 开头。',
  ],
  'Field must be a valid email.': ['Enter an e-mail address.', '请输入有效的邮箱地址。'],
  'Date and time must both be entered.': [
    'Enter both a date and a time.',
    '请同时填写日期和时间。',
  ],
  'Add new': ['Add a row', '添加一行'],
  'Expand all ({value})': ['Show all ({value})', '展开全部（{value}）'],
  Collapse: ['Collapse', '收起'],
  Search: ['Search', '搜索'],
  'No results': ['Nothing matches', '没有匹配的结果'],
  'All values selected': ['All are selected', '已全部选择'],
  'Remove tag': ['Remove', '移除'],
  'Skip to search': ['Skip to the search', '跳到搜索'],
  'Nothing to show.': ['Nothing to show.', '暂无内容。'],
  'No content to show.': ['Nothing to show.', '暂无内容。'],
  '{page} of {total}': ['{page} of {total}', '第 {page} 页，共 {total} 页'],
  'Previous page': ['Previous page', '上一页'],
  'Next page': ['Next page', '下一页'],
});

export function translateFormJs(english: string, values: Record<string, string> = {}): string {
  return formJsText(english).replace(/\{(\w+)\}/g, (place, name: string) => values[name] ?? place);
}
