/** What each kind of element is called. */
import { childOf, is, type Moddle } from '../domain/diagram/bpmn';
import { isHandler } from '../domain/diagram/undoing';
import { stepKindName, stepKindOf } from '../domain/steps/kinds';
import { defineLabels } from '../lib/i18n/texts';
import type { Editor } from './editor';
import { loopOf } from './signing';
import { eventDefinitionOf } from './triggers';

/** By the element's name in a file. An event's is followed by its trigger. */
export const kindName = defineLabels({
  process: ['Process', '流程'],
  control: ['Control', '管控规则'],
  decision: ['Decision table', '决策表'],
  form: ['Form', '表单'],
  userTask: ['Approval', '审批'],
  countersign: ['Countersign', '会签'],
  exclusiveGateway: ['One route', '条件分支'],
  parallelGateway: ['All routes', '并行分支'],
  inclusiveGateway: ['Some routes', '包容分支'],
  eventBasedGateway: ['First event', '事件分支'],
  complexGateway: ['Complex gateway', '复杂网关'],
  task: ['Task', '任务'],
  serviceTask: ['Service task', '服务任务'],
  scriptTask: ['Script task', '脚本任务'],
  businessRuleTask: ['Rule task', '规则任务'],
  sendTask: ['Send task', '发送任务'],
  receiveTask: ['Receive task', '接收任务'],
  manualTask: ['Manual task', '线下任务'],
  copy: ['Copy', '抄送'],
  subProcess: ['Sub-process', '子流程'],
  eventSubProcess: ['Event handler', '事件子流程'],
  transaction: ['Transaction', '事务'],
  adHocSubProcess: ['Ad-hoc sub-process', '临时子流程'],
  callActivity: ['Call a process', '调用流程'],
  sequenceFlow: ['Route', '连线'],
  undoLink: ['Link to what undoes it', '撤销关联'],
  branch: ['Branch', '分支'],
  messageFlow: ['Message flow', '消息流'],
  textAnnotation: ['Note', '备注'],
  association: ['Link to a note', '关联'],
  collaboration: ['Pools', '协作图'],
  participant: ['Pool', '泳池'],
  lane: ['Lane', '泳道'],
  group: ['Frame', '分组框'],
  dataObject: ['Data', '数据对象'],
  dataObjectReference: ['Data', '数据对象'],
  dataStoreReference: ['Data store', '数据存储'],

  startEvent: ['Start', '开始'],
  startEventMessage: ['Start on a message', '收到消息时开始'],
  startEventTimer: ['Start on a timer', '定时开始'],
  startEventSignal: ['Start on a signal', '收到信号时开始'],
  startEventConditional: ['Start on a condition', '条件成立时开始'],
  startEventEscalation: ['Start on an escalation', '收到升级时开始'],
  startEventError: ['Start on an error', '出错时开始'],
  intermediateCatchEvent: ['Wait for an event', '等待事件'],
  intermediateCatchEventTimer: ['Wait for a time', '等待一段时间'],
  intermediateCatchEventMessage: ['Wait for a message', '等待消息'],
  intermediateCatchEventSignal: ['Wait for a signal', '等待信号'],
  intermediateCatchEventConditional: ['Wait for a condition', '等待条件成立'],
  intermediateCatchEventLink: ['Link: arrive here', '链接：到达此处'],
  boundaryEvent: ['Event during a step', '边界事件'],
  boundaryEventTimer: ['When time runs out', '处理超时'],
  boundaryEventMessage: ['When a message comes', '收到消息时'],
  boundaryEventSignal: ['When a signal comes', '收到信号时'],
  boundaryEventConditional: ['When a condition comes true', '条件成立时'],
  boundaryEventEscalation: ['When it escalates', '收到升级时'],
  boundaryEventError: ['When it fails', '出错时'],
  boundaryEventCompensate: ['When it is undone', '被撤销时'],
  boundaryEventCancel: ['When it is called off', '事务被取消时'],
  intermediateThrowEventCompensate: ['Undo steps', '撤销已完成的节点'],
  intermediateThrowEvent: ['Milestone', '里程碑'],
  intermediateThrowEventMessage: ['Send a message', '发送消息'],
  intermediateThrowEventSignal: ['Broadcast a signal', '广播信号'],
  intermediateThrowEventEscalation: ['Escalate', '发出升级'],
  intermediateThrowEventLink: ['Link: go on elsewhere', '链接：跳转到别处'],
  endEvent: ['End', '结束'],
  endEventMessage: ['End with a message', '结束并发送消息'],
  endEventSignal: ['End with a signal', '结束并广播信号'],
  endEventEscalation: ['End with an escalation', '结束并发出升级'],
  endEventError: ['End with an error', '结束并抛出错误'],
  endEventCompensate: ['End and undo steps', '结束并撤销已完成的节点'],
  endEventCancel: ['Call the transaction off', '取消事务'],
  endEventTerminate: ['End all branches', '终止所有分支'],
});

export const lowerFirst = (word: string) => word.charAt(0).toLowerCase() + word.slice(1);

export function kindOf(element: Moddle): string {
  const name = lowerFirst(element.$descriptor.ns.localName);
  const trigger =
    /(Message|Timer|Signal|Conditional|Escalation|Error|Compensate|Cancel|Link|Terminate)EventDefinition$/.exec(
      eventDefinitionOf(element)?.$type ?? '',
    );
  if (is(element, 'Association') && isHandler(childOf(element, 'targetRef')))
    return kindName('undoLink');
  if (is(element, 'UserTask') && loopOf(element)) return kindName('countersign');
  if (is(element, 'ManualTask') && stepKindOf(element) === 'copy') return kindName('copy');
  if (is(element, 'SubProcess') && element.get('triggeredByEvent'))
    return kindName('eventSubProcess');
  return kindName(name + (trigger?.[1] ?? ''));
}

/** The step list's word for it, where that has one of its own. */
export function kindInList(element: Moddle): string {
  if (is(element, 'SequenceFlow')) return kindName('branch');
  const isOwn =
    is(element, 'ExclusiveGateway', 'ParallelGateway') || stepKindOf(element) === 'fill';
  return isOwn ? stepKindName(stepKindOf(element)) : kindOf(element);
}

/** Its name, or else what it is. */
export const labelOf = (element: Moddle) => (element.name?.trim() ? element.name : kindOf(element));

export const stepNameIn = (editor: Editor) => (id: string) => {
  const step = editor.shapeOf(id)?.businessObject;
  return step ? labelOf(step) : id;
};
