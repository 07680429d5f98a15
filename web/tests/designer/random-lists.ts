/** Runs in the browser: makes a list by random edits in the real editor, and reports on it. */
import { childOf, is, type Box, type Moddle, type Point } from '../../src/domain/diagram/bpmn';
import { draw } from '../../src/domain/diagram/loading';
import {
  isDefault,
  itemsIn,
  Misfit,
  nodesIn,
  readDrawableList,
  sequencesIn,
  type Sequence,
} from '../../src/domain/diagram/stepList';
import { setUndoer } from '../../src/features/designer/editor/handlers';
import { createEditor } from '../../src/features/designer/editor/modeler';
import { keepTidy } from '../../src/features/designer/editor/tidying';
import { ListActions } from '../../src/features/designer/steps/actions';
import { NEW_KINDS } from '../../src/features/designer/steps/creating';
import { moved } from '../../src/features/designer/steps/edits';
import { expressionIn } from '../../src/modeling/attributes';
import type { Editor } from '../../src/modeling/editor';
import { Dice } from '../harness/dice';

/** What is on the canvas, as Chromium has drawn it. */
export interface Picture {
  boxes: (Box & { id: string })[];
  routes: { id: string; waypoints: Point[] }[];
  /** Names that reach out of their step. */
  spilt: string[];
}

export interface Report {
  xml: string;
  /** The list at first, after all edits, from its file, after undoing all, and after redoing all. */
  outlines: Record<'first' | 'edited' | 'reopened' | 'undone' | 'redone', string>;
  /** What each move should have given, and what it gave. */
  moves: [string, string][];
  pictures: Picture[];
  depth: number;
}

const WORDS = ['Legal', 'review', 'of', 'internationalisation', '财务负责人审批', '金额', '10,000'];

function listOf(editor: Editor): Sequence {
  const list = readDrawableList(editor.processOf());
  if (list instanceof Misfit) throw new Error(`${list.reason} at ${list.element.id}`);
  return list;
}

const wordsFor = (element: Moddle) =>
  [element.id, element.$type, element.name, expressionIn(element, 'conditionExpression')].join('/');

function outline({ head, items }: Sequence): string {
  const parts = items.map((item) => {
    const branches = item.branches?.map((each) => `[${isDefault(item, each)} ${outline(each)}]`);
    const handler = item.handler ? `(${wordsFor(item.handler)})` : '';
    return wordsFor(item.node) + handler + (branches?.join('') ?? '');
  });
  return [wordsFor(head), ...parts].join(' > ');
}

/** A fork with one way on takes in what follows it, so only the order of the steps is sure. */
const shapeOf = (list: Sequence) =>
  itemsIn(list).filter(({ node }) => node.$type === 'bpmn:EndEvent').length > 1
    ? nodesIn(list)
        .filter(({ $type }) => !$type.endsWith('Gateway'))
        .map(wordsFor)
        .sort()
        .join()
    : outline(list);

const depthOf = ({ items }: Sequence): number =>
  Math.max(0, ...items.flatMap(({ branches = [] }) => branches.map((each) => 1 + depthOf(each))));

function editAtRandom(editor: Editor, dice: Dice, moves: Report['moves']) {
  const list = listOf(editor);
  const actions = new ListActions(editor, editor.processOf(), list, () => undefined);
  const sequences = sequencesIn(list);
  const within = dice.oneIn(3) ? (sequences.at(-1) ?? list) : dice.pick(sequences);
  const slot = { within, index: dice.below(Math.max(1, within.items.length)) };
  const item = dice.pick(itemsIn(list));
  const owner = sequences.find(({ items }) => items.includes(item)) ?? list;
  const choose = (menu: { onSelect: () => void }[]) =>
    menu[dice.below(menu.length || 1)]?.onSelect();
  const name = dice.some(9, () => dice.pick(WORDS)).join(' ');
  const move = () => {
    const [mover, expected] = [actions.mover(item, slot), moved(list, item, slot)];
    mover?.();
    if (mover && expected) moves.push([shapeOf(expected), shapeOf(listOf(editor))]);
  };
  dice.pick([
    () => actions.add(slot, dice.pick(NEW_KINDS)),
    () => actions.add(slot, dice.pick(['conditions', 'parallel'] as const)),
    () => item.branches && actions.branchAdder(item)?.(),
    () => item.branches && choose(actions.ofBranch(item, dice.pick(item.branches))),
    () => choose(actions.ofItem(item, owner, move)),
    move,
    () => {
      if (item.handler && dice.oneIn(2)) editor.set(item.handler, { name });
      else if (is(item.node, 'Task'))
        setUndoer(
          editor,
          item.node,
          dice.oneIn(4) ? undefined : dice.pick(['worker', 'person'] as const),
        );
    },
    () => editor.set(dice.pick(nodesIn(list)), { name }),
    () => {
      editor.set(within.head, { name });
      const fork = childOf(within.head, 'sourceRef');
      if (fork?.$type === 'bpmn:ExclusiveGateway' && fork.get('default') !== within.head)
        editor.setExpression(within.head, 'conditionExpression', `=amount > ${dice.below(9000)}`);
    },
  ])();
}

function pictureOf({ modeler }: Editor): Picture {
  const picture: Picture = { boxes: [], routes: [], spilt: [] };
  const registry = modeler.get('elementRegistry');
  for (const shape of registry.getAll().filter(({ parent }) => parent)) {
    if (is(shape.businessObject, 'BoundaryEvent')) continue; // It lies on its step.
    const { id, x, y, width, height, waypoints } = shape;
    const text = registry.getGraphics(shape).querySelector('text');
    const matrix = text?.transform.baseVal.consolidate()?.matrix;
    const own = text?.getBBox();
    const words = own && {
      x: x + own.x + (matrix?.e ?? 0),
      y: y + own.y,
      width: own.width,
      height: own.height,
    };
    if (waypoints) picture.routes.push({ id, waypoints: waypoints.map(({ x, y }) => ({ x, y })) });
    else picture.boxes.push({ id, ...((shape.labelTarget && words) ?? { x, y, width, height }) });
    if (!shape.labelTarget && own && (own.width > width || own.height > height))
      picture.spilt.push(id);
  }
  return picture;
}

async function withEditor<Result>(xml: string, work: (editor: Editor) => Promise<Result> | Result) {
  const canvas = document.body.appendChild(document.createElement('div'));
  Object.assign(canvas.style, { width: '800px', height: '600px' });
  const editor = createEditor(canvas);
  await draw(editor.modeler, xml);
  const result = await work(editor);
  editor.modeler.destroy();
  canvas.remove();
  return result;
}

export const randomList = (file: string, seed: number, edits: number) =>
  withEditor(file, async (editor): Promise<Report> => {
    const dice = new Dice(seed);
    const moves: Report['moves'] = [];
    const first = outline(listOf(editor));
    keepTidy(editor);
    for (let count = 0; count < edits; count++) editAtRandom(editor, dice, moves);
    const [xml, edited, picture] = [await editor.xml(), listOf(editor), pictureOf(editor)];
    const outlines = { first, edited: outline(edited) };
    const commands = editor.modeler.get('commandStack');
    while (commands.canUndo()) commands.undo();
    const undone = outline(listOf(editor));
    while (commands.canRedo()) commands.redo();
    const redone = outline(listOf(editor));
    return withEditor(xml, (other) => ({
      xml,
      outlines: { ...outlines, undone, redone, reopened: outline(listOf(other)) },
      moves,
      pictures: [picture, pictureOf(other)],
      depth: depthOf(edited),
    }));
  });
