/** Files with no diagram, each with something for the designer to show. */
import { modelOf } from '../harness/models';

const START = '<startEvent id="start" name="Submit" bf:form="request"/>';
const END = '<endEvent id="end"/>';

const FORM = `<extensionElements><bf:form id="request" name="Request"><![CDATA[${JSON.stringify({
  type: 'default',
  components: [
    { type: 'number', key: 'amount', label: 'Amount', validate: { required: true } },
    { type: 'textfield', key: 'purpose', label: 'Purpose' },
  ],
})}]]></bf:form></extensionElements>`;

export function step(id: string, people: string, attributes = '', inside = ''): string {
  const name = id.charAt(0).toUpperCase() + id.slice(1);
  return `<userTask id="${id}" name="${name}" bf:approvers="people" bf:approverValue="${people}"
    bf:form="request" bf:writes="none" ${attributes}>${inside}</userTask>`;
}

/** Each flow's id is that of its two ends, as in "start-fork". */
export function flows(chain: string): string {
  const ids = chain.split(' ');
  return ids
    .slice(1)
    .map((to, index) => [ids[index] ?? '', to] as const)
    .map(([from, to]) => `<sequenceFlow id="${from}-${to}" sourceRef="${from}" targetRef="${to}"/>`)
    .join('');
}

const whenLarge = (from: string, to: string) =>
  `<sequenceFlow id="${from}-${to}" sourceRef="${from}" targetRef="${to}">
    <conditionExpression>\${amount > 5000}</conditionExpression></sequenceFlow>`;

export const requestModel = (key: string, ...parts: string[]) =>
  modelOf(key, [FORM, START, END, ...parts].join('\n'));

export const line = (key: string) =>
  requestModel(
    key,
    step('manager', 'demo-manager'),
    step('boss', 'demo-ceo'),
    flows('start manager boss end'),
  );

export const FORK_WITHOUT_POLICIES = requestModel(
  'policies',
  '<parallelGateway id="fork"/><parallelGateway id="join"/>',
  step('legal', 'demo-lawyer'),
  step('board', 'demo-cfo demo-ceo', '', '<multiInstanceLoopCharacteristics/>'),
  flows('start fork legal join end'),
  flows('fork board join'),
);

export const DEADLOCK = requestModel(
  'deadlock',
  '<exclusiveGateway id="size" default="size-finance"/><parallelGateway id="join"/>',
  step('legal', 'demo-lawyer'),
  step('finance', 'demo-cfo'),
  whenLarge('size', 'legal'),
  flows('start size finance join end'),
  flows('legal join'),
);

/** Only large requests pass Finance, and nobody may return to the clerk. */
export const SOMETIMES = requestModel(
  'sometimes',
  step('clerk', 'demo-hr', 'bf:rejectable="false"'),
  step('manager', 'demo-manager'),
  '<exclusiveGateway id="size" default="size-merge"/><exclusiveGateway id="merge"/>',
  step('finance', 'demo-cfo'),
  step('boss', 'demo-ceo', 'bf:rejectTo="any"'),
  whenLarge('size', 'finance'),
  flows('start clerk manager size merge boss end'),
  flows('finance merge'),
);

/** As Flowable's modeler saves one, with marks of a third tool. */
export const FROM_FLOWABLE = `<?xml version="1.0" encoding="UTF-8"?>
<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:flowable="http://flowable.org/bpmn" xmlns:tool="urn:tool" targetNamespace="urn:test">
  <process id="imported" name="Payment" tool:owner="Treasury">
    <startEvent id="start"/>
    <userTask id="check" name="Check" flowable:assignee="demo-accountant" tool:colour="red">
      <extensionElements><tool:cost currency="CNY"><tool:hours>2</tool:hours></tool:cost></extensionElements>
    </userTask>
    <parallelGateway id="fork"/><parallelGateway id="join"/>
    <serviceTask id="book" name="Book" flowable:class="com.example.BookPayment"/>
    <userTask id="sign" name="Sign"><potentialOwner><resourceAssignmentExpression>
      <formalExpression>user(demo-cfo)</formalExpression>
    </resourceAssignmentExpression></potentialOwner></userTask>
    <boundaryEvent id="failed" attachedToRef="book"><errorEventDefinition errorRef="NO_FUNDS"/></boundaryEvent>
    <endEvent id="stop"><terminateEventDefinition/></endEvent>
    <endEvent id="end"/>
    ${flows('start check fork book join end')}${flows('fork sign join')}${flows('failed stop')}
  </process>
</definitions>`;

const processOf = (id: string, attributes: string) => `<process id="${id}" name="${id}">
  <startEvent id="${id}Start"/><userTask id="${id}Check" name="Check ${id}" ${attributes}/>
  <endEvent id="${id}End"/>${flows(`${id}Start ${id}Check ${id}End`)}</process>`;

/** The second names nobody. */
export const TWO_PROCESSES = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:bf="urn:backflow:bpmn:1" targetNamespace="urn:test">
  ${processOf('Buying', 'bf:approvers="manager"')}${processOf('Paying', '')}
</definitions>`;

/** A name as wide as Camunda Modeler measures it, in its smaller font. */
export const TIGHT_LABEL = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:di="http://www.omg.org/spec/BPMN/20100524/DI"
    xmlns:dc="http://www.omg.org/spec/DD/20100524/DC" targetNamespace="urn:test">
  <process id="tight"><startEvent id="start" name="received"/></process>
  <di:BPMNDiagram><di:BPMNPlane bpmnElement="tight"><di:BPMNShape bpmnElement="start">
    <dc:Bounds x="100" y="100" width="36" height="36"/>
    <di:BPMNLabel><dc:Bounds x="97" y="140" width="42" height="14"/></di:BPMNLabel>
  </di:BPMNShape></di:BPMNPlane></di:BPMNDiagram>
</definitions>`;
