/** The elements that Backflow can run, as the palette and the context pad offer them. */
import type { Shape } from '../../diagram/bpmn';
import { textIn, type Text } from '../../i18n/texts';
import type { Modeler } from '../model/editor';

export interface ElementKind {
  label: Text;
  /** Of bpmn-js's font. */
  icon: string;
  /** The first holds the others. */
  create: (modeler: Modeler) => [Shape, ...Shape[]];
}

const shape = (modeler: Modeler, type: string, attributes: object = {}) =>
  modeler.get('elementFactory').createShape({ type: `bpmn:${type}`, ...attributes });

const plain = (label: Text, icon: string, type: string, attributes?: object): ElementKind => ({
  label,
  icon,
  create: (modeler) => [shape(modeler, type, attributes)],
});

const trigger = (name: string) => ({ eventDefinitionType: `bpmn:${name}EventDefinition` });

const catching = (label: Text, name: string) =>
  plain(
    label,
    `intermediate-event-catch-${name.toLowerCase()}`,
    'IntermediateCatchEvent',
    trigger(name),
  );

const approval = (label: Text, icon: string, isCountersign: boolean): ElementKind => ({
  label,
  icon,
  create(modeler) {
    const factory = modeler.get('bpmnFactory');
    const task = factory.create('bpmn:UserTask', { name: textIn(label) });
    if (isCountersign) {
      const loop = factory.create('bpmn:MultiInstanceLoopCharacteristics');
      loop.$parent = task;
      task.set('loopCharacteristics', loop);
    }
    return [shape(modeler, 'UserTask', { businessObject: task })];
  },
});

const scope = (label: Text, icon: string, triggeredByEvent: boolean): ElementKind => ({
  label,
  icon,
  create(modeler) {
    const parent = shape(modeler, 'SubProcess', { x: 0, y: 0, isExpanded: true, triggeredByEvent });
    const start = { x: 40, y: 82, parent, ...(triggeredByEvent && trigger('Message')) };
    return [parent, shape(modeler, 'StartEvent', start)];
  },
});

export const ELEMENTS = {
  approval: approval(['Approval', '审批'], 'user-task', false),
  countersign: approval(['Countersign', '会签'], 'parallel-mi-marker', true),
  start: plain(['Start', '开始'], 'start-event-none', 'StartEvent'),
  end: plain(['End', '结束'], 'end-event-none', 'EndEvent'),
  exclusive: plain(['One route', '条件分支'], 'gateway-xor', 'ExclusiveGateway'),
  parallel: plain(['All routes', '并行分支'], 'gateway-parallel', 'ParallelGateway'),
  inclusive: plain(['Some routes', '包容分支'], 'gateway-or', 'InclusiveGateway'),
  race: plain(['First event', '事件分支'], 'gateway-eventbased', 'EventBasedGateway'),
  timer: catching(['Timer', '定时器'], 'Timer'),
  message: catching(['Message', '消息'], 'Message'),
  signal: catching(['Signal', '信号'], 'Signal'),
  error: plain(
    ['On error', '错误捕获'],
    'intermediate-event-catch-error',
    'BoundaryEvent',
    trigger('Error'),
  ),
  service: plain(['Service task', '服务任务'], 'service-task', 'ServiceTask'),
  send: plain(['Send', '发送任务'], 'send-task', 'SendTask'),
  receive: plain(['Receive', '接收任务'], 'receive-task', 'ReceiveTask'),
  manual: plain(['Manual task', '线下任务'], 'manual-task', 'ManualTask'),
  subProcess: scope(['Sub-process', '子流程'], 'subprocess-expanded', false),
  eventSubProcess: scope(['Event handler', '事件子流程'], 'event-subprocess-expanded', true),
  call: plain(['Call a process', '调用流程'], 'call-activity', 'CallActivity'),
  note: plain(['Note', '备注'], 'text-annotation', 'TextAnnotation'),
};

export type ElementName = keyof typeof ELEMENTS;
