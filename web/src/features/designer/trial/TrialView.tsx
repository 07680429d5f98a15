import { RotateCcw, StepBack } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';
import { useAction } from '../../../ui/hooks';
import { flowElementsOf, processesOf, type Moddle } from '../../../domain/diagram/bpmn';
import { Diagram } from '../../../domain/diagram/Diagram';
import type { Sequence } from '../../../domain/diagram/stepList';
import { askedAt, StepProgress } from '../../../domain/steps/StepProgress';
import { Value } from '../../../domain/forms/Value';
import { Facts, IconButton, Loaded, Notice } from '../../../ui';
import { StatusBadge, toneOf } from '../../../domain/workflow/labels';
import type { Finding } from '../api';
import { Story } from '../controls/Story';
import { applyFix } from '../editor/fixes';
import { FindingList } from '../editor/FindingList';
import { labelOf } from '../../../modeling/kinds';
import type { Editor } from '../../../modeling/editor';
import { variablesOf } from '../../../modeling/variables';
import type { Variables } from '../../../lib/api/json';
import { recordOf } from '../../../modeling/record';
import { StartCard } from './StartCard';
import { TaskCard } from './TaskCard';
import { t } from './texts';
import { useTrial, type Play, type TrialState, type TrialStep } from './trial';
import './trial.css';
import { TrialLog } from './TrialLog';
import { WaitCard } from './WaitCard';
import { ExamplePeople } from './ExamplePeople';

interface Props {
  editor: Editor;
  process: Moddle;
  /** If given, the run is shown on it, and not on the diagram. */
  list?: Sequence;
  /** A broken control, whose story is played at once. */
  played?: Finding;
  onSelect: (id?: string | null) => void;
}

function positionOf(state?: TrialState) {
  const { operations = [], tasks = [], waits = [], passed } = state ?? {};
  return {
    active: [...tasks, ...waits].map(({ activityId }) => activityId),
    finished: passed,
    rejects: operations.flatMap(({ activityId: from, details }, index) =>
      from ? (details?.targets ?? []).map((to) => ({ from, to, label: String(index + 1) })) : [],
    ),
  };
}

/** The request's data, as its form would show it. */
function factsOf(editor: Editor, process: Moddle, values: Variables) {
  const { places } = recordOf(editor, process);
  const variables = variablesOf(editor, process);
  return Object.entries(values).map(([name, value]) => {
    const { label = name, directory: picker } = variables.find((each) => each.name === name) ?? {};
    const field = places.find(({ path }) => path === name)?.field;
    const component = field ?? (picker && { type: 'textfield', properties: { picker } });
    return [label, <Value value={value} component={component} />] as const;
  });
}

function Running(props: { state: TrialState; play: Play; nameOfStep: (id: string) => string }) {
  const { state, play, nameOfStep } = props;
  const { tasks, waits, operations } = state;
  const [chosenId, setChosenId] = useState<string>();
  const openId = (tasks.find(({ id }) => id === chosenId) ?? tasks[0])?.id;
  const soonest = waits.flatMap(({ dueAt }) => dueAt ?? []).sort()[0];
  return (
    <>
      {tasks.length > 0 && <h3>{t('open')}</h3>}
      {tasks.map((task) => (
        <TaskCard
          key={`${operations.length} ${task.id}`}
          {...props}
          task={task}
          isOpen={task.id === openId}
          onOpen={() => setChosenId(task.id)}
        />
      ))}
      {waits.length > 0 && <h3>{t('waiting')}</h3>}
      {waits.map((wait) => (
        <WaitCard
          key={wait.number}
          wait={wait}
          name={nameOfStep(wait.activityId)}
          isBehindAnother={wait.dueAt !== soonest}
          play={play}
        />
      ))}
    </>
  );
}

export function TrialView({ editor, process, list, played, onSelect }: Props) {
  const { opening, run, replay } = useTrial(editor, process.id, played?.run ?? undefined);
  const rewind = useAction(replay);
  const firstStep = useRef<TrialStep>();
  const steps = run?.steps ?? [];
  if (steps[0] && !steps[0].examplePeople) firstStep.current = steps[0];
  const instance = run?.state.instance;
  const play: Play = (step) => replay([...steps, step]);

  const elements = new Map(
    processesOf(editor.definitions)
      .flatMap(flowElementsOf)
      .map((each) => [each.id, each]),
  );
  function nameOfStep(id: string): string {
    const element = elements.get(id);
    return element ? labelOf(element) : id;
  }
  const data = factsOf(editor, process, instance?.variables ?? {});

  return (
    <ExamplePeople isOn={!!steps[0]?.examplePeople}>
      <div class="designer-body">
        <div class="designer-middle">
          <div class="trial-diagram">
            {list && (
              <StepProgress
                list={list}
                active={positionOf(run?.state).active}
                passed={run?.state.passed ?? []}
                partiesAt={(node) => askedAt(run?.state.tasks ?? [], node)}
              />
            )}
            {!list && opening.data && (
              <Diagram
                xml={opening.data.xml}
                processId={process.id}
                height="fill"
                {...positionOf(run?.state)}
              />
            )}
          </div>
          {run && instance && (
            <TrialLog operations={run.state.operations} nameOfStep={nameOfStep} />
          )}
        </div>
        <aside class="trial-panel" aria-label={t('title')}>
          <header class="row">
            <h2>{t('title')}</h2>
            <span class="grow">{instance && <StatusBadge status={instance.status} />}</span>
            <IconButton
              icon={StepBack}
              label={t('back')}
              disabled={!instance}
              onClick={() => rewind.run(steps.slice(0, -1))}
            />
            <IconButton
              icon={RotateCcw}
              label={t('restart')}
              disabled={!instance}
              onClick={() => rewind.run([])}
            />
          </header>
          <Loaded from={opening}>
            {({ errors }) =>
              errors.length > 0 && (
                <>
                  <Notice tone="danger" title={t('blocked')} />
                  <FindingList
                    findings={errors}
                    onSelect={({ elementId }) => onSelect(elementId)}
                    onFix={(fixed) => applyFix(editor, fixed)}
                  />
                </>
              )
            }
          </Loaded>
          {run?.refusal && (
            <Notice tone="danger" title={t('stopped')}>
              <div class="stack-tight">
                <Story story={played?.story} />
                {run.refusal.message}
              </div>
            </Notice>
          )}
          {run && !instance && (
            <StartCard
              state={run.state}
              earlier={firstStep.current}
              play={play}
              nameOfStep={nameOfStep}
            />
          )}
          {instance?.endedAt && <Notice tone={toneOf(instance.status)} title={t('ended')} />}
          {run && instance && <Running state={run.state} play={play} nameOfStep={nameOfStep} />}
          {data.length > 0 && (
            <details open={!!instance?.endedAt}>
              <summary>{t('variables')}</summary>
              <Facts facts={data} />
            </details>
          )}
        </aside>
      </div>
    </ExamplePeople>
  );
}
