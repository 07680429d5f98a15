import { childrenOf, type Moddle } from '../domain/diagram/bpmn';
import { describeCondition } from './words/condition';
import { expressionIn } from './attributes';
import { conditions } from './rules';
import type { Editor } from './editor';
import type { Variable } from './variables';

const nameFor = (expression: string, variables: Variable[]) =>
  conditions.of(expression) ? describeCondition(expression, variables) : '';

/** A route is named after its condition, until somebody gives it a name of its own. `earlier` are
 * the variables as they were when it got that name. */
export function setCondition(
  editor: Editor,
  route: Moddle,
  expression: string,
  variables: Variable[],
  earlier = variables,
) {
  const madeName = nameFor(expressionIn(route, 'conditionExpression'), earlier);
  editor.inOneStep(() => {
    editor.setExpression(route, 'conditionExpression', expression);
    if (!route.name || route.name === madeName)
      editor.set(route, { name: nameFor(expression, variables) });
  });
}

/** Conditions are tried in the order of the file. `routes` swap places there, to stand in this order. */
export function orderRoutes(editor: Editor, scope: Moddle, routes: Moddle[]) {
  const [ordered, waiting] = [new Set(routes), [...routes]];
  const present = childrenOf(scope, 'flowElements');
  editor.set(scope, {
    flowElements: present.map((each) => (ordered.has(each) ? waiting.shift() : each)),
  });
}

/** Before a route is removed. An undo would put it back last, but now restores the whole order. */
export const keepRouteOrder = (editor: Editor, scope: Moddle) => orderRoutes(editor, scope, []);
