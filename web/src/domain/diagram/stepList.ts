/** A process read as a list of steps, in which branches nest. It is a view of the file's own
 * elements, and holds no setting. A process that can be read so cannot deadlock: branches meet
 * where they were meant to, and none that is waited for ends early. */
import { childOf, childrenOf, is, type Moddle } from './bpmn';
import { undoingsIn, type Undoing } from './undoing';

/** Steps from top to bottom. */
export interface Sequence {
  /** The start event, or the route by which a branch leaves its fork. */
  head: Moddle;
  items: Item[];
}

/** A step, an end, or a fork with its branches. */
export interface Item {
  node: Moddle;
  /** In the order in which their conditions are tried, and the default last. */
  branches?: Sequence[];
  /** Branches by condition may also meet at the next step, with no gateway. */
  join?: Moddle;
  /** The step that undoes it. It has no card, but is a setting of this one. */
  handler?: Moddle;
}

/** Why a process is no list, and where. */
export class Misfit extends Error {
  constructor(
    readonly reason: 'starts' | 'kind' | 'loose' | 'split' | 'loop' | 'crossing' | 'drawn',
    readonly element: Moddle,
  ) {
    super(reason);
  }
}

export const isEnd = ({ node }: Item) => is(node, 'EndEvent');

/** Whether a request can come out at its lower end. */
export function goesOn({ items }: Sequence): boolean {
  const last = items.at(-1);
  return !last || (last.branches ? last.branches.some(goesOn) : !isEnd(last));
}

export const sequencesIn = (sequence: Sequence): Sequence[] => [
  sequence,
  ...sequence.items.flatMap(({ branches = [] }) => branches.flatMap(sequencesIn)),
];

export const itemsIn = (sequence: Sequence) => sequencesIn(sequence).flatMap(({ items }) => items);

export const isDefault = ({ node }: Item, { head }: Sequence) =>
  !is(node, 'ParallelGateway') && childOf(node, 'default') === head;

/** Many files leave out a node's own lists of routes, and their order decides nothing. */
export function routesBy(process: Moddle, end: 'sourceRef' | 'targetRef') {
  const routes = new Map<Moddle | undefined, Moddle[]>();
  for (const each of childrenOf(process, 'flowElements')) {
    const node = is(each, 'SequenceFlow') && childOf(each, end);
    if (node) routes.set(node, [...(routes.get(node) ?? []), each]);
  }
  return (node: Moddle | undefined) => routes.get(node) ?? [];
}

const FORKS = ['ExclusiveGateway', 'ParallelGateway', 'InclusiveGateway'];
const STEPS = ['Task', 'CallActivity', 'IntermediateCatchEvent', 'IntermediateThrowEvent'];

/** Those that a list can show: one step is undone by one task or call, which undoes no other. */
export function listedUndoings(process: Moddle): Undoing[] {
  const all = undoingsIn(process);
  const isAlone = (one: Undoing) =>
    all.every((each) => each === one || (each.step !== one.step && each.handler !== one.handler));
  return all.filter((each) => is(each.handler, 'Task', 'CallActivity') && isAlone(each));
}

export const partsOfUndoing = ({ event, link, handler }: Undoing) => [event, link, handler];

class Reader {
  private readonly into;
  private readonly outOf;
  private readonly handlers;

  constructor(process: Moddle) {
    this.into = routesBy(process, 'targetRef');
    this.outOf = routesBy(process, 'sourceRef');
    this.handlers = new Map(listedUndoings(process).map(({ step, handler }) => [step, handler]));
  }

  private leave(step: Moddle): Moddle[] {
    const routes = this.outOf(step);
    if (routes.length === 0) throw new Misfit('loose', step);
    if (routes.length > 1 || routes[0]?.get('conditionExpression')) throw new Misfit('split', step);
    return routes;
  }

  /** Follows routes that lead to one node, until others must arrive too. `open` are those that
   * then wait. */
  private follow(head: Moddle, routes: Moddle[]): { sequence: Sequence; open: Moddle[] } {
    const items: Item[] = [];
    let open = routes;
    while (open[0]) {
      const node = childOf(open[0], 'targetRef');
      if (!node) throw new Misfit('loose', head);
      if (this.into(node).length > open.length) break;
      if (open.length > 1 && is(node, 'ParallelGateway', 'InclusiveGateway'))
        throw new Misfit('crossing', node);
      const item: Item = { node, handler: this.handlers.get(node) };
      items.push(item);
      if (is(node, ...FORKS)) open = this.branchOut(item);
      else open = isEnd(item) ? [] : this.leave(node);
    }
    return { sequence: { head, items }, open };
  }

