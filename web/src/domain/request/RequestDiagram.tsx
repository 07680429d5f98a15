import { path } from '../../lib/api/client';
import { withoutExpressions } from '../../lib/i18n/format';
import { useGet } from '../../ui/hooks';
import { Diagram } from '../diagram/Diagram';
import { Loaded } from '../../ui';
import type { Operation } from '../../lib/api/types';
import type { RequestRecord } from './load';
import { actionLabel } from './actions';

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

/** The model with the present position, the steps that were passed, and the rejects. */
export function RequestDiagram({ record }: { record: RequestRecord }) {
  const model = useGet<string>(path`/definitions/${record.instance.definitionId}/xml`);
  return (
    <Loaded from={model}>
      {(xml) => (
        <Diagram
          xml={xml.replace(/\sname=("[^"]*"|'[^']*')/g, withoutExpressions)}
          active={activeSteps(record)}
          finished={record.progress.passed}
          rejects={rejectArrows(record.operations)}
        />
      )}
    </Loaded>
  );
}
