import type { RequestRecord } from '../../domain/request/load';
import type { TaskDetail } from '../../lib/api/types';

export interface TaskDialogProps {
  task: TaskDetail;
  record: RequestRecord;
  /** Sends one of the task's actions, and moves on if the task is then no longer the reader's. */
  act: (action: string, body: object) => Promise<void>;
  onClose: () => void;
}

/** All of a task's dialogs share one text, so a reason typed in one is there in the next. */
export const commentDraft = (task: TaskDetail) => `comment ${task.id}`;

export const formDraft = (task: TaskDetail) => `form ${task.id}`;
