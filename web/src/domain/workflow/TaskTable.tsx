import { useState } from 'preact/hooks';
import { path } from '../../lib/api/client';
import { PeoplePicker } from '../people/pickers';
import { may } from '../session/session';
import { Button, Field, Table, Time, type ChangeDialogProps, type Column } from '../../ui';
import { Assignees } from './Assignees';
import { command } from './command';
import { CommentDialog } from './CommentDialog';
import { stepName } from './labels';
import { useSecondSeat } from './secondSeat';
import type { Task } from '../../lib/api/types';
import { defineTexts } from '../../lib/i18n/texts';

const t = defineTexts({
  step: ['Step', '节点'],
  waitsFor: ['Waiting for', '处理人'],
  since: ['Since', '到达时间'],
  reassign: ['Reassign', '改派'],
  reassignTitle: ['Reassign “{step}”', '改派“{step}”'],
  reassigned: ['The task is reassigned', '已改派'],
  to: ['To', '交给'],
});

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

interface TaskTableProps<Row> {
  tasks: Row[];
  firstColumn?: Column<Row>;
  onChange: () => void;
}

/** Tasks with whom they wait for. An admin or owner can give each to somebody else. */
export function TaskTable<Row extends Task>({ tasks, firstColumn, onChange }: TaskTableProps<Row>) {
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
  if (may('mendOwned')) columns.push({ title: '', cell: button, isRight: true });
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
