/** bpmn-js's own phrases, in the designer's words. */
import { textIn, type Text } from '../../../lib/i18n/texts';
import { kindName } from '../../../modeling/kinds';

/** Those whose English stays. */
const IN_CHINESE: Record<string, string> = {
  'Add lane above': '在上方添加泳道',
  'Add lane below': '在下方添加泳道',
  'Align elements': '对齐',
  'Align elements bottom': '底端对齐',
  'Align elements center': '水平居中',
  'Align elements left': '左对齐',
  'Align elements middle': '垂直居中',
  'Align elements right': '右对齐',
  'Align elements top': '顶端对齐',
  Collection: '集合',
  'Connect to other element': '连接到其他节点',
  'Connect using association': '添加关联',
  'Connect using data input association': '添加数据关联',
  'Data object reference': '数据对象',
  Delete: '删除',
  'Distribute elements horizontally': '水平均匀分布',
  'Distribute elements vertically': '垂直均匀分布',
  'Divide into three lanes': '分为三条泳道',
  'Divide into two lanes': '分为两条泳道',
  'Empty pool/participant': '空泳池',
  'Empty pool/participant (removes content)': '空泳池（清除内容）',
  'Expanded pool/participant': '泳池',
  'Open {element}': '打开{element}',
  'Participant multiplicity': '多个参与方',
  'Search in diagram': '在流程图中搜索',
  'Sub-process (collapsed)': '子流程（折叠）',
  'Sub-process (expanded)': '子流程（展开）',
  'flow elements must be children of pools/participants': '节点必须放在泳池内',
};

const REWORDED: Record<string, Text> = {
  'Add text annotation': ['Add a note', '添加备注'],
  'Append conditional intermediate catch event': [
    'Add next: a condition',
    '添加下一步：等待条件成立',
  ],
  'Append message intermediate catch event': ['Add next: a message', '添加下一步：等待消息'],
  'Append receive task': ['Add next: a receive task', '添加下一步：接收任务'],
  'Append signal intermediate catch event': ['Add next: a signal', '添加下一步：等待信号'],
  'Append timer intermediate catch event': ['Add next: a timer', '添加下一步：等待一段时间'],
  'Change element': ['Change its kind', '更改类型'],
  'Default flow': ['Route when no other applies', '默认连线'],
  'Sequence flow': ['Plain route', '普通连线'],
  'Toggle non-interrupting': ['Cancel the work, or let it go on', '切换是否中断'],
};

const KINDS: Record<string, string> = {
  'Call activity': 'callActivity',
  'Event sub-process': 'eventSubProcess',
  'Event-based gateway': 'eventBasedGateway',
  'Exclusive gateway': 'exclusiveGateway',
  'Inclusive gateway': 'inclusiveGateway',
  'Manual task': 'manualTask',
  'Parallel gateway': 'parallelGateway',
  'Receive task': 'receiveTask',
  'Send task': 'sendTask',
  'Service task': 'serviceTask',
  'Sub-process': 'subProcess',
  Transaction: 'transaction',
  'User task': 'userTask',
};

const EVENT =
  /^(?:(\w+) )??(start|end|boundary|intermediate catch|intermediate throw) event( \(.*\))?$/i;

/** Such as "Timer boundary event (non-interrupting)". */
function eventName(english: string): string | undefined {
  const [, trigger = '', place, isAside] = EVENT.exec(english) ?? [];
  if (!place) return undefined;
  const element = place.toLowerCase().replace(/ (.)/, (_space, next: string) => next.toUpperCase());
  const aside = isAside ? textIn([' (the work goes on)', '（不中断）']) : '';
  return kindName(`${element}Event${trigger.replace('Compensation', 'Compensate')}`) + aside;
}

function inOurWords(english: string): string {
  const kind = KINDS[english];
  if (kind) return kindName(kind);
  return (
    eventName(english) ?? textIn(REWORDED[english] ?? [english, IN_CHINESE[english] ?? english])
  );
}

export function translate(english: string, values: Record<string, string> = {}): string {
  return inOurWords(english).replace(/{([^}]+)}/g, (whole, name: string) => values[name] ?? whole);
}
