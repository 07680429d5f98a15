import { Ban, Check, Hand, Send, Undo2 } from 'lucide-preact';
import type { ComponentType } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { api, path } from '../../lib/api/client';
import { useAction } from '../../ui/hooks';
import type { FormHandle } from '../../domain/forms/editor';
import { StepForm } from '../../domain/forms/StepForm';
import { useRequestActions } from '../../domain/request/actions';
import { filesInOrder } from '../../domain/request/files';
import {
  isSubmitStep,
  loadRequest,
  useLiveLoad,
  type RequestRecord,
} from '../../domain/request/load';
import { RequestLayout } from '../../domain/request/RequestLayout';
import type { PageProps } from '../../lib/router/area';
import { goBack } from '../../lib/router/router';
import { Button, Loaded, Menu, toast, type MenuItem } from '../../ui';
import { useApprovers } from '../../domain/workflow/approvers';
import { command } from '../../domain/workflow/command';
import { dropDraft } from '../../domain/session/drafts';
import type { RejectTargets, TaskDetail } from '../../lib/api/types';
import { ApproveDialog, type Finish } from './ApproveDialog';
import {
  approversDraft,
  COMMENT_KINDS,
  commentDraft,
  formDraft,
  type TaskDialogProps,
} from './context';
import { useNews } from './DataNews';
import { RefuseDialog, taskActions } from './dialogs';
import { RejectOfferDialog } from '../../domain/reject/RejectDialog';
import { textOf } from '../../domain/forms/words';
import { TaskNotices } from './TaskNotices';
import { t } from './texts';

/** After these the reader may have more to do here. After any other, they go back to their list. */
const ACTIONS_THAT_STAY = ['claim', 'release', 'add-signer', 'remove-signer'];

function finishesOf(task: TaskDetail, isSubmit: boolean): Finish[] {
  if (task.actions.includes('resolve'))
    return [{ action: 'resolve', label: t('resolve'), success: t('resolved'), variables: {} }];
  if (!task.actions.includes('approve')) return [];
  const { decision } = task.step;
  if (decision)
    return decision.options.map(({ name, value }) => ({
      action: 'approve',
      label: name ?? textOf(value),
      success: t('decided'),
      variables: { [decision.variable]: value },
    }));
  const label = t(isSubmit ? (task.roundNo > 1 ? 'resubmit' : 'submit') : 'approve');
  return [
    { action: 'approve', label, success: t(isSubmit ? 'submitted' : 'approved'), variables: {} },
  ];
}

interface TaskProps {
  task: TaskDetail;
  record: RequestRecord;
  reload: () => void;
}

function Task({ task, record, reload }: TaskProps) {
  const form = useRef<FormHandle>(null);
  const [opened, setOpened] = useState<{ Dialog: ComponentType<TaskDialogProps> }>();
  const requestActions = useRequestActions(record, 'task', reload);
  const approvers = useApprovers(task.choices, approversDraft(task));
  const news = useNews(task, record);
  const isSubmit = isSubmitStep(record, task.activityId);
  const finishes = finishesOf(task, isSubmit);
  // Once editable, the form stays so: if somebody else closes the task, what was typed remains.
  const wasEditable = useRef(false);
  wasEditable.current ||= finishes.length > 0;

  /** A refusal often means that somebody else has acted, and the page should say who. */
  function reloadAndThrow(thrown: unknown): never {
    reload();
    throw thrown;
  }
  async function act(action: string, body: object) {
    await command(path`/tasks/${task.id}/${action}`, body).catch(reloadAndThrow);
    if (ACTIONS_THAT_STAY.includes(action)) {
      reload();
    } else {
      const comments = COMMENT_KINDS.map((kind) => commentDraft(task, kind));
      [formDraft(task), approversDraft(task), ...comments].forEach(dropDraft);
      goBack('/');
    }
  }
  const claiming = useAction(async (action: 'claim' | 'release') => {
    await act(action, {});
    toast(t(action === 'claim' ? 'claimed' : 'released'));
  });

  const finishing = useAction(async (chosen: Finish) => {
    const filled = await form.current?.submit();
    if (!approvers.check() || !filled) return;
    const finish = {
      ...chosen,
      variables: { ...filled, ...chosen.variables },
      approvers: task.choices.length > 0 ? approvers.changed : undefined,
      dataVersion: task.dataVersion,
    };
    setOpened({ Dialog: (props) => <ApproveDialog {...props} finish={finish} news={news} /> });
  });
  const rejecting = useAction(async () => {
    const answer = await api
      .get<RejectTargets>(path`/tasks/${task.id}/reject-targets`)
      .catch(reloadAndThrow);
    setOpened({
      Dialog: (props) => (
        <RejectOfferDialog
          answer={answer}
          draft={commentDraft(task, 'against')}
          onReject={(body) => props.act('reject', body)}
          onClose={props.onClose}
        />
      ),
    });
  });
  const open = (Dialog: ComponentType<TaskDialogProps>) => () => setOpened({ Dialog });
  const offered: (MenuItem & { name: string })[] = [
    ...taskActions().map((action) => ({ ...action, onSelect: open(action.Dialog) })),
    { name: 'release', label: t('release'), icon: Hand, onSelect: () => claiming.run('release') },
  ];
  const refuse = { label: t('refuse'), icon: Ban, isDanger: true, onSelect: open(RefuseDialog) };
  const more = [
    ...offered.filter(({ name }) => task.actions.includes(name)),
    ...requestActions.items,
    ...(task.actions.includes('refuse') ? [refuse] : []),
  ];

  const finishIcon = isSubmit ? Send : Check;
  const buttons = finishes.length + more.length > 0 && (
    <>
      {finishes.map((finish, index) => (
        <Button
          key={index}
          kind={finishes.length === 1 ? 'primary' : 'plain'}
          icon={finishes.length === 1 ? finishIcon : undefined}
          onClick={() => finishing.run(finish)}
        >
          {finish.label}
        </Button>
      ))}
      {task.actions.includes('reject') && !isSubmit && (
        <Button
          kind="return"
          icon={Undo2}
          isBusy={rejecting.isBusy}
          onClick={() => rejecting.run()}
        >
          {t('reject')}
        </Button>
      )}
      <Menu items={more} />
    </>
  );

  const dialogProps = { task, record, act, onClose: () => setOpened(undefined) };
  const editing = wasEditable.current ? { handle: form, draft: formDraft(task) } : {};
  return (
    <>
      <RequestLayout
        record={record}
        onChange={reload}
        notices={
          <TaskNotices
            task={task}
            record={record}
            news={news}
            onClaim={() => claiming.run('claim')}
          />
        }
        form={
          <StepForm
            step={task.step}
            variables={task.variables ?? record.instance.variables}
            states={task.states}
            computeAt={path`/tasks/${task.id}/compute`}
            {...editing}
          />
        }
        approvers={approvers.card}
        buttons={buttons}
      />
      {opened && <opened.Dialog {...dialogProps} />}
      {requestActions.dialog}
    </>
  );
}

export default function TaskPage({ params }: PageProps) {
  const loading = useLiveLoad(async () => {
    const task = await api.get<TaskDetail>(path`/tasks/${params.id ?? ''}`);
    const record = await loadRequest(task.instanceId);
    if (task.decision) return { task, record };
    // A file that came after the task was read is no part of the version that will be approved.
    const newer = filesInOrder(record).slice(task.attachmentCount);
    const attachments = record.attachments.filter((file) => !newer.includes(file));
    return { task, record: { ...record, attachments } };
  });
  return <Loaded from={loading}>{(loaded) => <Task {...loaded} reload={loading.reload} />}</Loaded>;
}
