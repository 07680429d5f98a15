import { useRef, useState } from 'preact/hooks';
import { path, type Page } from '../../lib/api/client';
import { useGet } from '../../ui/hooks';
import { Changes } from '../../domain/forms/Changes';
import { common } from '../../lib/i18n/common';
import { formatList } from '../../lib/i18n/format';
import { useNames } from '../../lib/api/names';
import { Link } from '../../lib/router/router';
import { Badge, Button, Dialog, Field, FormDialog, TextArea, toast } from '../../ui';
import { command } from '../../domain/workflow/command';
import { stepName, titleOfTask } from '../../domain/workflow/labels';
import type { TaskDetail, TaskOutcome, TaskRow, VariableChange } from '../../lib/api/types';
import { Summary } from './RequestRow';
import { t } from './texts';

interface DataChange {
  changes?: VariableChange[];
  files?: string[];
}

interface BatchProps {
  tasks: TaskRow[];
  onClose: () => void;
}

function WhatChanged({ id, changes = [], files = [] }: DataChange & { id: string }) {
  const { data: task, isLoading } = useGet<TaskDetail>(path`/tasks/${id}`);
  return (
    <div class="stack-tight">
      <p class="muted">{t('changedMeanwhile')}</p>
      {!isLoading && changes.length > 0 && <Changes changes={changes} form={task?.step.form} />}
      {files.length > 0 && <p class="typed">{t('newFiles', { names: formatList(files) })}</p>}
    </div>
  );
}

function Chosen({ tasks }: { tasks: TaskRow[] }) {
  const { nameOf } = useNames();
  return (
    <ul class="plain-list stack-tight batch-list" tabIndex={0}>
      {tasks.map((task) => (
        <li key={task.id}>
          <strong class="typed">{titleOfTask(task)}</strong>{' '}
          <small class="muted">
            {task.initiator && `${nameOf(task.initiator)} · `}
            {stepName(task)}
          </small>
          <Summary request={task} title={titleOfTask(task)} />
        </li>
      ))}
    </ul>
  );
}

function Results({ tasks, failures, onClose }: BatchProps & { failures: TaskOutcome[] }) {
  const { messageOf } = useNames();
  const counts = { approved: tasks.length - failures.length, failed: failures.length };
  const close = <Button onClick={onClose}>{common('close')}</Button>;
  return (
    <Dialog title={t('batchResult', counts)} onClose={onClose} footer={close}>
      <ul class="plain-list stack">
        {tasks.map((task) => {
          const error = failures.find(({ id }) => id === task.id)?.error;
          return (
            <li key={task.id}>
              <div class="row">
                <Link to={`/tasks/${task.id}`}>{titleOfTask(task)}</Link>
                <Badge tone={error ? 'danger' : 'success'}>
                  {t(error ? 'failed' : 'approved')}
                </Badge>
              </div>
              {error?.code === 'data_changed' ? (
                <WhatChanged id={task.id} {...error.params} />
              ) : (
                error && <p class="muted">{messageOf(error)}</p>
              )}
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}

/** Approves several tasks. If any fails, it stays open with the result of each. */
export function BatchDialog({
  tasks,
  leavesOwnOut,
  onClose,
}: BatchProps & { leavesOwnOut: boolean }) {
  const [comment, setComment] = useState('');
  const [showsResults, setShowsResults] = useState(false);
  const failures = useRef<TaskOutcome[]>([]);

  async function approve() {
    const body = {
      tasks: tasks.map(({ id }) => id),
      dataVersions: Object.fromEntries(tasks.map(({ id, dataVersion }) => [id, dataVersion])),
      comment: comment.trim() || undefined,
    };
    const { items } = await command<Page<TaskOutcome>>('/tasks/approve', body);
    failures.current = items.filter(({ error }) => error);
    if (failures.current.length === 0) toast(t('batchDone', { count: items.length }));
  }

  if (showsResults) return <Results tasks={tasks} failures={failures.current} onClose={onClose} />;
  return (
    <FormDialog
      title={t('batchTitle', { count: tasks.length })}
      submitLabel={t('approve')}
      onSubmit={approve}
      onClose={() => (failures.current.length > 0 ? setShowsResults(true) : onClose())}
    >
      <Chosen tasks={tasks} />
      {leavesOwnOut && <small class="muted">{t('ownLeftOut')}</small>}
      <Field label={t('comment')} hint={t('commentHint')}>
        <TextArea value={comment} onValue={setComment} />
      </Field>
    </FormDialog>
  );
}
