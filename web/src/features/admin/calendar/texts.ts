import { defineTexts } from '../../../lib/i18n/texts';

export const t = defineTexts({
  title: ['Working calendar', '工作日历'],
  hint: [
    'Forms count working days by it, and time limits working hours.',
    '表单按它计算工作日，处理时限按它计算工作时间。',
  ],
  week: ['Usual week', '常规工作时间'],
  timeZone: ['Time zone', '时区'],
  timeZoneHint: [
    'New processes take it. Empty is the server’s, {zone}.',
    '新建的流程采用此时区。留空则使用服务器的时区（{zone}）。',
  ],
  weekdays: ['Working days', '工作日'],
  hours: ['Working hours', '工作时段'],
  from: ['Period {number} begins', '第 {number} 个时段的开始'],
  until: ['Period {number} ends', '第 {number} 个时段的结束'],
  addPeriod: ['Add a period', '添加时段'],
  removePeriod: ['Remove period {number}', '移除第 {number} 个时段'],
  year: ['Holidays of {year}', '{year} 年节假日'],
  yearHint: [
    'Click a working day to make it a holiday, or a day of rest to make it a working day. Click again to undo.',
    '点击工作日可设为放假，点击休息日可设为上班，再次点击则恢复。',
  ],
  earlier: ['Previous year', '上一年'],
  later: ['Next year', '下一年'],
  offMark: ['off', '休'],
  workMark: ['work', '班'],
  import: ['Import holidays', '导入节假日'],
  importHint: [
    'A row for each day, or each run of days. Type is “off” or “work”. Days that the file lacks stay as they are.',
    '每行一天或连续的几天，“类型”填“放假”或“上班”。文件中没有的日期保持不变。',
  ],
  template: ['Date,Until,Type,Name', '日期,结束日期,类型,名称'],
  importYear: ['Year of dates that have none', '未写年份的日期属于'],
  toImport: ['The file has {count} {count|day|days}.', '文件中共有 {count} 天。'],
  imported: ['{count} {count|day|days} imported', '已导入 {count} 天'],
});
