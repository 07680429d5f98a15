/** The elements that Backflow can run, as the palette and the menus offer them. */
import type { Shape } from '../../../domain/diagram/bpmn';
import type { Text } from '../../../lib/i18n/texts';
import { kindName, lowerFirst } from '../../../modeling/kinds';
import type { Modeler } from '../../../modeling/editor';

export interface ElementKind {
  /** What `kindName` knows it by. */
  name: string;
  /** Of bpmn-js's font. */
  icon: string;
  hint?: Text;
  /** The first holds the others. */
  create: (modeler: Modeler) => [Shape, ...Shape[]];
}

const shape = (modeler: Modeler, type: string, attributes: object = {}) =>
  modeler.get('elementFactory').createShape({ type: `bpmn:${type}`, ...attributes });

const plain = (type: string, icon: string, hint?: Text): ElementKind => ({
  name: lowerFirst(type),
  icon,
  hint,
  create: (modeler) => [shape(modeler, type)],
});

const triggered = (trigger: string) => ({ eventDefinitionType: `bpmn:${trigger}EventDefinition` });

const ICON_WORDS: Record<string, string> = { Conditional: 'condition', Compensate: 'compensation' };

const events = (type: string, icon: string) => (trigger: string, hint?: Text) => ({
  name: lowerFirst(type) + trigger,
  icon: `${icon}-${ICON_WORDS[trigger] ?? trigger.toLowerCase()}`,
  hint,
  create: (modeler: Modeler): [Shape] => [shape(modeler, type, triggered(trigger))],
});

const starting = events('StartEvent', 'start-event');
const catching = events('IntermediateCatchEvent', 'intermediate-event-catch');
const attached = events('BoundaryEvent', 'intermediate-event-catch');
const throwing = events('IntermediateThrowEvent', 'intermediate-event-throw');
const ending = events('EndEvent', 'end-event');

/** Findings name a step, so two new ones must not be called alike. */
function freeName(modeler: Modeler, stem: string): string {
  const shapes = modeler.get('elementRegistry').getAll();
  const taken = new Set(shapes.map(({ businessObject }) => businessObject.name));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
  return name;
}

const approval = (name: string, icon: string, hint: Text): ElementKind => ({
  name,
  icon,
  hint,
  create(modeler) {
    const factory = modeler.get('bpmnFactory');
    const task = factory.create('bpmn:UserTask', { name: freeName(modeler, kindName(name)) });
    if (name === 'countersign') {
      const loop = factory.create('bpmn:MultiInstanceLoopCharacteristics');
      loop.$parent = task;
      task.set('loopCharacteristics', loop);
    }
    return [shape(modeler, 'UserTask', { businessObject: task })];
  },
});

const scope = (name: string, icon: string, hint: Text): ElementKind => ({
  name,
  icon,
  hint,
  create(modeler) {
    const triggeredByEvent = name === 'eventSubProcess';
    const parent = shape(modeler, name === 'transaction' ? 'Transaction' : 'SubProcess', {
      x: 0,
      y: 0,
      isExpanded: true,
      triggeredByEvent,
    });
    const start = { x: 40, y: 82, parent, ...(triggeredByEvent && triggered('Message')) };
    return [parent, shape(modeler, 'StartEvent', start)];
  },
});

const ON_A_BORDER: Text = [
  'Or drop it on a step’s border, to react while that step is open.',
  '也可以放到节点的边框上，在该节点处理期间触发。',
];

