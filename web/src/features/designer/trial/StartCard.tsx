import { Play as PlayIcon } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';
import { useAction } from '../../../ui/hooks';
import type { FormHandle } from '../../../domain/forms/editor';
import { StepForm } from '../../../domain/forms/StepForm';
import { PeoplePicker } from '../../../domain/people/pickers';
import { me } from '../../../domain/session/session';
import type { Approvers } from '../../../lib/api/types';
import { Button, ErrorNotice, Field, Select } from '../../../ui';
import { t } from './texts';
import type { Play, TrialState, TrialStep } from './trial';

interface Props {
  state: TrialState;
  /** The start of the run before, to begin from. */
  earlier?: TrialStep;
  play: Play;
  nameOfStep: (id: string) => string;
}

export function StartCard({ state: { starts, choices }, earlier, play, nameOfStep }: Props) {
  const form = useRef<FormHandle>(null);
  const [startId, setStartId] = useState(earlier?.startEvent);
  const [initiator, setInitiator] = useState([earlier?.user ?? me().id]);
  const [approvers, setApprovers] = useState((earlier?.approvers ?? {}) as Approvers);
  const start =
    starts.find(({ activityId }) => activityId === startId) ??
    starts.find(({ byPerson }) => byPerson) ??
    starts[0];
  const action = useAction(
    async () => {
      const changed = await form.current?.submit();
      if (!changed || !start) return;
      const variables = { ...earlier?.variables, ...changed };
      const user = start.byPerson ? initiator[0] : undefined;
      await play({ action: 'start', startEvent: start.activityId, user, variables, approvers });
    },
    { showsError: true },
  );
  if (!start) return null;
  return (
    <div class="stack">
      <p class="muted">{t('intro')}</p>
      {starts.length > 1 && (
        <Field label={t('startEvent')}>
          <Select
            options={starts.map(({ activityId }) => ({
              value: activityId,
              label: nameOfStep(activityId),
            }))}
            value={start.activityId}
            onValue={setStartId}
          />
        </Field>
      )}
      {start.byPerson && (
        <Field label={t('initiator')} isGroup>
          <PeoplePicker label={t('initiator')} value={initiator} onValue={setInitiator} />
        </Field>
      )}
      <StepForm
        key={start.activityId}
        step={start}
        variables={earlier?.variables ?? {}}
        isNew
        handle={form}
      />
      {choices.map(({ activityId, name, multiple }) => (
        <Field key={activityId} label={name ?? activityId} isGroup>
          <PeoplePicker
            label={name ?? activityId}
            isMultiple={multiple}
            value={approvers[activityId] ?? []}
            onValue={(people) => setApprovers({ ...approvers, [activityId]: people })}
          />
        </Field>
      ))}
      <ErrorNotice error={action.error} />
      <Button
        kind="primary"
        icon={PlayIcon}
        disabled={start.byPerson && initiator.length === 0}
        isBusy={action.isBusy}
        onClick={() => action.run()}
      >
        {t('start')}
      </Button>
    </div>
  );
}
