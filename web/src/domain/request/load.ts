import { useEffect } from 'preact/hooks';
import { api, getAll, path, type Page } from '../../lib/api/client';
import { useLoad, type Loading } from '../../ui/hooks';
import { NO_STEP } from '../forms/schema';
import { stepName } from '../workflow/labels';
import { openTasks } from '../workflow/openTasks';
import { addKeptLabels } from './keptLabels';
import type {
  Activity,
  Attachment,
  Instance,
  InstancePage,
  Operation,
  Progress,
  Round,
  Step,
} from '../../lib/api/types';

/** All that a page shows of one request. */
export interface RequestRecord {
  instance: Instance;
  page: InstancePage & { step: Step };
  rounds: Round[];
  operations: Operation[];
  attachments: Attachment[];
  activities: Activity[];
  progress: Progress;
}

export async function loadRequest(id: string): Promise<RequestRecord> {
  const route = path`/instances/${id}`;
  const [instance, page, rounds, operations, attachments, { items: activities }, progress] =
    await Promise.all([
      api.get<Instance>(route),
      api.get<InstancePage>(`${route}/page`),
      getAll<Round>(`${route}/rounds`),
      getAll<Operation>(`${route}/audit`),
      getAll<Attachment>(`${route}/attachments`),
      api.get<Page<Activity>>(`${route}/activities`),
      api.get<Progress>(`${route}/progress`),
    ]);
  addKeptLabels(page.step?.form ?? {}, page.states, operations);
  return {
    instance,
    page: { ...page, step: page.step ?? NO_STEP },
    rounds,
    operations,
    attachments,
    activities,
    progress,
  };
}

/** Loads again whenever the reader's tasks change, since this request may be why, and when they
 * come back to the tab. */
export function useLiveLoad<Data>(load: () => Promise<Data>): Loading<Data> {
  const loading = useLoad(load, []);
  useEffect(() => openTasks.subscribe(loading.reload), []);
  useEffect(() => {
    const reloadIfShown = () => {
      if (!document.hidden) loading.reload();
    };
    document.addEventListener('visibilitychange', reloadIfShown);
    return () => document.removeEventListener('visibilitychange', reloadIfShown);
  }, []);
  return loading;
}

export function activityName({ activities, rounds, instance }: RequestRecord, id: string): string {
  const name =
    activities.find((activity) => activity.id === id)?.name ??
    rounds.find((round) => round.activityId === id)?.name ??
    instance.undoing?.find(({ handlerId }) => handlerId === id)?.handlerName;
  return stepName({ name, activityId: id });
}

export function isStartEvent({ activities }: RequestRecord, activityId: string): boolean {
  return activities.some(({ id, type }) => id === activityId && type === 'startEvent');
}

export const onlyFillsIn = ({ activities }: RequestRecord, activityId: string) =>
  activities.some((each) => each.id === activityId && each.onlyFillsIn);

/** Whether the initiator hands the request in here, or somebody fills it in, so that finishing reads
 * as "submit" and not as "approve". */
export function isSubmitStep(record: RequestRecord, activityId: string): boolean {
  if (onlyFillsIn(record, activityId)) return true;
  const [first] = record.rounds;
  const isOwn = record.activities.some(({ id, byInitiator }) => id === activityId && byInitiator);
  return isStartEvent(record, activityId) || (first?.activityId === activityId && isOwn);
}

/** The activity of one of the request's tasks, open or closed. */
export function stepOfTask({ rounds, instance }: RequestRecord, taskId: string | null | undefined) {
  const round = rounds.find(({ opinions, cancelled }) =>
    [...opinions, ...cancelled].some((opinion) => opinion.taskId === taskId),
  );
  return (round ?? instance.tasks.find(({ id }) => id === taskId))?.activityId;
}
