/** Gives a step the handler that undoes it, and takes it away, each as one step to undo. */
import { is, type Moddle, type Shape } from '../../../domain/diagram/bpmn';
import {
  stepsUndoneBy,
  undoingOf,
  undoingsIn,
  type Undoing,
} from '../../../domain/diagram/undoing';
import { defineTexts } from '../../../lib/i18n/texts';
import { read } from '../../../modeling/attributes';
import { labelOf } from '../../../modeling/kinds';
import { recordOf } from '../../../modeling/record';
import { BEFORE_DEFAULTS, type Editor } from '../../../modeling/editor';
import { changeTidily } from './tidying';

const t = defineTexts({ name: ['Undo {step}', '撤销{step}'] });

const DROP = 100;

export type Undoer = 'worker' | 'endpoint' | 'person';

/** New ones, whose settings the panel has yet to bring into view. */
export const unseenHandlers = new WeakSet<Moddle>();

/** Whoever did the work can most likely undo it. */
export function likeliestUndoer(step: Moddle): Undoer {
  if (is(step, 'UserTask')) return 'person';
  return read(step, 'bf:endpoint') ? 'endpoint' : 'worker';
}

function settingsFor(editor: Editor, step: Moddle, undoer: Undoer): object {
  if (undoer === 'person') {
    const form = recordOf(editor, editor.processOf(step)).parts[0]?.form.id;
    return { approvers: 'initiator', rejectTo: 'none', disable: 'refuse', form, writes: 'none' };
  }
  const topic = read(step, 'bf:topic') || read(step, 'flowable:topic') || editor.processOf(step).id;
  return undoer === 'worker' ? { topic: `${topic}-undo` } : {};
}

/** Below the step. `handler` is in no model yet. */
export function drawHandler(editor: Editor, step: Moddle, handler: Moddle) {
  const [modeling, factory] = [
    editor.modeler.get('modeling'),
    editor.modeler.get('elementFactory'),
  ];
  const host = editor.shapeOf(step.id) as Shape;
  const border = { x: host.x + 20, y: host.y + host.height };
  const event = modeling.createShape(
    factory.createShape({
      type: 'bpmn:BoundaryEvent',
      eventDefinitionType: 'bpmn:CompensateEventDefinition',
    }),
    border,
    host,
    { attach: true },
  );
  const shape = factory.createShape({ type: handler.$type, businessObject: handler });
  const below = { x: host.x + shape.width / 2, y: border.y + DROP };
  modeling.connect(event, modeling.createShape(shape, below, host.parent as Shape));
}

function removeHandler(editor: Editor, step: Moddle) {
  const events = undoingsIn(step.$parent).filter((each) => each.step === step);
  const shapes = events.flatMap(({ event }) => editor.shapeOf(event.id) ?? []);
  if (shapes.length > 0) editor.modeler.get('modeling').removeElements(shapes);
}

/** With no `undoer`, nothing undoes the step. A new handler keeps the name of the earlier one. */
export function setUndoer(editor: Editor, step: Moddle, undoer?: Undoer) {
  const name = undoingOf(step)?.handler.name ?? t('name', { step: labelOf(step) });
  changeTidily(editor, editor.processOf(step), () => {
    removeHandler(editor, step);
    if (!undoer) return;
    const type = undoer === 'person' ? 'bpmn:UserTask' : 'bpmn:ServiceTask';
    const settings = { name, isForCompensation: true, ...settingsFor(editor, step, undoer) };
    const handler = editor.modeler.get('bpmnFactory').create(type, settings);
    unseenHandlers.add(handler);
    drawHandler(editor, step, handler);
  });
}

/** A handler goes with its last step, and a step's event with its handler. */
export function removeHandlersWhole(editor: Editor) {
  const eventBus = editor.modeler.get('eventBus');
  interface Deleting {
    context: { elements: Shape[]; kept?: Undoing[] };
  }
  eventBus.on(
    'commandStack.elements.delete.preExecute',
    BEFORE_DEFAULTS,
    ({ context }: Deleting) => {
      const gone = new Set(context.elements.map(({ businessObject }) => businessObject));
      const undoings = [...new Set([...gone].map(({ $parent }) => $parent))].flatMap(undoingsIn);
      const cut = undoings.filter(({ step, event, handler }) =>
        [step, event, handler].some((each) => gone.has(each)),
      );
      const isSpare = (handler: Moddle) =>
        stepsUndoneBy(handler).every((step) => cut.some((each) => each.step === step));
      const handlers = cut.map(({ handler }) => handler);
      const more = [...cut.map(({ event }) => event), ...handlers.filter(isSpare)];
      context.kept = undoings.filter((each) => !cut.includes(each));
      context.elements = [
        ...new Set([...context.elements, ...more.flatMap(({ id }) => editor.shapeOf(id) ?? [])]),
      ];
    },
  );
  // With one link to a shared handler, bpmn-js takes away all.
  eventBus.on('commandStack.elements.delete.postExecuted', ({ context }: Deleting) => {
    for (const { event, link, handler } of context.kept ?? []) {
      const [source, target] = [editor.shapeOf(event.id), editor.shapeOf(handler.id)];
      if (source && target && !editor.shapeOf(link.id))
        editor.modeler.get('modeling').connect(source, target);
    }
  });
}
