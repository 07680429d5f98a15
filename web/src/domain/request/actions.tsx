/** What can be done to a request as a whole. The server says which of these the reader may do. */
import {
  Ban,
  BellRing,
  Eye,
  FileX,
  MessageSquare,
  Pause,
  Play,
  RotateCcw,
  Undo,
  type LucideIcon,
} from 'lucide-preact';
import { useState } from 'preact/hooks';
import { path } from '../../lib/api/client';
import { defineLabels, textIn, type Text } from '../../lib/i18n/texts';
import { PeoplePicker } from '../people/pickers';
import { Field, Notice, type ChangeDialogProps, type MenuItem } from '../../ui';
import { me } from '../session/session';
import { command } from '../workflow/command';
import { CommentDialog, type CommentDialogProps } from '../workflow/CommentDialog';
import { isSubmitStep, onlyFillsIn, stepOfTask, type RequestRecord } from './load';
import { WouldUndoNotice } from './UndoNotices';

type Page = 'request' | 'task' | 'trail';

interface RequestAction {
  /** As in the server's list of actions. */
  name: string;
  /** Those whose menu has it. */
  pages: Page[];
  icon: LucideIcon;
  label: Text;
  hint?: Text;
  success: Text;
  inTrail: Text;
  /** The label of the people that it asks for. */
  people?: Text;
  requires?: CommentDialogProps['requires'];
  isFinal?: boolean;
  /** Where the server names the handlers that it would run. */
  handlers?: 'undoes' | 'recallUndoes' | 'takeBackUndoes';
}

const ACTIONS: RequestAction[] = [
  {
    name: 'take-back',
    pages: ['request'],
    icon: RotateCcw,
    label: ['Take back my approval', '拿回'],
    hint: [
      'The task returns to your to-do list, and the tasks that followed it are cancelled. What other signers have done stands.',
      '任务将回到您的待办，其后产生的任务会被取消。其他会签人的处理不受影响。',
    ],
    success: ['The task is back with you', '任务已拿回'],
    inTrail: ['Took back their approval', '拿回'],
    handlers: 'takeBackUndoes',
  },
  {
    name: 'urge',
    pages: ['request'],
    icon: BellRing,
    label: ['Urge', '催办'],
    hint: ['Whoever the request is waiting for gets a reminder.', '将提醒当前的处理人尽快处理。'],
    success: ['A reminder is on its way', '已催办'],
    inTrail: ['Urged', '催办'],
  },
  {
    name: 'recall',
    pages: ['request'],
    icon: Undo,
    label: ['Recall to amend', '撤回修改'],
    hint: [
      'The request comes back to you, and the open tasks are cancelled. You can then amend it and submit it again.',
      '申请将回到您手中，当前的待办任务会被取消。修改后可重新提交。',
    ],
    success: ['The request is back with you', '申请已撤回'],
    inTrail: ['Recalled', '撤回'],
    handlers: 'recallUndoes',
  },
  {
    name: 'comment',
    pages: ['request', 'task'],
    icon: MessageSquare,
    label: ['Comment', '评论'],
    success: ['Your comment is added', '评论已发表'],
    inTrail: ['Commented', '发表评论'],
    requires: 'comment',
  },
  {
    name: 'copy',
    pages: ['request', 'task'],
    icon: Eye,
    label: ['Copy to readers', '抄送'],
    hint: [
      'They can read the request, but are not asked to decide.',
      '被抄送人可以查看申请，但无需审批。',
    ],
    success: ['The request is copied to them', '已抄送'],
    inTrail: ['Copied to', '抄送给'],
    people: ['Readers', '抄送给'],
  },
  {
    name: 'suspend',
    pages: ['trail'],
    icon: Pause,
    label: ['Suspend', '挂起'],
    hint: [
      'Nobody can act on the request, and its timers wait, until it is resumed.',
      '恢复之前，任何人都无法处理此申请，定时器也会暂停。',
    ],
    success: ['The request is suspended', '申请已挂起'],
    inTrail: ['Suspended', '挂起'],
  },
  {
    name: 'resume',
    pages: ['trail'],
    icon: Play,
    label: ['Resume', '恢复'],
    hint: [
      'People can act on the request again, and its timers go on.',
      '恢复后可继续处理，定时器也会继续。',
    ],
    success: ['The request is resumed', '申请已恢复'],
    inTrail: ['Resumed', '恢复'],
  },
  {
    name: 'cancel',
    pages: ['request', 'task', 'trail'],
    icon: Ban,
    label: ['Cancel the request', '撤销申请'],
    hint: [
      'The request ends for good, and its open tasks are cancelled. This cannot be undone.',
      '申请将就此结束，所有待办任务都会被取消，且无法恢复。',
    ],
    success: ['The request is cancelled', '申请已撤销'],
    inTrail: ['Cancelled the request', '撤销申请'],
    requires: 'reason',
    isFinal: true,
    handlers: 'undoes',
  },
  {
    name: 'void',
    pages: ['request'],
    icon: FileX,
    label: ['Ask to void', '申请作废'],
    hint: [
      'Those who approved this request are asked. If they all agree, it is marked as void, and what it drew is given back.',
      '将交由原审批人审批。全部同意后，此申请将被标记为已作废，已扣减的额度会退回。',
    ],
    success: ['Its approvers are asked', '作废申请已提交'],
    inTrail: ['Asked to void it', '申请作废'],
    requires: 'reason',
    handlers: 'undoes',
  },
];

