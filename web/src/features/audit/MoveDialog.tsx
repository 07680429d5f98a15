/** An admin's move. The server tries it first, without keeping it, and that is the preview. */
import { useState } from 'preact/hooks';
import { api, path } from '../../lib/api/client';
import { useLoad } from '../../ui/hooks';
import { activityName, type RequestRecord } from '../../domain/request/load';
import { Checkbox, ErrorNotice, Facts, Field, toggled, type ChangeDialogProps } from '../../ui';
import { Picker } from '../../ui/Picker';
import { Assignees } from '../../domain/workflow/Assignees';
import { command } from '../../domain/workflow/command';
import { CommentDialog } from '../../domain/workflow/CommentDialog';
import { StatusBadge, stepName } from '../../domain/workflow/labels';
import type { Instance, Task } from '../../lib/api/types';
import { t } from './texts';

function taskList(tasks: Task[]) {
  if (tasks.length === 0) return null;
  return tasks.map((task) => (
    <div key={task.id} class="row">
      {stepName(task)}
      <Assignees task={task} />
    </div>
  ));
}

function Preview({ before, after }: { before: Instance; after: Instance }) {
  const isIn = ({ tasks }: Instance, task: Task) => tasks.some(({ id }) => id === task.id);
  return (
    <Field label={t('movePreview')} isGroup>
      <Facts
        facts={[
          [t('moveCancels'), taskList(before.tasks.filter((task) => !isIn(after, task)))],
          [t('moveOpens'), taskList(after.tasks.filter((task) => !isIn(before, task)))],
          [t('moveKeeps'), taskList(after.tasks.filter((task) => isIn(before, task)))],
          [t('moveStatus'), <StatusBadge status={after.status} />],
        ]}
      />
    </Field>
  );
}

/** Where tokens stand: the executions that have none below them. */
function occupiedSteps({ executions }: Instance): string[] {
  const parents = new Set(executions.map(({ parentId }) => parentId));
  const leaves = executions.filter(({ id }) => !parents.has(id));
  return [...new Set(leaves.flatMap(({ activityId }) => activityId ?? []))];
}

interface MoveDialogProps extends ChangeDialogProps {
  record: RequestRecord;
}

export function MoveDialog({ record, onChange, onClose }: MoveDialogProps) {
  const { instance, activities } = record;
  const route = path`/instances/${instance.id}/move`;
  const occupied = occupiedSteps(instance);
  const [from, setFrom] = useState(occupied);
  const [to, setTo] = useState<string[]>([]);
  const [force, setForce] = useState(false);
  const isChosen = from.length > 0 && to.length > 0;
  const trial = useLoad(
    async () =>
      isChosen ? api.ask<Instance>(route, { from, to, force }, { dryRun: true }) : undefined,
    [from, to, force],
  );
  const after = trial.isLoading || trial.error ? undefined : trial.data;

  const nameOf = (id: string) => activityName(record, id);
  const search = (text: string) =>
    Promise.resolve(
      activities
        .filter(({ inHandler }) => !inHandler)
        .map(({ id }) => ({ id, name: nameOf(id), detail: id }))
        .filter(({ id, name }) => `${name} ${id}`.toLowerCase().includes(text.toLowerCase())),
    );

  return (
    <CommentDialog
      title={t('move')}
      submitLabel={t('moveSubmit')}
      submitKind={force ? 'danger' : 'primary'}
      canSubmit={after !== undefined}
      requires="reason"
      draft={route}
      success={t('moveDone')}
      onSubmit={(comment) => command(route, { from, to, force, comment }).then(onChange)}
      onClose={onClose}
    >
      <Field label={t('moveFrom')} isGroup isRequired>
        {occupied.map((id) => (
          <Checkbox
            key={id}
            value={from.includes(id)}
            onValue={(isOn) => setFrom(toggled(from, id, isOn))}
          >
            {nameOf(id)}
          </Checkbox>
        ))}
      </Field>
      <Field label={t('moveTo')} isGroup isRequired>
        <Picker
          label={t('moveTo')}
          placeholder={t('findStep')}
          isMultiple
          value={to}
          onValue={setTo}
          search={search}
          nameOf={nameOf}
        />
      </Field>
      <ErrorNotice error={trial.error} onRetry={trial.reload} />
      {(force || trial.error?.code === 'move_unsafe') && (
        <Checkbox value={force} onValue={setForce}>
          {t('force')}
        </Checkbox>
      )}
      {after && <Preview before={instance} after={after} />}
    </CommentDialog>
  );
}
