/** Puts new elements into the drawing, each as one step to undo. */
import { is, type Box, type Point, type Shape } from '../../../domain/diagram/bpmn';
import type { Editor, Modeler } from '../../../modeling/editor';
import { eventDefinitionOf } from '../../../modeling/triggers';
import { BOUNDARY_EVENTS, CANCEL_BOUNDARY, ELEMENTS, type ElementKind } from './elements';
import { isTidy, rearrange } from './tidying';

/** The length of route that is left on each side of an inserted element. */
const GAP = 55;

const middleOf = ({ x, y, width, height }: Box) => ({
  x: Math.round(x + width / 2),
  y: Math.round(y + height / 2),
});

const isRoute = (shape: Shape) => is(shape.businessObject, 'SequenceFlow');
const routesOut = (shape: Shape) => shape.outgoing.filter(isRoute);

export function mayConnect(modeler: Modeler, source?: Shape, target?: Shape): boolean {
  const allowed = modeler.get('rules').allowed('connection.create', { source, target });
  return (allowed as { type?: string } | undefined)?.type === 'bpmn:SequenceFlow';
}

/** `at` is a step to follow, or a route to lie on. */
export function fitsAt(modeler: Modeler, at: Shape, kind: ElementKind): boolean {
  // The rules connect only within one scope. A copy can claim a parent without joining it.
  const [created] = kind.create(modeler);
  const { businessObject } = created;
  const lists = { incoming: [], outgoing: [], attachers: [] };
  const shape = { ...created, ...lists, businessObject, parent: at.parent };
  const cancels = is(eventDefinitionOf(businessObject), 'CancelEventDefinition');
  if (cancels && !is(at.parent?.businessObject, 'Transaction')) return false;
  if (!isRoute(at)) return mayConnect(modeler, at, shape);
  return mayConnect(modeler, at.source, shape) && mayConnect(modeler, shape, at.target);
}

/** Its longest stretch from left to right, or else its longest. */
function stretchOf({ waypoints = [] }: Shape): [Point, Point] {
  const stretches = waypoints.slice(1).map((to, index) => [waypoints[index], to] as [Point, Point]);
  const rightwards = stretches.filter(([from, to]) => to.x > from.x && to.y === from.y);
  const length = ([from, to]: [Point, Point]) => Math.hypot(to.x - from.x, to.y - from.y);
  return (rightwards.length > 0 ? rightwards : stretches).reduce((best, each) =>
    length(each) > length(best) ? each : best,
  );
}

/** Moves all that lies to the right, if it must. Returns the middle of the room. */
function makeRoomOn(modeler: Modeler, route: Shape, width: number): Point {
  const [from, to] = stretchOf(route);
  const middle = { x: Math.round((from.x + to.x) / 2), y: Math.round((from.y + to.y) / 2) };
  const missing = 2 * Math.ceil((width + 2 * GAP - (to.x - from.x)) / 2);
  if (to.x <= from.x || missing <= 0) return middle;
  const canvas = modeler.get('canvas');
  const spaceTool = modeler.get('spaceTool');
  const shown = modeler
    .get('elementRegistry')
    .getAll()
    .filter((each) => canvas.findRoot(each) === canvas.getRootElement());
  const { movingShapes, resizingShapes } = spaceTool.calculateAdjustments(
    shown,
    'x',
    missing,
    middle.x,
  );
  spaceTool.makeSpace(movingShapes, resizingShapes, { x: missing, y: 0 }, 'e', middle.x);
  return { x: middle.x + missing / 2, y: middle.y };
}

const isJoin = (shape: Shape) => shape.incoming.filter(isRoute).length > 1;

/** After a step or a join that already has its one next step, a second route would be a fork. */
function routeToSplit(at: Shape): Shape | undefined {
  if (isRoute(at)) return at;
  const [only, ...others] = routesOut(at);
  const mayFork = is(at.businessObject, 'Gateway') && !isJoin(at);
  return others.length === 0 && !mayFork ? only : undefined;
}

