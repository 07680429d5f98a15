/** What a card of the step list is, which its colour and icon show. */
import {
  Clock,
  Cog,
  Flag,
  GitFork,
  type LucideIcon,
  PencilLine,
  Play,
  Send,
  Split,
  UserCheck,
} from 'lucide-preact';
import { defineTexts } from '../../lib/i18n/texts';
import { is, textOf, type Moddle } from '../diagram/bpmn';

export const stepKindName = defineTexts({
  start: ['Start', '发起'],
  approval: ['Approval', '审批人'],
  fill: ['Fill in', '办理人'],
  copy: ['Copy', '抄送人'],
  conditions: ['Branches by condition', '条件分支'],
  parallel: ['Parallel branches', '并行分支'],
  wait: ['Wait', '等待'],
  automatic: ['Automatic step', '自动处理'],
  end: ['End', '结束'],
});

export type StepKind = Parameters<typeof stepKindName>[0];

export const STEP_ICONS: Record<StepKind, LucideIcon> = {
  start: Play,
  approval: UserCheck,
  fill: PencilLine,
  copy: Send,
  conditions: Split,
  parallel: GitFork,
  wait: Clock,
  automatic: Cog,
  end: Flag,
};

export const cannotSayNo = (task: Moddle) =>
  textOf(task, 'bf:rejectTo') === 'none' && /\brefuse\b/.test(textOf(task, 'bf:disable'));

const onlyFillsIn = (task: Moddle) =>
  cannotSayNo(task) || textOf(task, 'bf:approvers') === 'initiator';

export function stepKindOf(node: Moddle): StepKind {
  if (is(node, 'StartEvent')) return 'start';
  if (is(node, 'EndEvent')) return 'end';
  if (is(node, 'UserTask')) return onlyFillsIn(node) ? 'fill' : 'approval';
  if (is(node, 'Gateway')) return is(node, 'ParallelGateway') ? 'parallel' : 'conditions';
  if (is(node, 'IntermediateCatchEvent', 'ReceiveTask')) return 'wait';
  // An empty list too: its readers are still to be chosen.
  return node.get('bf:copyTo') === undefined ? 'automatic' : 'copy';
}
