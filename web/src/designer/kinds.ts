/** What each kind of element is called. */
import type { Moddle } from '../diagram/bpmn';
import { defineLabels } from '../i18n/texts';
import { loopOf } from './model/signing';

/** By the element's name in a file. */
export const kindName = defineLabels({
  process: ['Process', '流程'],
  form: ['Form', '表单'],
  userTask: ['Approval', '审批'],
  countersign: ['Countersign', '会签'],
  startEvent: ['Start', '开始'],
  endEvent: ['End', '结束'],
  intermediateCatchEvent: ['Wait for an event', '等待事件'],
  intermediateThrowEvent: ['Announce an event', '抛出事件'],
  boundaryEvent: ['Event during a step', '边界事件'],
  exclusiveGateway: ['One route', '条件分支'],
  parallelGateway: ['All routes', '并行分支'],
  inclusiveGateway: ['Some routes', '包容分支'],
  eventBasedGateway: ['First event', '事件分支'],
  task: ['Task', '任务'],
  serviceTask: ['Service task', '服务任务'],
  scriptTask: ['Script task', '脚本任务'],
  businessRuleTask: ['Rule task', '规则任务'],
  sendTask: ['Send', '发送任务'],
  receiveTask: ['Receive', '接收任务'],
  manualTask: ['Manual task', '线下任务'],
  subProcess: ['Sub-process', '子流程'],
  eventSubProcess: ['Event handler', '事件子流程'],
  callActivity: ['Call a process', '调用流程'],
  sequenceFlow: ['Route', '连线'],
  messageFlow: ['Message flow', '消息流'],
  textAnnotation: ['Note', '备注'],
  association: ['Link to a note', '关联'],
  collaboration: ['Pools', '协作图'],
  participant: ['Pool', '泳池'],
  lane: ['Lane', '泳道'],
  group: ['Group', '分组'],
  dataObject: ['Data', '数据对象'],
  dataObjectReference: ['Data', '数据对象'],
});

export function kindOf(element: Moddle): string {
  const name = element.$type.replace(/^\w+:(.)/, (_whole, first: string) => first.toLowerCase());
  if (name === 'userTask' && loopOf(element)) return kindName('countersign');
  return kindName(element.get('triggeredByEvent') ? 'eventSubProcess' : name);
}

/** Its name, or else what it is. */
export const labelOf = (element: Moddle) => (element.name?.trim() ? element.name : kindOf(element));