  private branchOut(item: Item): Moddle[] {
    const fork = item.node;
    const routes = this.outOf(fork);
    if (routes.length < 2) throw new Misfit('loose', fork);
    const followed = routes.map((route) => this.follow(route, [route]));
    const branches = followed.map(({ sequence }) => sequence);
    item.branches = branches.sort((a, b) => +isDefault(item, a) - +isDefault(item, b));
    const open = followed.flatMap((each) => each.open);
    const [meeting, ...others] = new Set(open.map((route) => childOf(route, 'targetRef')));
    if (others.length > 0) throw new Misfit(this.loopsBack(fork) ? 'loop' : 'crossing', fork);
    const isJoin =
      meeting?.$type === fork.$type &&
      this.into(meeting).length === open.length &&
      this.outOf(meeting).length === 1;
    const isWaitedFor = !is(fork, 'ExclusiveGateway');
    if (isWaitedFor && (!isJoin || open.length !== routes.length || endsWithin(item)))
      throw new Misfit('crossing', fork);
    if (!isJoin) return open;
    item.join = meeting;
    return this.leave(meeting);
  }

  private loopsBack(from: Moddle): boolean {
    const after = (node?: Moddle) => this.outOf(node).map((route) => childOf(route, 'targetRef'));
    const reached = new Set(after(from));
    for (const node of reached) for (const next of after(node)) reached.add(next);
    return reached.has(from);
  }

  read(start: Moddle): Sequence {
    if (this.into(start).length > 0) throw new Misfit('loop', start);
    const { sequence, open } = this.follow(start, this.leave(start));
    const stop = childOf(open[0], 'targetRef');
    if (stop) throw new Misfit(this.loopsBack(stop) ? 'loop' : 'crossing', stop);
    return sequence;
  }
}

export const endsWithin = ({ branches = [] }: Item) => branches.flatMap(itemsIn).some(isEnd);

export const nodesIn = (list: Sequence) => [
  list.head,
  ...itemsIn(list).flatMap(({ node, join }) => (join ? [node, join] : node)),
];

export function readStepList(process: Moddle): Sequence | Misfit {
  const apart = new Set(listedUndoings(process).flatMap(partsOfUndoing));
  const nodes = childrenOf(process, 'flowElements').filter(
    (each) => is(each, 'FlowNode') && !apart.has(each),
  );
  const other = nodes.find((each) => !is(each, 'StartEvent', 'EndEvent', ...FORKS, ...STEPS));
  if (other) return new Misfit('kind', other);
  const [start, second] = nodes.filter((each) => is(each, 'StartEvent'));
  if (!start || second) return new Misfit('starts', second ?? process);
  try {
    const list = new Reader(process).read(start);
    const listed = new Set(nodesIn(list));
    const loose = nodes.find((each) => !listed.has(each));
    return loose ? new Misfit('loose', loose) : list;
  } catch (thrown) {
    if (thrown instanceof Misfit) return thrown;
    throw thrown;
  }
}

/** A pool, lane, note or data object of the process. No layout of ours has a place for one. */
export function drawnBeside(process: Moddle): Moddle | undefined {
  const pools = childrenOf(process.$parent, 'rootElements')
    .flatMap((each) => childrenOf(each, 'participants'))
    .filter((each) => childOf(each, 'processRef') === process);
  const links = new Set(undoingsIn(process).map(({ link }) => link));
  return [
    ...pools,
    ...childrenOf(process, 'laneSets').flatMap((each) => childrenOf(each, 'lanes')),
    ...childrenOf(process, 'artifacts').filter((each) => !links.has(each)),
    ...childrenOf(process, 'flowElements').filter((each) =>
      is(each, 'DataObjectReference', 'DataStoreReference'),
    ),
  ][0];
}

/** As readStepList, for those who will also draw it. */
export function readDrawableList(process: Moddle): Sequence | Misfit {
  const beside = drawnBeside(process);
  return beside ? new Misfit('drawn', beside) : readStepList(process);
}
