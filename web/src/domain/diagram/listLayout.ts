/** Draws a step list from left to right. A first branch stays on its fork's line, and each other
 * gets a line below all that lies in those before it. Names have room of their own. */
import { is, type Box, type Moddle, type Point, type TextRenderer } from './bpmn';
import { LABEL_FONT_SIZE, SPARE_SHARE } from './labels';
import { isEnd, listedUndoings, routesBy, type Item, type Sequence } from './stepList';
import type { Undoing } from './undoing';

/** Where a node or a route is drawn, and the name beside it. */
export interface Place {
  box?: Box;
  waypoints?: Point[];
  label?: Box;
}

const MARGIN = 60;
const GAP = 40;
const LINE_GAP = 24;
const LABEL_GAP = 6;
const LABEL_WIDTH = 120;
const TASK = { width: 110, wide: 170, height: 80, padding: 14, markers: 44 };
const NOTHING = { width: 0, height: 0 };

/** A route that has left its source. It has not yet reached its target. */
type Tail = [route: Moddle, waypoints: Point[]];

class Layout {
  readonly places = new Map<Moddle, Place>();
  private readonly outOf;
  private readonly undoings;
  private readonly labels = new Map<Moddle, typeof NOTHING>();

  constructor(
    process: Moddle,
    private readonly text: TextRenderer,
  ) {
    this.outOf = routesBy(process, 'sourceRef');
    this.undoings = new Map(listedUndoings(process).map((each) => [each.step, each]));
  }

  private sizeOf(node: Moddle) {
    if (is(node, 'Event')) return { width: 36, height: 36 };
    if (is(node, 'Gateway')) return { width: 50, height: 50 };
    const heightAt = (width: number) =>
      this.text.getDimensions(node.name ?? '', { box: { width: width - TASK.padding } }).height +
      TASK.markers;
    const width = heightAt(TASK.width) > TASK.height ? TASK.wide : TASK.width;
    return { width, height: Math.max(TASK.height, 2 * Math.ceil(heightAt(width) / 2)) };
  }

  private labelOf(element?: Moddle) {
    if (!element?.name?.trim() || is(element, 'Activity')) return NOTHING;
    const { width, height } =
      this.labels.get(element) ??
      this.text.getExternalLabelBounds({ x: 0, y: 0, width: LABEL_WIDTH, height: 0 }, element.name);
    // At any other width its lines would break anew, and might be more.
    const size = { width: height > 2 * LABEL_FONT_SIZE ? LABEL_WIDTH : width, height };
    this.labels.set(element, size);
    return size;
  }

  private roomFor = (element?: Moddle) =>
    2 * Math.ceil((this.labelOf(element).width * SPARE_SHARE) / 2);

  /** How far a sequence reaches above its line. */
  private riseOf({ head, items }: Sequence): number {
    const nodeRise = (node: Moddle) =>
      Math.max(
        this.sizeOf(node).height / 2 + (is(node, 'Gateway') ? this.labelOf(node).height : 0),
        this.labelOf(this.outOf(node)[0]).height,
      );
    const rises = items.flatMap(({ node, join, branches: [first] = [] }) => [
      nodeRise(node),
      join ? nodeRise(join) : 0,
      first ? this.riseOf(first) : 0,
    ]);
    return Math.max(this.labelOf(head).height, ...rises);
  }

  /** Puts its name into the room that begins at `x`. */
  private putLabel(element: Moddle, x: number, top: number) {
    const size = this.labelOf(element);
    const left = x + Math.round((this.roomFor(element) - size.width) / 2);
    const label = size.width > 0 ? { x: left, y: top, ...size } : undefined;
    this.places.set(element, { ...this.places.get(element), label });
  }

  /** A gateway's name is above it, since routes leave it downward. */
  private putNode(node: Moddle, x: number, y: number) {
    const size = this.sizeOf(node);
    const width = Math.max(size.width, this.roomFor(node));
    const box = { x: x + (width - size.width) / 2, y: y - size.height / 2, ...size };
    this.places.set(node, { box });
    const { height } = this.labelOf(node);
    const top = is(node, 'Gateway') ? box.y - LABEL_GAP - height : box.y + box.height + LABEL_GAP;
    this.putLabel(node, x + (width - this.roomFor(node)) / 2, top);
    const placed = { box, right: x + width, bottom: Math.max(box.y + box.height, top + height) };
    const undoing = this.undoings.get(node);
    return undoing ? { box, ...this.putUndoing(undoing, box) } : placed;
  }

