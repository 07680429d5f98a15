/** Lays a process out anew, as one step to undo. */
import { flowElementsOf, is, type Moddle, type Shape } from '../../../domain/diagram/bpmn';
import { layOutList, type Place } from '../../../domain/diagram/listLayout';
import { drawnBeside, Misfit, readDrawableList } from '../../../domain/diagram/stepList';
import { ApiError } from '../../../lib/api/error';
import { defineTexts } from '../../../lib/i18n/texts';
import type { Editor } from '../../../modeling/editor';

const t = defineTexts({
  untidy: [
    'A diagram with pools, lanes, notes, data objects or closed sub-processes cannot be tidied up.',
    '含有泳池、泳道、备注、数据对象或已折叠子流程的流程图无法自动整理。',
  ],
  untidyHint: ['Move its elements by hand.', '请手动调整各节点的位置。'],
});

const PLACE = 'backflow.place';

type Geometry = Partial<Pick<Shape, 'x' | 'y' | 'width' | 'height' | 'waypoints'>>;
type Moves = Map<Shape, Geometry>;

/** bpmn-js's own moves would each bend routes and push names about. */
export function registerPlacing({ modeler }: Editor) {
  const updater = modeler.get('bpmnUpdater');
  function swap({ moves }: { moves: Moves }) {
    for (const [shape, geometry] of moves) {
      const { x, y, width, height, waypoints } = shape;
      moves.set(shape, waypoints ? { waypoints } : { x, y, width, height });
      Object.assign(shape, geometry);
      if (waypoints) updater.updateConnectionWaypoints(shape);
      else updater.updateBounds(shape);
    }
    return [...moves.keys()];
  }
  modeler.get('commandStack').register(PLACE, { execute: swap, revert: swap });
}

function place(editor: Editor, places: Iterable<readonly [{ id: string }, Place]>) {
  const moves: Moves = new Map();
  for (const [{ id }, { box, waypoints, label }] of places) {
    const shape = editor.shapeOf(id);
    if (shape) moves.set(shape, box ?? { waypoints });
    if (shape?.label && label) moves.set(shape.label, label);
  }
  editor.modeler.get('commandStack').execute(PLACE, { moves });
}

/** False for a process that is no list. */
function tidyList(editor: Editor, process: Moddle): boolean {
  const list = readDrawableList(process);
  if (list instanceof Misfit) return false;
  place(editor, layOutList(process, list, editor.modeler.get('textRenderer')));
  return true;
}

/** Below a node, or above the last stretch of a route. */
function withLabel(shape: Shape | undefined, { box, waypoints = [] }: Place): Place {
  if (!shape?.label) return { box, waypoints };
  const { width, height } = shape.label;
  const ends = waypoints.slice(-2);
  const middle = (axis: 'x' | 'y') => ends.reduce((sum, point) => sum + point[axis] / 2, 0);
  const x = Math.round((box ? box.x + box.width / 2 : middle('x')) - width / 2);
  const y = Math.round(box ? box.y + box.height + 6 : middle('y') - height - 6);
  return { box, waypoints, label: { x, y, width, height } };
}

export async function tidyUp(editor: Editor, process: Moddle) {
  if (tidyList(editor, process)) return;
  const scopes = [process, ...flowElementsOf(process).filter((each) => is(each, 'SubProcess'))];
  const isClosed = ({ id }: Moddle) => editor.shapeOf(id)?.collapsed;
  if (scopes.some((scope) => drawnBeside(scope) ?? isClosed(scope)))
    throw ApiError.of(t('untidy'), t('untidyHint'));
  const { placesIn } = await import('../../../domain/diagram/layout');
  const places = await placesIn(await editor.xml(), process.id);
  place(
    editor,
    places.map(([element, each]) => [element, withLabel(editor.shapeOf(element.id), each)]),
  );
}

let isRearranging = false;

/** `change` may leave things anywhere, as long as the process is a list afterwards. */
export function rearrange(editor: Editor, process: Moddle, change: () => void) {
  isRearranging = true;
  try {
    editor.inOneStep(() => {
      change();
      tidyList(editor, process);
    });
  } finally {
    isRearranging = false;
  }
}

/** A longer name needs more room, which nobody can make while the diagram is out of sight. Returns
 * the way to stop. */
export function keepTidy(editor: Editor) {
  const event = 'commandStack.element.updateLabel.postExecuted';
  function follow({ context }: { context: { element: Shape } }) {
    if (!isRearranging) tidyList(editor, editor.processOf(context.element.businessObject));
  }
  editor.modeler.get('eventBus').on(event, follow);
  return () => editor.modeler.get('eventBus').off(event, follow);
}
