/** How the approvers of one step decide together. */
import { childOf, is, type Moddle } from '../domain/diagram/bpmn';
import { expressionIn, read, write } from './attributes';
import { quorums, type Quorum } from './rules';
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

export const quorumTextOf = (task: Moddle) => ({
  completion: expressionIn(loopOf(task), 'completionCondition'),
  pass: read(task, 'bf:passCondition'),
  isVote: isVote(task),
});

export interface Signing {
  /** Undefined leaves the conditions as they are. */
  quorum?: Omit<Quorum, 'isVote'>;
  onReject: string;
  isSequential: boolean;
}

export const signingOf = (task: Moddle): Signing => ({
  quorum: quorums.of(quorumTextOf(task)),
  onReject: read(task, 'bf:onReject'),
  isSequential: loopOf(task)?.get('isSequential') === true,
});

export function setSigningOrder(editor: Editor, task: Moddle, { onReject, isSequential }: Signing) {
  editor.set(addLoop(editor, task), { isSequential });
  write(editor, task, { 'bf:onReject': onReject });
  if (!isVote(task)) write(editor, task, { 'bf:passCondition': '', 'bf:onFail': '' });
}

export async function setSigning(editor: Editor, task: Moddle, signing: Signing) {
  const { quorum, onReject } = signing;
  const text = quorum && (await quorums.write({ ...quorum, isVote: onReject === 'vote' }));
  editor.inOneStep(() => {
    setSigningOrder(editor, task, signing);
    if (!text) return;
    editor.setExpression(addLoop(editor, task), 'completionCondition', text.completion);
    write(editor, task, { 'bf:passCondition': text.pass });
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
