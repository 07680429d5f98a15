/** Puts a file on a canvas. */
import { importBpmnDiagram } from 'bpmn-js/lib/import/Importer';
import {
  childOf,
  childrenOf,
  flowElementsOf,
  is,
  mainProcessOf,
  processesOf,
  type Drawing,
  type Moddle,
  type Warning,
} from './bpmn';
import { turnTo } from './drawing';

const hasDiagram = (xml: string) => /<([\w.-]+:)?BPMNShape\b/.test(xml);

/** Activiti and Flowable draw a sub-process open without saying so, and bpmn-js would close it. */
function openDrawnSubProcesses({ definitions }: { definitions?: Moddle }) {
  for (const diagram of childrenOf(definitions, 'diagrams')) {
    const shapes = childrenOf(childOf(diagram, 'plane'), 'planeElement');
    const holders = new Set(shapes.map((shape) => childOf(shape, 'bpmnElement')?.$parent));
    for (const shape of shapes.filter((each) => each.get('isExpanded') === undefined)) {
      const element = childOf(shape, 'bpmnElement');
      if (is(element, 'SubProcess') && holders.has(element)) shape.set('isExpanded', true);
    }
  }
}

/** bpmn-js also warns of faults in the layout, and of attributes that it keeps all the same. */
function isLoss({ property = '', message }: Warning): boolean {
  const isOfTheLayout = property.startsWith('bpmndi:') || message.includes('<bpmndi:BPMNPlane');
  return !isOfTheLayout && !message.startsWith('unknown attribute');
}

/** bpmn-js draws only the file's first process. Each other one gets a sheet of its own. */
async function addOtherProcesses(drawing: Drawing) {
  const definitions = drawing.getDefinitions();
  const isDrawn = ({ id }: Moddle) => drawing.get('elementRegistry').get(id);
  for (const diagram of childrenOf(definitions, 'diagrams')) {
    const process = childOf(childOf(diagram, 'plane'), 'bpmnElement');
    if (!process || !is(process, 'Process') || isDrawn(process)) continue;
    if (childrenOf(process, 'flowElements').some(isDrawn)) continue;
    await importBpmnDiagram(drawing, definitions, diagram);
  }
}

const processAround = (definitions: Moddle, focusId?: string) =>
  processesOf(definitions).find((process) =>
    [process, ...flowElementsOf(process)].some(({ id }) => focusId && id === focusId),
  ) ?? mainProcessOf(definitions);

/** Shows the process that is or holds `focusId`, or else the main one. Returns what bpmn-js could
 * not read of the model. */
export async function draw(drawing: Drawing, xml: string, focusId?: string): Promise<string[]> {
  const drawn = hasDiagram(xml)
    ? { xml, warnings: [] }
    : await (await import('./layout')).layOut(xml, drawing.get('textRenderer'));
  drawing.get('eventBus').on('import.parse.complete', openDrawnSubProcesses);
  const { warnings } = await drawing.importXML(drawn.xml);
  const first = drawing.get('canvas').getRootElement();
  await addOtherProcesses(drawing);
  turnTo(drawing, first.id);
  turnTo(drawing, processAround(drawing.getDefinitions(), focusId)?.id ?? '');
  return [...drawn.warnings, ...warnings].filter(isLoss).map(({ message }) => message);
}
