/** How BPMN draws that one step undoes another: an event on the step's border, and a link from
 * there to the handler. */
import { childOf, childrenOf, is, type Moddle } from './bpmn';

export interface Undoing {
  step: Moddle;
  event: Moddle;
  link: Moddle;
  handler: Moddle;
}

export const isHandler = (node: Moddle | undefined) => !!node?.get('isForCompensation');

export const liesInHandler = (element: Moddle | undefined): boolean =>
  !!element && (isHandler(element) || liesInHandler(element.$parent));

const isUndoEvent = (node: Moddle | undefined) =>
  is(node, 'BoundaryEvent') &&
  is(childrenOf(node, 'eventDefinitions')[0], 'CompensateEventDefinition');

/** Editors keep a link in any scope around it, or with the pools. */
function linksAround(scope: Moddle | undefined): Moddle[] {
  if (!scope) return [];
  const holders = [
    scope,
    ...childrenOf(scope, 'rootElements').filter((r) => is(r, 'Collaboration')),
  ];
  return [
    ...holders.flatMap((each) => childrenOf(each, 'artifacts')),
    ...linksAround(scope.$parent),
  ];
}

/** Of the steps that lie directly in `scope`. */
export function undoingsIn(scope: Moddle | undefined): Undoing[] {
  return linksAround(scope).flatMap((link) => {
    const [event, handler] = [childOf(link, 'sourceRef'), childOf(link, 'targetRef')];
    const step = isUndoEvent(event) && event?.$parent === scope && childOf(event, 'attachedToRef');
    return event && step && handler && isHandler(handler) ? { step, event, link, handler } : [];
  });
}

export const undoingOf = (step: Moddle) =>
  undoingsIn(step.$parent).find((each) => each.step === step);

export const stepsUndoneBy = (handler: Moddle) =>
  undoingsIn(handler.$parent).flatMap((each) => (each.handler === handler ? each.step : []));
