/** bpmn-js's own words, in Chinese. */
import { language } from '../../i18n/language';

const PHRASES: Record<string, string> = {
  'Add lane above': '在上方添加泳道',
  'Add lane below': '在下方添加泳道',
  'Add text annotation': '添加备注',
  'Align elements': '对齐',
  'Align elements bottom': '底端对齐',
  'Align elements center': '水平居中',
  'Align elements left': '左对齐',
  'Align elements middle': '垂直居中',
  'Align elements right': '右对齐',
  'Align elements top': '顶端对齐',
  'Append message intermediate catch event': '添加下一步：消息',
  'Append receive task': '添加下一步：接收任务',
  'Append signal intermediate catch event': '添加下一步：信号',
  'Append timer intermediate catch event': '添加下一步：定时器',
  'Call activity': '调用流程',
  'Change element': '更改类型',
  Collection: '集合',
  'Connect to other element': '连接到其他节点',
  'Connect using association': '添加关联',
  'Connect using data input association': '添加数据关联',
  'Data object reference': '数据对象',
  'Default flow': '默认连线',
  Delete: '删除',
  'Distribute elements horizontally': '水平均匀分布',
  'Distribute elements vertically': '垂直均匀分布',
  'Divide into three lanes': '分为三条泳道',
  'Divide into two lanes': '分为两条泳道',
  'Empty pool/participant': '空泳池',
  'Empty pool/participant (removes content)': '空泳池（清除内容）',
  'Event sub-process': '事件子流程',
  'Event-based gateway': '事件分支',
  'Exclusive gateway': '条件分支',
  'Expanded pool/participant': '泳池',
  'Inclusive gateway': '包容分支',
  'Manual task': '线下任务',
  'Open {element}': '打开{element}',
  'Parallel gateway': '并行分支',
  'Participant multiplicity': '多个参与方',
  'Receive task': '接收任务',
  'Search in diagram': '在流程图中搜索',
  'Send task': '发送任务',
  'Sequence flow': '普通连线',
  'Service task': '服务任务',
  'Sub-process': '子流程',
  'Sub-process (collapsed)': '子流程（折叠）',
  'Sub-process (expanded)': '子流程（展开）',
  'Toggle non-interrupting': '切换是否中断',
  'User task': '审批',
  'flow elements must be children of pools/participants': '节点必须放在泳池内',
};

/** An event's name is made of these, in the same order in both languages. */
const EVENT_WORDS: Record<string, string> = {
  message: '消息',
  timer: '定时',
  signal: '信号',
  error: '错误',
  link: '链接',
  terminate: '终止',
  start: '开始',
  end: '结束',
  boundary: '边界',
  intermediate: '中间',
  catch: '捕获',
  throw: '抛出',
  event: '事件',
  '(non-interrupting)': '（不中断）',
};

function inChinese(english: string): string {
  const words = english.split(' ').map((word) => EVENT_WORDS[word.toLowerCase()]);
  return PHRASES[english] ?? (words.every(Boolean) ? words.join('') : english);
}

export function translate(english: string, values: Record<string, string> = {}): string {
  const pattern = language.value === 'en' ? english : inChinese(english);
  return pattern.replace(/{([^}]+)}/g, (whole, name: string) => values[name] ?? whole);
}
