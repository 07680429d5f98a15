import { Check, Undo2 } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';
import { useAction } from '../../../ui/hooks';
import type { Variables } from '../../../lib/api/json';
import type { FormHandle } from '../../../domain/forms/editor';
import { StepForm } from '../../../domain/forms/StepForm';
import { useNames } from '../../../lib/api/names';
import { People } from '../../../domain/people/Person';
import { PeoplePicker } from '../../../domain/people/pickers';
import { RejectOfferDialog } from '../../../domain/reject/RejectDialog';
import { Button, ErrorNotice, Field, Notice, Select } from '../../../ui';
import { RoundBadge } from '../../../domain/workflow/labels';
import { textOf } from '../../../domain/forms/words';
import { t } from './texts';
import type { Play, TrialStep, TrialTask } from './trial';

interface Props {
  task: TrialTask;
  play: Play;
  nameOfStep: (id: string) => string;
}

function Unassigned({ task, play }: Props) {
  const assign = useAction((people: string[]) =>
    play({ action: 'reassign', task: task.id, people }),
  );
  return (
    <>
      <Notice tone="warning">{t('stuck')}</Notice>
      <Field label={t('assign')} isGroup>
        <PeoplePicker label={t('assign')} value={[]} onValue={assign.run} />
      </Field>
    </>
  );
}

function Acting({ task, play }: Props) {
  const { nameOf } = useNames();
  const form = useRef<FormHandle>(null);
  const [user, setUser] = useState(task.people[0] ?? '');
  const [isRejecting, setRejecting] = useState(false);
  const act = (step: TrialStep) => play({ user, task: task.id, ...step });
  const action = useAction(act, { showsError: true });
  async function approve(answer: Variables) {
    const filled = await form.current?.submit();
    if (filled) action.run({ action: 'approve', variables: { ...filled, ...answer } });
  }
  const { decision, hidden } = task.step;
  const { mode, items } = task.reject;
  const fillsIn = mode === 'return' && items.length === 0 && !task.actions.includes('refuse');
  const finishes = decision?.options.map(({ name, value }) => ({
    label: name ?? textOf(value),
    answer: { [decision.variable]: value },
  })) ?? [{ label: t(fillsIn ? 'submit' : 'approve'), answer: {} }];
  const seen = Object.entries(task.variables).filter(([name]) => !hidden.includes(name));
  return (
    <>
      {task.people.length > 1 && (
        <Field label={t('actAs')}>
          <Select
            options={task.people.map((id) => ({ value: id, label: nameOf(id) }))}
            value={user}
            onValue={setUser}
          />
        </Field>
      )}
      <StepForm step={task.step} variables={Object.fromEntries(seen)} handle={form} />
      <ErrorNotice error={action.error} />
      <div class="row">
        {finishes.map(({ label, answer }) => (
          <Button
            key={label}
            kind="primary"
            icon={decision ? undefined : Check}
            onClick={() => void approve(answer)}
          >
            {label}
          </Button>
        ))}
        {!fillsIn && (
          <Button kind="return" icon={Undo2} onClick={() => setRejecting(true)}>
            {t(mode === 'return' ? 'reject' : mode)}
          </Button>
        )}
        {task.actions.includes('refuse') && (
          <Button kind="quiet" onClick={() => action.run({ action: 'refuse' })}>
            {t('refuse')}
          </Button>
        )}
      </div>
      {isRejecting && (
        <RejectOfferDialog
          answer={task.reject}
          draft="trial comment"
          onReject={({ participants, ...rest }) =>
            act({ ...rest, people: participants, action: 'reject' })
          }
          onClose={() => setRejecting(false)}
        />
      )}
    </>
  );
}

export function TaskCard({
  isOpen,
  onOpen,
  ...props
}: Props & { isOpen: boolean; onOpen: () => void }) {
  const { task, nameOfStep } = props;
  const name = task.name ?? nameOfStep(task.activityId);
  const Body = task.people.length > 0 ? Acting : Unassigned;
  return (
    <section class="trial-card" aria-label={name}>
      <button type="button" class="row" aria-expanded={isOpen} onClick={onOpen}>
        <strong>{name}</strong>
        <RoundBadge roundNo={task.roundNo} />
        <span class="grow" />
        {task.people.length > 0 ? (
          <People ids={task.people} limit={2} />
        ) : (
          <span class="muted">{t('nobody')}</span>
        )}
      </button>
      {isOpen && (
        <div class="stack">
          <Body {...props} />
        </div>
      )}
    </section>
  );
}
