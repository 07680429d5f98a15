/** Gives a diagram to a file that has none. */
import { layoutProcess } from 'bpmn-auto-layout';
import { BpmnModdle } from 'bpmn-moddle';
import {
  childOf,
  childrenOf,
  flowElementsOf,
  is,
  processesOf,
  type Box,
  type Moddle,
  type Point,
  type TextRenderer,
} from './bpmn';
import { layOutList, type Place } from './listLayout';
import { Misfit, readStepList, type Sequence } from './stepList';
import { undoingsIn } from './undoing';

const scopesOf = (process: Moddle) => [
  process,
  ...flowElementsOf(process).filter((each) => is(each, 'SubProcess')),
];

const undoLinksOf = (process: Moddle) =>
  scopesOf(process).flatMap((scope) => undoingsIn(scope).map(({ link }) => link));

/** A diagram refers to all that it shows by id. */
function giveIds(elements: Moddle[]) {
  const taken = new Set(elements.map(({ id }) => id));
  let number = 1;
  for (const element of elements) {
    while (!element.id) {
      const id = `${is(element, 'FlowNode') ? 'Step' : 'Flow'}_${number++}`;
      if (!taken.has(id)) element.id = id;
    }
  }
}

/** The layout follows each node's own lists of flows, which many files leave out. */
function linkFlows(process: Moddle) {
  const elements = flowElementsOf(process);
  giveIds([...elements, ...undoLinksOf(process)]);
  for (const node of elements.filter((each) => is(each, 'FlowNode'))) {
    node.set('incoming', []);
    node.set('outgoing', []);
  }
  for (const flow of elements.filter((each) => is(each, 'SequenceFlow'))) {
    const source = childOf(flow, 'sourceRef');
    const target = childOf(flow, 'targetRef');
    if (!source || !target) continue;
    childrenOf(source, 'outgoing').push(flow);
    childrenOf(target, 'incoming').push(flow);
  }
}

/** The layout opens those sub-processes that an earlier diagram shows open. */
function openSubProcesses(moddle: BpmnModdle, process: Moddle): Moddle {
  const planeElement = flowElementsOf(process)
    .filter((each) => is(each, 'SubProcess'))
    .map((bpmnElement) =>
      moddle.create('bpmndi:BPMNShape', {
        id: `${bpmnElement.id}_di`,
        bpmnElement,
        isExpanded: true,
      }),
    );
  const plane = moddle.create('bpmndi:BPMNPlane', { bpmnElement: process, planeElement });
  return moddle.create('bpmndi:BPMNDiagram', { plane });
}

/** The layout knows no links, so it is told that a route leads to each handler. */
async function withRoutesToHandlers(moddle: BpmnModdle, xml: string): Promise<string> {
  const { rootElement } = await moddle.fromXML(xml);
  const [process] = processesOf(rootElement) as [Moddle];
  for (const scope of scopesOf(process)) {
    for (const { link, event: sourceRef, handler: targetRef } of undoingsIn(scope)) {
      const route = moddle.create('bpmn:SequenceFlow', { id: link.id, sourceRef, targetRef });
      childrenOf(scope, 'flowElements').push(route);
    }
  }
  for (const scope of scopesOf(process)) scope.set('artifacts', []);
  linkFlows(process);
  return (await moddle.toXML(rootElement)).xml;
}

/** The layout draws only a file's first process, so each is handed to it in a file of its own. */
async function diagramsOf(moddle: BpmnModdle, process: Moddle): Promise<Moddle[]> {
  const alone = moddle.create('bpmn:Definitions', {
    rootElements: [process],
    diagrams: [openSubProcesses(moddle, process)],
  });
  Object.assign(alone.$attrs, process.$parent?.$attrs);
  const { xml } = await moddle.toXML(alone);
  const hasHandlers = undoLinksOf(process).length > 0;
  const laidOut = await layoutProcess(hasHandlers ? await withRoutesToHandlers(moddle, xml) : xml);
  return childrenOf((await moddle.fromXML(laidOut)).rootElement, 'diagrams');
}

function diagramOfList(moddle: BpmnModdle, process: Moddle, list: Sequence, text: TextRenderer) {
  const boundsOf = (box?: Box) => box && moddle.create('dc:Bounds', box);
  const planeElement = [...layOutList(process, list, text)].map(
    ([bpmnElement, { box, waypoints, label }]) =>
      moddle.create(box ? 'bpmndi:BPMNShape' : 'bpmndi:BPMNEdge', {
        id: `${bpmnElement.id}_di`,
        bpmnElement,
        ...(box
          ? {
              bounds: boundsOf(box),
              isMarkerVisible: is(bpmnElement, 'ExclusiveGateway') || undefined,
            }
          : { waypoint: waypoints?.map((point) => moddle.create('dc:Point', point)) }),
        label: label && moddle.create('bpmndi:BPMNLabel', { bounds: boundsOf(label) }),
      }),
  );
  const id = `${process.id}_plane`;
  const plane = moddle.create('bpmndi:BPMNPlane', { id, bpmnElement: process, planeElement });
  return moddle.create('bpmndi:BPMNDiagram', { id: `${process.id}_diagram`, plane });
}

/** New places for all of a process that is no step list. */
export async function placesIn(xml: string, key: string): Promise<[Moddle, Place][]> {
  const moddle = new BpmnModdle();
  const process = processesOf((await moddle.fromXML(xml)).rootElement).find(({ id }) => id === key);
  if (!process) return [];
  linkFlows(process);
  const [diagram] = await diagramsOf(moddle, process);
  return childrenOf(childOf(diagram, 'plane'), 'planeElement').map((drawn) => {
    const bounds = drawn.get('bounds') as Box | undefined;
    const points = drawn.get('waypoint') as Point[] | undefined;
    const box = bounds && { x: bounds.x, y: bounds.y, width: bounds.width, height: bounds.height };
    const waypoints = points?.map(({ x, y }) => ({ x, y }));
    return [drawn.get('bpmnElement') as Moddle, { box, waypoints }];
  });
}

export async function layOut(xml: string, text: TextRenderer) {
  const moddle = new BpmnModdle();
  const { rootElement: definitions, warnings } = await moddle.fromXML(xml);
  const diagrams = [];
  for (const process of processesOf(definitions)) {
    linkFlows(process);
    const list = readStepList(process);
    if (list instanceof Misfit) diagrams.push(...(await diagramsOf(moddle, process)));
    else diagrams.push(diagramOfList(moddle, process, list, text));
  }
  definitions.set('diagrams', diagrams);
  return { xml: (await moddle.toXML(definitions)).xml, warnings };
}
