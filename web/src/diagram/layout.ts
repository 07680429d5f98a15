/** Gives a diagram to a file that has none. */
import { layoutProcess } from 'bpmn-auto-layout';
import { BpmnModdle } from 'bpmn-moddle';
import {
  childOf,
  childrenOf,
  flowElementsOf,
  is,
  mainProcessOf,
  processesOf,
  type Moddle,
} from './bpmn';

/** The layout follows each node's own lists of flows, which many files leave out. */
function linkFlows(process: Moddle) {
  const elements = flowElementsOf(process);
  const taken = new Set(elements.map(({ id }) => id));
  let number = 1;
  for (const node of elements.filter((each) => is(each, 'FlowNode'))) {
    node.set('incoming', []);
    node.set('outgoing', []);
  }
  for (const flow of elements.filter((each) => is(each, 'SequenceFlow'))) {
    while (!flow.id) {
      const id = `Flow_${number++}`;
      if (!taken.has(id)) flow.id = id;
    }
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

/** Of several processes it draws the one that holds `focusId`, or else the main one. */
export async function layOut(xml: string, focusId?: string) {
  const moddle = new BpmnModdle();
  const { rootElement: definitions, warnings } = await moddle.fromXML(xml);
  const process =
    processesOf(definitions).find((each) =>
      flowElementsOf(each).some(({ id }) => id === focusId),
    ) ?? mainProcessOf(definitions);
  if (!process) return { xml, warnings };
  const others = childrenOf(definitions, 'rootElements').filter((each) => each !== process);
  definitions.set('rootElements', [process, ...others]);
  linkFlows(process);
  definitions.set('diagrams', [openSubProcesses(moddle, process)]);
  return { xml: await layoutProcess((await moddle.toXML(definitions)).xml), warnings };
}
