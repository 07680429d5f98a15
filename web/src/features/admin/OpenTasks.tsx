import { useState } from 'preact/hooks';
import { path } from '../../lib/api/client';
import { PeoplePicker } from '../../domain/people/pickers';
import { may } from '../../domain/session/session';
import { Button, Field, Table, Time, type ChangeDialogProps, type Column } from '../../ui';
import { Assignees } from '../../domain/workflow/Assignees';
import { command } from '../../domain/workflow/command';
import { CommentDialog } from '../../domain/workflow/CommentDialog';
import { stepName } from '../../domain/workflow/labels';
import { useSecondSeat } from '../../domain/workflow/secondSeat';
import type { Task } from '../../domain/workflow/types';
import { t } from './texts';

function ReassignDialog({ task, onChange, onClose }: ChangeDialogProps & { task: Task }) {
  const [people, setPeople] = useState<string[]>([]);
  const secondSeat = useSecondSeat(people[0]);
  const route = path`/tasks/${task.id}/reassign`;
  return (
    <CommentDialog
      title={t('reassignTitle', { step: stepName(task) })}
      submitLabel={t('reassign')}
      canSubmit={people.length > 0}
      draft={route}
      success={t('reassigned')}
      onSubmit={(comment) =>
        command(route, { user: people[0], comment, ...secondSeat.body }).then(
          onChange,
          secondSeat.rethrow,
        )
      }
      onClose={onClose}
    >
      <Field label={t('to')} isGroup isRequired>
        <PeoplePicker label={t('to')} value={people} onValue={setPeople} />
      </Field>
      {secondSeat.question}
    </CommentDialog>
  );
}

interface OpenTasksProps<Row> {
  tasks: Row[];
  firstColumn?: Column<Row>;
  onChange: () => void;
}

/** Tasks with whom they wait for. An admin can give each to somebody else. */
export function OpenTasks<Row extends Task>({ tasks, firstColumn, onChange }: OpenTasksProps<Row>) {
  const [reassigning, setReassigning] = useState<Task>();
  const columns: Column<Row>[] = [
    ...(firstColumn ? [firstColumn] : []),
    { title: t('step'), cell: stepName },
    { title: t('waitsFor'), cell: (task) => <Assignees task={task} /> },
    { title: t('since'), cell: (task) => <Time at={task.createdAt} /> },
  ];
  const button = (task: Row) => (
    <Button isSmall onClick={() => setReassigning(task)}>
      {t('reassign')}
    </Button>
  );
  if (may('mendRequests')) columns.push({ title: '', cell: button, isRight: true });
  return (
    <>
      <Table columns={columns} rows={tasks} keyOf={({ id }) => id} />
      {reassigning && (
        <ReassignDialog
          task={reassigning}
          onChange={onChange}
          onClose={() => setReassigning(undefined)}
        />
      )}
    </>
  );
}
