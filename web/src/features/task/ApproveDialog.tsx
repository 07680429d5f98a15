import { api, path } from '../../lib/api/client';
import { ApiError } from '../../lib/api/error';
import { useLoad } from '../../ui/hooks';
import type { Variables } from '../../lib/api/json';
import { variableLabel } from '../../domain/forms/Changes';
import { Field, toastError } from '../../ui';
import { CommentDialog } from '../../domain/workflow/CommentDialog';
import { Route } from '../../domain/workflow/Route';
import type { Approvers, PredictedRoute } from '../../lib/api/types';
import { commentDraft, type TaskDialogProps } from './context';
import { DataNews, type News } from './DataNews';
import { t } from './texts';

/** One way to finish a task: approve, submit, hand back, or a decision that the model draws. */
export interface Finish {
  action: 'approve' | 'resolve';
  label: string;
  success: string;
  variables: Variables;
  approvers?: Approvers;
  /** Of the data that the page showed when this was chosen. */
  dataVersion?: string | null;
}

function WhatFollows({ task, record, finish }: TaskDialogProps & { finish: Finish }) {
  const { variables, approvers } = finish;
  const route = path`/tasks/${task.id}/preview`;
  const { data } = useLoad(() => api.ask<PredictedRoute>(route, { variables, approvers }), []);
  if (!data?.items.length) return null;
  return (
    <Field label={t('whatFollows')} isGroup>
      <Route steps={data.items} labelOf={(name) => variableLabel(record.page.step.form, name)} />
      {data.stoppedBy && <small class="muted">{data.stoppedBy}</small>}
    </Field>
  );
}

export function ApproveDialog(props: TaskDialogProps & { finish: Finish; news: News }) {
  const { task, record, finish, news, act, onClose } = props;
  const { action, label, success, variables, approvers, dataVersion } = finish;
  const isOnTheWayBack = action === 'approve' && record.instance.status === 'returned';

  /** If the data has moved on, the page shows how, and the comment stays in its draft. */
  async function send(comment: string | undefined) {
    try {
      await act(action, { comment, variables, approvers, dataVersion });
    } catch (thrown) {
      if (ApiError.from(thrown).code === 'data_changed') {
        onClose();
        toastError(ApiError.of(t('lookAgain')));
        window.scrollTo(0, 0);
      }
      throw thrown;
    }
  }
  return (
    <CommentDialog
      title={label}
      draft={commentDraft(task, 'for')}
      success={success}
      onSubmit={send}
      onClose={onClose}
    >
      <DataNews task={task} record={record} news={news} />
      {isOnTheWayBack && <WhatFollows {...props} />}
    </CommentDialog>
  );
}
