import { api, path } from '../api/client';
import { useLoad } from '../api/hooks';
import type { Variables } from '../api/json';
import { variableLabel } from '../forms/Changes';
import { Field } from '../ui';
import { CommentDialog } from '../workflow/CommentDialog';
import { Route } from '../workflow/Route';
import type { Approvers, Prediction } from '../workflow/types';
import { commentDraft, type TaskDialogProps } from './context';
import { t } from './texts';

/** One way to finish a task: approve, submit, hand back, or a decision that the model draws. */
export interface Finish {
  action: 'approve' | 'resolve';
  label: string;
  success: string;
  variables: Variables;
  approvers?: Approvers;
}

function WhatFollows({ task, record, finish }: TaskDialogProps & { finish: Finish }) {
  const { variables, approvers } = finish;
  const route = path`/tasks/${task.id}/preview`;
  const { data } = useLoad(() => api.ask<Prediction>(route, { variables, approvers }), []);
  if (!data?.items.length) return null;
  return (
    <Field label={t('whatFollows')} isGroup>
      <Route steps={data.items} labelOf={(name) => variableLabel(record.page.step.form, name)} />
      {data.stoppedBy && <small class="muted">{data.stoppedBy}</small>}
    </Field>
  );
}

export function ApproveDialog(props: TaskDialogProps & { finish: Finish }) {
  const { task, record, finish, act, onClose } = props;
  const { action, label, success, variables, approvers } = finish;
  const isOnTheWayBack = action === 'approve' && record.instance.status === 'returned';
  return (
    <CommentDialog
      title={label}
      draft={commentDraft(task)}
      success={success}
      onSubmit={(comment) => act(action, { comment, variables, approvers })}
      onClose={onClose}
    >
      {isOnTheWayBack && <WhatFollows {...props} />}
    </CommentDialog>
  );
}