export const actionLabel = defineLabels({
  ...Object.fromEntries(ACTIONS.map(({ name, inTrail }) => [name, inTrail])),
  start: ['Submitted', '提交申请'],
  approve: ['Approved', '同意'],
  reject: ['Rejected', '驳回'],
  refuse: ['Refused for good', '拒绝'],
  claim: ['Claimed', '认领'],
  release: ['Released', '取消认领'],
  reassign: ['Reassigned to', '改派给'],
  move: ['Moved the request', '调整流程'],
  'set-variables': ['Changed the data', '修改数据'],
  fire: ['An event arrived', '事件触发'],
  'throw-error': ['Reported an error', '报告错误'],
  trigger: ['Let the process go on', '触发流程继续'],
  transfer: ['Transferred to', '转办给'],
  delegate: ['Delegated to', '委派给'],
  resolve: ['Handed back', '完成委派'],
  'add-signer': ['Added a signer:', '加签'],
  'remove-signer': ['Removed a signer:', '减签'],
  attach: ['Attached', '上传附件'],
  adopt: ['Brought it over from Flowable', '从 Flowable 接管'],
  change: ['Asked to change it', '申请变更'],
  settle: ['Decided on voiding or changing it', '处理作废或变更申请'],
  migrate: ['Moved it to a newer version', '迁移到新版本'],
  'edit-task': ['Edited a task', '修改任务'],
  'edit-instance': ['Edited the request', '修改申请信息'],
  reschedule: ['Rescheduled a timer', '调整定时器'],
  waive: ['Waived the control', '豁免管控规则'],
  'drop-job': ['Dropped a job', '删除作业'],
});

function routeOf({ instance, page }: RequestRecord, action: string): string {
  if (action === 'take-back') return path`/tasks/${page.takeBack[0] ?? ''}/take-back`;
  return path`/instances/${instance.id}/${action === 'comment' ? 'comments' : action}`;
}

interface ActionDialogProps extends ChangeDialogProps {
  record: RequestRecord;
  action: RequestAction;
}

function ActionDialog({ record, action, onChange, onClose }: ActionDialogProps) {
  const [route] = useState(() => routeOf(record, action.name));
  const [users, setUsers] = useState<string[]>([]);
  const people = action.people && textIn(action.people);
  return (
    <CommentDialog
      title={textIn(action.label)}
      submitKind={action.isFinal ? 'danger' : 'primary'}
      canSubmit={!people || users.length > 0}
      requires={action.requires}
      draft={route}
      success={textIn(action.success)}
      onSubmit={(comment) =>
        command(route, { comment, users: people ? users : undefined }).finally(onChange)
      }
      onClose={onClose}
    >
      {action.hint && (
        <Notice tone={action.isFinal ? 'danger' : 'neutral'}>{textIn(action.hint)}</Notice>
      )}
      {action.handlers && <WouldUndoNotice handlers={record.page[action.handlers]} />}
      {people && (
        <Field label={people} isGroup isRequired>
          <PeoplePicker label={people} isMultiple value={users} onValue={setUsers} />
        </Field>
      )}
    </CommentDialog>
  );
}

/** Menu items for those of the page that are allowed, and the dialog of the one that was picked. */
export function useRequestActions(record: RequestRecord, shownOn: Page, onChange: () => void) {
  const [opened, setOpened] = useState<RequestAction>();
  const { actions, takeBack } = record.page;
  // Taking a submission back is what a recall does.
  const approvedStep = stepOfTask(record, takeBack[0]);
  const isRecall =
    actions.includes('recall') &&
    isSubmitStep(record, approvedStep ?? '') &&
    !onlyFillsIn(record, approvedStep ?? '');
  const allowed = takeBack.length > 0 && !isRecall ? [...actions, 'take-back'] : actions;
  const { tasks } = record.instance;
  const waitsOnlyForMe = tasks.length > 0 && tasks.every(({ assignee }) => assignee === me().id);
  const items: (MenuItem & { name: string })[] = ACTIONS.filter(
    ({ name, pages }) =>
      pages.includes(shownOn) && allowed.includes(name) && !(name === 'urge' && waitsOnlyForMe),
  ).map((action) => ({
    name: action.name,
    label: textIn(action.label),
    icon: action.icon,
    isDanger: action.isFinal,
    onSelect: () => setOpened(action),
  }));
  const dialog = opened && (
    <ActionDialog
      record={record}
      action={opened}
      onChange={onChange}
      onClose={() => setOpened(undefined)}
    />
  );
  return { items, dialog };
}
