import { useRef, useState } from 'preact/hooks';
import type { Page } from '../api/client';
import { common } from '../i18n/common';
import { Link } from '../router/router';
import { Badge, Button, Dialog, Field, FormDialog, TextArea, toast } from '../ui';
import { command } from '../workflow/command';
import { titleOfTask } from '../workflow/labels';
import type { TaskRow } from '../workflow/types';
import { t } from './texts';

interface Result {
  id: string;
  error?: { message: string } | null;
}

interface BatchProps {
  tasks: TaskRow[];
  onClose: () => void;
}

function Results({ tasks, failures, onClose }: BatchProps & { failures: Result[] }) {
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
              {error && <p class="muted">{error.message}</p>}
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}

/** Approves several tasks. If any fails, it stays open with the result of each. */
export function BatchDialog({ tasks, onClose }: BatchProps) {
  const [comment, setComment] = useState('');
  const [showsResults, setShowsResults] = useState(false);
  const failures = useRef<Result[]>([]);

  async function approve() {
    const body = { tasks: tasks.map(({ id }) => id), comment: comment.trim() || undefined };
    const { items } = await command<Page<Result>>('/tasks/approve', body);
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
      <Field label={t('comment')} hint={t('commentHint')}>
        <TextArea value={comment} onValue={setComment} />
      </Field>
    </FormDialog>
  );
}
