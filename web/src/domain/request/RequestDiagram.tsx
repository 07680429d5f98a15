import { useState } from 'preact/hooks';
import { api, path } from '../../lib/api/client';
import { withoutExpressions } from '../../lib/i18n/format';
import { defineTexts } from '../../lib/i18n/texts';
import { useLoad } from '../../ui/hooks';
import { is, type Moddle } from '../diagram/bpmn';
import { askedAt, StepProgress, type Party, type StepState } from '../steps/StepProgress';
import { Diagram } from '../diagram/Diagram';
import { Loaded, Tabs } from '../../ui';
import type { Operation } from '../../lib/api/types';
import type { RequestRecord } from './load';
import { actionLabel } from './actions';

const t = defineTexts({ steps: ['Steps', '步骤'], diagram: ['Diagram', '流程图'] });

const VIEWS = ['steps', 'diagram'] as const;

/** One arrow for each pair of steps, with how often it was taken. */
function rejectArrows(operations: Operation[]) {
  const arrows = new Map<string, { from: string; to: string; count: number }>();
  for (const operation of operations) {
    const from = operation.details.source;
    if (!from) continue;
    for (const to of operation.details.targets ?? []) {
      const key = `${from} ${to}`;
      arrows.set(key, { from, to, count: (arrows.get(key)?.count ?? 0) + 1 });
    }
  }
  return [...arrows.values()].map(({ from, to, count }) => ({
    from,
    to,
    label: count > 1 ? `${actionLabel('reject')} × ${count}` : actionLabel('reject'),
  }));
}

function activeSteps({ instance }: RequestRecord): string[] {
  const running = instance.executions.filter(({ active }) => active);
  return [
    ...new Set([...running, ...instance.tasks].flatMap(({ activityId }) => activityId ?? [])),
  ];
}

function partiesAt(record: RequestRecord, node: Moddle, state: StepState): Party[] {
  const { instance, rounds, progress } = record;
  const isHere = ({ activityId }: { activityId: string }) => activityId === node.id;
  if (state === 'active') return askedAt(instance.tasks, node);
  if (state === 'idle') return progress.ahead?.items.filter(isHere) ?? [];
  const deciders =
    rounds
      .filter(isHere)
      .at(-1)
      ?.opinions.map(({ user }) => user) ?? [];
  const people = is(node, 'StartEvent') ? [instance.initiator] : deciders;
  return [{ people: people.flatMap((id) => id ?? []), groups: [] }];
}

async function loadModel({ instance }: RequestRecord) {
  const [xml, { listInFile }] = await Promise.all([
    api.get<string>(path`/definitions/${instance.definitionId}/xml`),
    import('../diagram/fileList'),
  ]);
  // A file that cannot be read is left to the diagram, which says so.
  return { xml, list: await listInFile(xml, instance.key).catch(() => undefined) };
}

/** The model with the present position and the steps that were passed: as a list where it is one,
 * and as a diagram, which also has the rejects. */
export function RequestDiagram({ record }: { record: RequestRecord }) {
  const model = useLoad(() => loadModel(record), [record.instance.definitionId]);
  const [view, setView] = useState<(typeof VIEWS)[number]>('steps');
  const tabs = VIEWS.map((value) => ({ value, label: t(value) }));
  const { passed, undone } = record.progress;
  const undoing = record.instance.undoing?.map(({ activityId }) => activityId) ?? [];
  return (
    <Loaded from={model}>
      {({ xml, list }) => (
        <>
          {list && <Tabs tabs={tabs} value={view} onValue={setView} />}
          {list && view === 'steps' ? (
            <StepProgress
              list={list}
              active={activeSteps(record)}
              passed={passed}
              undoing={undoing}
              undone={undone}
              refusedAt={record.rounds.find(({ decision }) => decision === 'refused')?.activityId}
              partiesAt={(node, state) => partiesAt(record, node, state)}
            />
          ) : (
            <Diagram
              xml={xml.replace(/\sname=("[^"]*"|'[^']*')/g, withoutExpressions)}
              active={activeSteps(record)}
              finished={passed.filter((id) => !undone.includes(id) && !undoing.includes(id))}
              rejects={rejectArrows(record.operations)}
            />
          )}
        </>
      )}
    </Loaded>
  );
}
