/** Messages, signals, errors and escalations. A file declares each once, and events refer to it. */
import {
  childOf,
  childrenOf,
  flowElementsOf,
  is,
  processesOf,
  textOf,
  type Moddle,
} from '../domain/diagram/bpmn';
import type { Editor } from './editor';

export const DECLARATIONS = {
  message: { type: 'Message', reference: 'messageRef', naming: 'name' },
  signal: { type: 'Signal', reference: 'signalRef', naming: 'name' },
  error: { type: 'Error', reference: 'errorRef', naming: 'errorCode' },
  escalation: { type: 'Escalation', reference: 'escalationRef', naming: 'escalationCode' },
};

export type DeclarationKind = keyof typeof DECLARATIONS;

export const eventDefinitionOf = (element: Moddle): Moddle | undefined =>
  is(element, 'Event') ? childrenOf(element, 'eventDefinitions')[0] : undefined;

const declarationsOf = (editor: Editor, kind: DeclarationKind) =>
  childrenOf(editor.definitions, 'rootElements').filter((each) =>
    is(each, DECLARATIONS[kind].type),
  );

const nameOf = (declaration: Moddle, kind: DeclarationKind) =>
  textOf(declaration, DECLARATIONS[kind].naming) || declaration.id;

export const declaredNames = (editor: Editor, kind: DeclarationKind) =>
  declarationsOf(editor, kind).map((each) => nameOf(each, kind));

/** `holder` is an event's definition, or a send or receive task. */
export function referredName(holder: Moddle, kind: DeclarationKind): string {
  const declaration = childOf(holder, DECLARATIONS[kind].reference);
  return declaration ? nameOf(declaration, kind) : '';
}

function holdersOf(editor: Editor, declaration: Moddle, kind: DeclarationKind): Moddle[] {
  const messageFlows = childrenOf(editor.definitions, 'rootElements').flatMap((each) =>
    childrenOf(each, 'messageFlows'),
  );
  return [...processesOf(editor.definitions).flatMap(flowElementsOf), ...messageFlows]
    .map((each) => eventDefinitionOf(each) ?? each)
    .filter((each) => childOf(each, DECLARATIONS[kind].reference) === declaration);
}

/** Declares the name if it is new. An old declaration that nothing else refers to is renamed, so
 * that it keeps its settings, or else dropped. */
export function referTo(editor: Editor, holder: Moddle, kind: DeclarationKind, name: string) {
  const { type, reference, naming } = DECLARATIONS[kind];
  const { definitions } = editor;
  const earlier = childOf(holder, reference);
  const known = declarationsOf(editor, kind).find((each) => nameOf(each, kind) === name);
  const isNew = name !== '' && !known;
  const spare =
    earlier && earlier !== known && holdersOf(editor, earlier, kind).length === 1
      ? earlier
      : undefined;
  if (spare && isNew) {
    editor.set(spare, { [naming]: name });
    return;
  }
  const added = isNew ? [editor.create(`bpmn:${type}`, definitions, { [naming]: name })] : [];
  const kept = childrenOf(definitions, 'rootElements').filter((each) => each !== spare);
  editor.inOneStep(() => {
    editor.set(holder, { [reference]: known ?? added[0] });
    editor.set(definitions, { rootElements: [...kept, ...added] });
  });
}
