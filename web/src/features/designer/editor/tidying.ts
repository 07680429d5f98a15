/** Lays a process out anew, as one step to undo. */
import { flowElementsOf, is, type Moddle, type Shape } from '../../../domain/diagram/bpmn';
import { layOutList, type Place } from '../../../domain/diagram/listLayout';
import { drawnBeside, Misfit, readDrawableList } from '../../../domain/diagram/stepList';
import { ApiError } from '../../../lib/api/error';
import { defineTexts } from '../../../lib/i18n/texts';
import { BEFORE_DEFAULTS, type Editor } from '../../../modeling/editor';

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

type Places = Iterable<readonly [{ id: string }, Place]>;

const wordsFor = ({ x, y, width, height, waypoints }: Geometry) =>
  String(waypoints?.map((point) => [point.x, point.y]) ?? [x, y, width, height]);

/** Of all that is not there yet. */
function movesTo(editor: Editor, places: Places): Moves {
  const moves: [Shape | undefined, Geometry | undefined][] = [];
  for (const [{ id }, { box, waypoints, label }] of places) {
    const shape = editor.shapeOf(id);
    moves.push([shape, box ?? { waypoints }], [shape?.label, label]);
  }
  return new Map(
    moves.flatMap(([shape, to]) =>
      shape && to && wordsFor(shape) !== wordsFor(to) ? [[shape, to] as const] : [],
    ),
  );
}

function move(editor: Editor, moves?: Moves) {
  if (moves?.size) editor.modeler.get('commandStack').execute(PLACE, { moves });
}

/** Undefined for a process that is no list. */
function listMoves(editor: Editor, process: Moddle): Moves | undefined {
  const list = readDrawableList(process);
  if (list instanceof Misfit) return undefined;
  return movesTo(editor, layOutList(process, list, editor.modeler.get('textRenderer')));
}

/** Whether it is a list, and nothing has been moved by hand since it was laid out. */
export const isTidy = (editor: Editor, process: Moddle) => listMoves(editor, process)?.size === 0;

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
  const moves = listMoves(editor, process);
  if (moves) {
    move(editor, moves);
    return;
  }
  const scopes = [process, ...flowElementsOf(process).filter((each) => is(each, 'SubProcess'))];
  const isClosed = ({ id }: Moddle) => editor.shapeOf(id)?.collapsed;
  if (scopes.some((scope) => drawnBeside(scope) ?? isClosed(scope)))
    throw ApiError.of(t('untidy'), t('untidyHint'));
  const { placesIn } = await import('../../../domain/diagram/layout');
  const places = await placesIn(await editor.xml(), process.id);
  const named = places.map(
    ([element, each]) => [element, withLabel(editor.shapeOf(element.id), each)] as const,
  );
  move(editor, movesTo(editor, named));
}

let isRearranging = false;

/** `change` may leave things anywhere. If the process is a list afterwards, it is laid out. */
export function rearrange(editor: Editor, process: Moddle, change: () => void) {
  isRearranging = true;
  try {
    editor.inOneStep(() => {
      change();
      move(editor, listMoves(editor, process));
    });
  } finally {
    isRearranging = false;
  }
}

/** The editors whose diagram is out of sight, behind the list. */
const listed = new WeakSet<Editor>();

/** As one step to undo. A drawing that somebody has arranged is left to them. */
export function changeTidily(editor: Editor, process: Moddle, change: () => void) {
  if (listed.has(editor) || isTidy(editor, process)) rearrange(editor, process, change);
  else editor.inOneStep(change);
}

/** Lays it out after each new name, whatever was moved by hand. Returns the way to stop. */
export function keepTidy(editor: Editor) {
  listed.add(editor);
  return () => void listed.delete(editor);
}

/** A longer name needs more room. A drawing that somebody has arranged is left to them. */
export function makeRoomForNames(editor: Editor) {
  interface Naming {
    context: { element: Shape; properties?: object; tidied?: Moddle };
  }
  const eventBus = editor.modeler.get('eventBus');
  for (const name of ['updateProperties', 'updateLabel']) {
    eventBus.on(
      `commandStack.element.${name}.preExecute`,
      BEFORE_DEFAULTS,
      ({ context }: Naming) => {
        const isNaming = !context.properties || 'name' in context.properties;
        const process = editor.processOf(context.element.businessObject);
        if (isNaming && !isRearranging && (listed.has(editor) || isTidy(editor, process)))
          context.tidied = process;
      },
    );
    eventBus.on(`commandStack.element.${name}.postExecuted`, ({ context: { tidied } }: Naming) => {
      if (tidied) move(editor, listMoves(editor, tidied));
    });
  }
}