export const ELEMENTS = {
  approval: approval('userTask', 'user-task', [
    'One person approves, or fills in a form.',
    '由一人审批或填写表单。',
  ]),
  countersign: approval('countersign', 'parallel-mi-marker', [
    'Several people sign or vote.',
    '由多人共同审批或投票。',
  ]),
  start: plain('StartEvent', 'start-event-none', ['Somebody submits a request.', '有人提交申请。']),
  end: plain('EndEvent', 'end-event-none'),
  exclusive: plain('ExclusiveGateway', 'gateway-xor', [
    'Conditions choose one route. It also merges them again.',
    '按条件选择一条连线，也用于将它们汇合。',
  ]),
  parallel: plain('ParallelGateway', 'gateway-parallel', [
    'Branches run side by side. A second one waits for them all.',
    '各分支同时进行；再用一个等待它们全部完成。',
  ]),
  inclusive: plain('InclusiveGateway', 'gateway-or', [
    'Each branch whose condition holds runs. A second one waits for those.',
    '满足条件的分支都会进行；再用一个等待它们完成。',
  ]),
  race: plain('EventBasedGateway', 'gateway-eventbased', [
    'Whichever event comes first chooses the route.',
    '哪个事件先发生，就走哪条连线。',
  ]),
  timer: catching('Timer', ON_A_BORDER),
  message: catching('Message', ON_A_BORDER),
  signal: catching('Signal', ON_A_BORDER),
  service: plain('ServiceTask', 'service-task', [
    'Another system does the work.',
    '由外部系统执行。',
  ]),
  rule: plain('BusinessRuleTask', 'business-rule-task', [
    'A decision table sets variables.',
    '按决策表设置变量。',
  ]),
  send: plain('SendTask', 'send-task'),
  receive: plain('ReceiveTask', 'receive-task'),
  manual: plain('ManualTask', 'manual-task', [
    'Work outside Backflow. The request does not wait for it.',
    '系统之外的工作，申请不会在此等待。',
  ]),
  subProcess: scope('subProcess', 'subprocess-expanded', [
    'Steps that repeat or are cancelled together.',
    '需要整体重复或整体取消的一组节点。',
  ]),
  eventSubProcess: scope('eventSubProcess', 'event-subprocess-expanded', [
    'Steps that an event can set off at any time.',
    '可随时由事件触发的一组节点。',
  ]),
  transaction: scope('transaction', 'transaction', [
    'Steps that succeed together, or are all undone.',
    '要么全部完成、要么全部撤销的一组节点。',
  ]),
  call: plain('CallActivity', 'call-activity', [
    'Runs another published process.',
    '执行另一个已发布的流程。',
  ]),
  note: plain('TextAnnotation', 'text-annotation'),
  frame: plain('Group', 'group'),
  milestone: plain('IntermediateThrowEvent', 'intermediate-event-none'),
};

export const BOUNDARY_EVENTS: ElementKind[] = [
  'Timer',
  'Message',
  'Signal',
  'Conditional',
  'Escalation',
  'Error',
].map((each) => attached(each));

/** Only a transaction takes it. */
export const CANCEL_BOUNDARY = attached('Cancel');

export type ElementGroup = [title: Text, kinds: ElementKind[]];

export const DURING_A_STEP: Text = ['During a step', '节点处理期间'];

const { start, end, exclusive, parallel, inclusive, race, timer, message, signal } = ELEMENTS;
const PEOPLE: ElementGroup = [
  ['People', '人工节点'],
  [ELEMENTS.approval, ELEMENTS.countersign],
];
const OTHER_WORK: ElementGroup = [
  ['Other work', '其他任务'],
  [ELEMENTS.service, ELEMENTS.rule, ELEMENTS.send, ELEMENTS.receive, ELEMENTS.manual],
];
const ROUTES: Text = ['Routes', '流转'];
const EVENTS: Text = ['Events', '事件'];
const STRUCTURE: Text = ['Structure', '结构'];
const SCOPES = [ELEMENTS.subProcess, ELEMENTS.eventSubProcess, ELEMENTS.call];

export const PALETTE: ElementGroup[] = [
  PEOPLE,
  [ROUTES, [start, end, exclusive, parallel, inclusive, race]],
  [EVENTS, [timer, message, signal]],
  OTHER_WORK,
  [STRUCTURE, SCOPES],
];

export const CATALOGUE: ElementGroup[] = [
  PEOPLE,
  [ROUTES, [exclusive, parallel, inclusive, race]],
  OTHER_WORK,
  [
    ['Starts', '开始'],
    [start, starting('Timer'), starting('Message'), starting('Signal')],
  ],
  [
    EVENTS,
    [
      ...[catching('Timer'), catching('Message'), catching('Signal'), catching('Conditional')],
      ...[throwing('Message'), throwing('Signal'), throwing('Escalation'), ELEMENTS.milestone],
      ...[throwing('Link'), catching('Link')],
    ],
  ],
  [DURING_A_STEP, BOUNDARY_EVENTS],
  [
    ['Ends', '结束'],
    [
      end,
      ending('Terminate'),
      ending('Error'),
      ending('Escalation'),
      ending('Message'),
      ending('Signal'),
    ],
  ],
  [
    ['Undoing', '撤销'],
    [
      throwing('Compensate'),
      ending('Compensate'),
      ELEMENTS.transaction,
      ending('Cancel'),
      CANCEL_BOUNDARY,
    ],
  ],
  [STRUCTURE, [...SCOPES, ELEMENTS.note, ELEMENTS.frame]],
];