function putAt(modeler: Modeler, at: Shape, kind: ElementKind): Shape {
  const modeling = modeler.get('modeling');
  const [shape, ...inside] = kind.create(modeler);
  for (const child of inside) child.parent = undefined;
  const route = routeToSplit(at);
  const placed =
    route && fitsAt(modeler, route, kind)
      ? modeling.createShape(shape, makeRoomOn(modeler, route, shape.width), route)
      : modeler.get('autoPlace').append(at, shape);
  for (const child of inside) {
    const { x, y } = middleOf(child);
    modeling.createShape(child, { x: placed.x + x, y: placed.y + y }, placed);
  }
  return placed;
}

/** A tidy drawing stays so. Branches need more room than moving aside can make, so they tidy any. */
function addAndName(editor: Editor, add: () => Shape, { tidies = false } = {}) {
  let added: Shape | undefined;
  const change = () => (added = add());
  const process = editor.processOf(editor.subject);
  if (tidies || isTidy(editor, process)) rearrange(editor, process, change);
  else editor.inOneStep(change);
  if (!added) return;
  editor.select(added.id);
  if (is(added.businessObject, 'Activity')) editor.modeler.get('directEditing').activate(added);
  else editor.modeler.get('canvas').focus();
}

export function addAt(editor: Editor, at: Shape, kind: ElementKind) {
  addAndName(editor, () => putAt(editor.modeler, at, kind));
}

/** A gateway, two branches of one approval each, and the gateway where they meet. */
export function addBranches(editor: Editor, at: Shape, gateway: ElementKind) {
  const { modeler } = editor;
  addAndName(
    editor,
    () => {
      const fork = putAt(modeler, at, gateway);
      const first = putAt(modeler, routesOut(fork)[0] ?? fork, ELEMENTS.approval);
      const join = putAt(modeler, first, gateway);
      modeler.get('modeling').connect(putAt(modeler, fork, ELEMENTS.approval), join);
      if (gateway === ELEMENTS.exclusive)
        editor.set(fork.businessObject, { default: routesOut(fork).at(-1)?.businessObject });
      return fork;
    },
    { tidies: true },
  );
}

/** Along the host's lower border, from the right. */
export function attach(editor: Editor, host: Shape, kind: ElementKind) {
  const { attachers = [] } = host as { attachers?: Shape[] };
  const x = Math.max(host.x, host.x + host.width - 20 - 40 * attachers.length);
  const [shape] = kind.create(editor.modeler);
  const position = { x, y: host.y + host.height };
  addAndName(editor, () =>
    editor.modeler.get('modeling').createShape(shape, position, host, { attach: true }),
  );
}

/** The mouse then carries it, until it is put down. */
export function pickUp({ modeler }: Editor, event: Event, kind: ElementKind) {
  const shapes = kind.create(modeler);
  modeler.get('create').start(event, shapes, { hints: { autoSelect: [shapes[0]] } });
}

function addBelow(editor: Editor, kind: ElementKind) {
  const { modeler } = editor;
  const shapes = kind.create(modeler);
  const [shape] = shapes;
  const { inner } = modeler.get('canvas').viewbox(false);
  const position = middleOf({ ...inner, y: inner.y + inner.height + GAP, height: shape.height });
  const root = modeler.get('canvas').getRootElement();
  if (!modeler.get('rules').allowed('shape.create', { shape, target: root, position })) return;
  addAndName(
    editor,
    () => modeler.get('modeling').createElements(shapes, position, root)[0] ?? shape,
  );
}

/** For the keyboard: at the selected element, or else below the drawing. */
export function addAnywhere(editor: Editor, kind: ElementKind) {
  const [selected] = editor.selection.value;
  if (selected && fitsAt(editor.modeler, selected, kind)) addAt(editor, selected, kind);
  else if (![...BOUNDARY_EVENTS, CANCEL_BOUNDARY].includes(kind)) addBelow(editor, kind);
  else if (selected && is(selected.businessObject, 'Activity')) attach(editor, selected, kind);
}
