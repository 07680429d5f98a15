/** Makes the model say what a list says, as one step to undo. What stays keeps its id and settings. */
import { childOf, childrenOf, is, type Moddle, type Shape } from '../../../domain/diagram/bpmn';
import {
  goesOn,
  isEnd,
  itemsIn,
  listedUndoings,
  nodesIn,
  partsOfUndoing,
  routesBy,
  sequencesIn,
  type Item,
  type Sequence,
} from '../../../domain/diagram/stepList';
import type { Editor } from '../../../modeling/editor';
import { keepRouteOrder, orderRoutes } from '../../../modeling/routes';
import { drawHandler } from '../editor/handlers';
import { rearrange } from '../editor/tidying';

interface Link {
  source: Moddle;
  target: Moddle;
  /** A branch has its own. Any other link takes the route that leaves its source. */
  route?: Moddle;
}

type Tail = Omit<Link, 'target'>;

/** Wherever branches meet they get a gateway, so that whatever follows is entered once. */
function withJoins(editor: Editor, { head, items }: Sequence): Sequence {
  const complete = ({ node, branches, join, handler }: Item): Item => {
    const meets = (branches ?? []).filter(goesOn).length > 1;
    return {
      node,
      handler,
      branches: branches?.map((branch) => withJoins(editor, branch)),
      join: meets ? (join ?? editor.modeler.get('bpmnFactory').create(node.$type)) : undefined,
    };
  };
  return { head, items: items.map(complete) };
}

function linksOf(list: Sequence): Link[] {
  const links: Link[] = [];
  const lead = (tails: Tail[], target: Moddle): Tail[] => {
    links.push(...tails.map((tail) => ({ ...tail, target })));
    return [{ source: target }];
  };
  function follow(items: Item[], first: Tail[]): Tail[] {
    return items.reduce((tails, item) => {
      const { node, branches, join } = item;
      const next = lead(tails, node);
      if (!branches) return isEnd(item) ? [] : next;
      const ends = branches.flatMap((each) =>
        follow(each.items, [{ source: node, route: each.head }]),
      );
      return join ? lead(ends, join) : ends;
    }, first);
  }
  follow(list.items, [{ source: list.head }]);
  return links;
}

function rewire(editor: Editor, process: Moddle, list: Sequence) {
  const modeling = editor.modeler.get('modeling');
  const shapeOf = ({ id }: Moddle) => editor.shapeOf(id) as Shape;
  const root = shapeOf(process);
  const outOf = routesBy(process, 'sourceRef');
  const kept = new Set(nodesIn(list));
  // Anywhere apart, since all is laid out afterwards.
  [...kept].forEach((businessObject, index) => {
    if (editor.shapeOf(businessObject.id)) return;
    const { $type: type } = businessObject;
    const shape = editor.modeler.get('elementFactory').createShape({ type, businessObject });
    modeling.createShape(shape, { x: index * 200, y: -200 }, root);
  });
  for (const { node, handler } of itemsIn(list))
    if (handler && !editor.shapeOf(handler.id)) drawHandler(editor, node, handler);
  for (const undoing of listedUndoings(process))
    if (kept.has(undoing.step)) for (const part of partsOfUndoing(undoing)) kept.add(part);
  for (const link of linksOf(list)) {
    const [source, target] = [shapeOf(link.source), shapeOf(link.target)];
    const businessObject = link.route ?? outOf(link.source)[0];
    const waypoints = [source, target].map(({ x, y }) => ({ x: x + 10, y: y + 10 }));
    const attributes = { type: 'bpmn:SequenceFlow', businessObject, waypoints };
    const route =
      editor.shapeOf(businessObject?.id ?? '') ??
      modeling.createConnection(source, target, attributes, root);
    if (childOf(route.businessObject, 'targetRef') !== link.target)
      modeling.reconnectEnd(route, target, waypoints, { layoutConnection: false });
    kept.add(route.businessObject);
  }
  // Routes first, or bpmn-js would bridge each removed step.
  const spare = ['SequenceFlow', 'FlowNode'].flatMap((type) =>
    childrenOf(process, 'flowElements').filter((each) => is(each, type) && !kept.has(each)),
  );
  const drawn = spare.flatMap(({ id }) => editor.shapeOf(id) ?? []);
  if (drawn.length > 0) modeling.removeElements(drawn);
}

export function writeList(editor: Editor, process: Moddle, list: Sequence) {
  rearrange(editor, process, () => {
    keepRouteOrder(editor, process);
    rewire(editor, process, withJoins(editor, list));
    const [, ...branches] = sequencesIn(list);
    const routes = branches.map(({ head }) => head);
    orderRoutes(editor, process, routes);
  });
}
