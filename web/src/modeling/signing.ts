/** How the approvers of one step decide together. */
import { childOf, is, type Moddle } from '../domain/diagram/bpmn';
import { expressionIn, read, write } from './attributes';
import { conditionsOf, quorumOf, type Quorum } from './countersign';
import type { Editor } from './editor';

export function loopOf(activity: Moddle): Moddle | undefined {
  const loop = childOf(activity, 'loopCharacteristics');
  return is(loop, 'MultiInstanceLoopCharacteristics') ? loop : undefined;
}

export function addLoop(editor: Editor, activity: Moddle): Moddle {
  const loop = loopOf(activity) ?? editor.create('bpmn:MultiInstanceLoopCharacteristics', activity);
  editor.set(activity, { loopCharacteristics: loop });
  return loop;
}

export const isVote = (task: Moddle) => read(task, 'bf:onReject') === 'vote';

export const quorumOfTask = (task: Moddle) =>
  quorumOf(
    {
      completion: expressionIn(loopOf(task), 'completionCondition'),
      pass: read(task, 'bf:passCondition'),
    },
    isVote(task),
  );

export interface Signing {
  /** Undefined leaves hand-written conditions as they are. */
  quorum: Quorum | undefined;
  onReject: string;
  isSequential: boolean;
}

export function setSigning(
  editor: Editor,
  task: Moddle,
  { quorum, onReject, isSequential }: Signing,
) {
  editor.inOneStep(() => {
    const loop = addLoop(editor, task);
    editor.set(loop, { isSequential });
    write(editor, task, { 'bf:onReject': onReject });
    if (!isVote(task)) write(editor, task, { 'bf:passCondition': '', 'bf:onFail': '' });
    if (!quorum) return;
    const { completion, pass } = conditionsOf(quorum, isVote(task));
    editor.setExpression(loop, 'completionCondition', completion);
    write(editor, task, { 'bf:passCondition': pass });
  });
}

export function removeSigning(editor: Editor, task: Moddle) {
  editor.inOneStep(() => {
    editor.set(task, { loopCharacteristics: undefined });
    write(editor, task, {
      'bf:onReject': '',
      'bf:onDuplicate': '',
      'bf:passCondition': '',
      'bf:onFail': '',
    });
  });
}
