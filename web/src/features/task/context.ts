import type { RequestRecord } from '../../domain/request/load';
import type { TaskDetail } from '../../lib/api/types';

export interface TaskDialogProps {
  task: TaskDetail;
  record: RequestRecord;
  /** Sends one of the task's actions, and moves on if the task is then no longer the reader's. */
  act: (action: string, body: object) => Promise<void>;
  onClose: () => void;
}

export const COMMENT_KINDS = ['for', 'against', 'handing on'] as const;

/** Dialogs of one kind share their text: a reason for a reject also serves for a refusal, but must
 * not be sent with an approval. */
export const commentDraft = (task: TaskDetail, kind: (typeof COMMENT_KINDS)[number]) =>
  `comment ${kind} ${task.id}`;

export const approversDraft = (task: TaskDetail) => `approvers ${task.id}`;

export const formDraft = (task: TaskDetail) => `form ${task.id}`;
