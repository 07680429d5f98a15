/** Gives a diagram to a file that has none. */
import { layoutProcess } from 'bpmn-auto-layout';
import { BpmnModdle } from 'bpmn-moddle';
import { childOf, childrenOf, flowElementsOf, is, processesOf, type Moddle } from './bpmn';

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

/** The layout draws only a file's first process, so each is handed to it in a file of its own. */
async function diagramsOf(moddle: BpmnModdle, process: Moddle): Promise<Moddle[]> {
  linkFlows(process);
  const alone = moddle.create('bpmn:Definitions', {
    rootElements: [process],
    diagrams: [openSubProcesses(moddle, process)],
  });
  Object.assign(alone.$attrs, process.$parent?.$attrs);
  const laidOut = await layoutProcess((await moddle.toXML(alone)).xml);
  return childrenOf((await moddle.fromXML(laidOut)).rootElement, 'diagrams');
}

export async function layOut(xml: string) {
  const moddle = new BpmnModdle();
  const { rootElement: definitions, warnings } = await moddle.fromXML(xml);
  const diagrams = [];
  for (const process of processesOf(definitions))
    diagrams.push(...(await diagramsOf(moddle, process)));
  definitions.set('diagrams', diagrams);
  return { xml: (await moddle.toXML(definitions)).xml, warnings };
}