  /** The handler hangs below its step. The event's name stands beside the link between them. */
  private putUndoing({ event, link, handler }: Undoing, step: Box) {
    const size = this.sizeOf(event);
    const x = step.x + step.width / 2;
    const eventBottom = step.y + step.height + size.height / 2;
    const top = eventBottom + Math.ceil(this.labelOf(event).height) + GAP;
    const box = { x: step.x, y: top, ...this.sizeOf(handler) };
    this.places.set(event, {
      box: { x: x - size.width / 2, y: eventBottom - size.height, ...size },
    });
    this.putLabel(event, x + LABEL_GAP, eventBottom + LABEL_GAP);
    this.places.set(link, { waypoints: [eventBottom, top].map((y) => ({ x, y })) });
    this.places.set(handler, { box });
    const widest = Math.max(step.width, box.width);
    return {
      right: Math.max(step.x + widest, x + LABEL_GAP + this.roomFor(event)),
      bottom: top + box.height,
    };
  }

  /** Returns where the next node may begin. */
  private putRouteName(route: Moddle, x: number, y: number): number {
    this.putLabel(route, x + LABEL_GAP, y - LABEL_GAP - this.labelOf(route).height);
    return x + Math.max(GAP, this.roomFor(route) + 3 * LABEL_GAP);
  }

  private arrive(tails: Tail[], end: Point) {
    for (const [route, waypoints] of tails)
      this.places.set(route, { ...this.places.get(route), waypoints: [...waypoints, end] });
  }

  private leave(node: Moddle, placed: { box: Box; right: number }, y: number) {
    const [route] = this.outOf(node) as [Moddle];
    const tails: Tail[] = [[route, [{ x: placed.box.x + placed.box.width, y }]]];
    return { tails, x: this.putRouteName(route, placed.right, y) };
  }

  private putBranches({ branches = [], join }: Item, fork: Box, left: number, y: number) {
    const lines: { tails: Tail[]; y: number }[] = [];
    let [right, bottom] = [left, y + fork.height / 2];
    const middle = fork.x + fork.width / 2;
    const first = Math.max(...branches.map(({ head }) => this.putRouteName(head, left, y)));
    for (const branch of branches) {
      const isFirst = lines.length === 0;
      const line = isFirst ? y : bottom + LINE_GAP + Math.ceil(this.riseOf(branch));
      const down = [y + fork.height / 2, line].map((each) => ({ x: middle, y: each }));
      const waypoints = isFirst ? [{ x: fork.x + fork.width, y }] : down;
      this.putRouteName(branch.head, left, line);
      const placed = this.putItems(branch.items, [[branch.head, waypoints]], first, line);
      lines.push({ tails: placed.tails, y: line });
      right = Math.max(right, placed.x);
      bottom = Math.max(bottom, placed.bottom);
    }
    const placed = join && this.putNode(join, right, y);
    const x = placed ? placed.box.x + placed.box.width / 2 : right;
    const [top = [], ...lower] = lines.map(({ tails, y: line }, index) =>
      tails.map(([route, points]): Tail => [route, index ? [...points, { x, y: line }] : points]),
    );
    if (!placed) {
      const risen = lower.flat().map(([route, points]): Tail => [route, [...points, { x, y }]]);
      return { tails: [...top, ...risen], x: x + GAP, bottom };
    }
    this.arrive(top, { x: placed.box.x, y });
    this.arrive(lower.flat(), { x, y: placed.box.y + placed.box.height });
    return { ...this.leave(join, placed, y), bottom };
  }

  private putItems(items: Item[], tails: Tail[], x: number, y: number) {
    let state = { tails, x, bottom: y };
    for (const item of items) {
      const placed = this.putNode(item.node, state.x, y);
      this.arrive(state.tails, { x: placed.box.x, y });
      const bottom = Math.max(state.bottom, placed.bottom);
      if (item.branches) {
        const after = this.putBranches(item, placed.box, placed.right, y);
        state = { ...after, bottom: Math.max(bottom, after.bottom) };
      } else if (isEnd(item)) state = { tails: [], x: placed.right + GAP, bottom };
      else state = { ...this.leave(item.node, placed, y), bottom };
    }
    return state;
  }

  put(list: Sequence) {
    const items = [{ node: list.head }, ...list.items];
    this.putItems(items, [], MARGIN, MARGIN + Math.ceil(this.riseOf({ ...list, items })));
    return this.places;
  }
}

export const layOutList = (process: Moddle, list: Sequence, text: TextRenderer) =>
  new Layout(process, text).put(list);
