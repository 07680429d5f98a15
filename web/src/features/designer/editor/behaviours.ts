/** Keeps settings right as elements are copied, replaced, renamed and removed. */
import {
  flowElementsOf,
  is,
  processesOf,
  type Moddle,
  type Point,
  type Shape,
} from '../../../domain/diagram/bpmn';
import { read, readList, write } from '../../../modeling/attributes';
import { giveForm } from '../../../modeling/forms';
import { recordOf } from '../../../modeling/record';
import { keepRouteOrder } from '../../../modeling/routes';
import { BEFORE_DEFAULTS, type Editor } from '../../../modeling/editor';
import { removeHandlersWhole } from './handlers';

const BORDER_WIDTH = 15;

interface Copying {
  sourceElement: Moddle;
  targetElement: Moddle;
}

function cloneUnknown(editor: Editor, element: Moddle): Moddle {
  const members = Object.entries(element).filter(([name]) => name === '$body' || name[0] !== '$');
  const uri = element.$descriptor.ns.uri ?? '';
  const copy = editor.modeler
    .get('moddle')
    .createAny(element.$type, uri, Object.fromEntries(members));
  copy.$children = element.$children?.map((child) =>
    Object.assign(cloneUnknown(editor, child), { $parent: copy }),
  );
  return copy;
}

/** bpmn-js copies only what a descriptor names, which would lose other tools' settings. */
function copyUnknownParts(editor: Editor) {
  const eventBus = editor.modeler.get('eventBus');
  eventBus.on('moddleCopy.canCopyProperties', BEFORE_DEFAULTS, (copying: Copying) => {
    const { sourceElement, targetElement } = copying;
    if (sourceElement.$type === targetElement.$type) {
      Object.assign(targetElement.$attrs, sourceElement.$attrs);
    }
  });
  eventBus.on(
    'moddleCopy.canCopyProperty',
    BEFORE_DEFAULTS,
    (copying: { property?: Partial<Moddle> }) =>
      copying.property?.$descriptor?.isGeneric
        ? cloneUnknown(editor, copying.property as Moddle)
        : undefined,
  );
}

/** In every list of reject targets. No `newId` takes the step out. */
export function renameTarget(editor: Editor, id: string, newId?: string) {
  for (const task of processesOf(editor.definitions).flatMap(flowElementsOf)) {
    const targets = readList(task, 'bf:rejectTargets');
    if (!targets.includes(id)) continue;
    const renamed = targets.flatMap((each) => (each === id ? (newId ?? []) : each));
    write(editor, task, { 'bf:rejectTargets': renamed.join(' ') });
  }
}

function forgetRemovedTargets(editor: Editor) {
  const forget = ({ context }: { context: { elements: Shape[] } }) => {
    for (const { id } of context.elements) renameTarget(editor, id);
  };
  editor.modeler.get('eventBus').on('commandStack.elements.delete.postExecuted', forget);
}

function keepOrderOfRoutes(editor: Editor) {
  const keep = ({ context }: { context: { elements: Shape[] } }) => {
    const scopes = new Set(context.elements.map(({ businessObject }) => businessObject.$parent));
    for (const scope of scopes)
      if (scope && is(scope, 'FlowElementsContainer')) keepRouteOrder(editor, scope);
  };
  editor.modeler.get('eventBus').on('commandStack.elements.delete.preExecute', keep);
}

/** A new approval shows the request's form, as the others do. */
function showRequestForm(editor: Editor) {
  const give = ({ context: { shape } }: { context: { shape: Shape } }) => {
    const task = shape.businessObject;
    if (!is(task, 'UserTask') || read(task, 'bf:form') || read(task, 'bf:approvers')) return;
    const [main] = recordOf(editor, editor.processOf(task)).parts;
    if (main) giveForm(editor, task, main.form.id);
  };
  editor.modeler.get('eventBus').on('commandStack.shape.create.postExecuted', give);
}

const isOnBorder = ({ x, y }: Point, box: Shape) =>
  Math.min(x - box.x, y - box.y, box.x + box.width - x, box.y + box.height - y) <= BORDER_WIDTH;

/** bpmn-js keeps boundary events off an event sub-process, and would drop one that is moved there. */
function allowEventsOnHandlers(editor: Editor) {
  interface Placing {
    shape?: Shape;
    shapes?: Shape[];
    elements?: Shape[];
    target?: Shape;
    position?: Point;
  }
  const allow = ({ context }: { context: Placing }) => {
    const { target, position } = context;
    const placed = context.shapes ?? context.elements ?? (context.shape ? [context.shape] : []);
    const [only, ...others] = placed;
    if (!only || only.labelTarget || others.length > 0 || !position) return undefined;
    const fits =
      is(only.businessObject, 'BoundaryEvent') &&
      target?.businessObject.get('triggeredByEvent') === true &&
      isOnBorder(position, target);
    return fits ? 'attach' : undefined;
  };
  for (const action of ['shape.attach', 'elements.move'])
    editor.modeler.get('eventBus').on(`commandStack.${action}.canExecute`, BEFORE_DEFAULTS, allow);
}

export function addBehaviours(editor: Editor) {
  allowEventsOnHandlers(editor);
  copyUnknownParts(editor);
  forgetRemovedTargets(editor);
  keepOrderOfRoutes(editor);
  removeHandlersWhole(editor);
  showRequestForm(editor);
}
