import { allPages, api, getAll, path } from '../../../lib/api/client';
import type { Item, ModelVersion, RunningVersion } from '../../../lib/api/types';

export interface Plan {
  fromVersion: number;
  version: number;
  /** From ids of the old version to ids of the new. */
  mapping: Record<string, string>;
  comment?: string;
}

export type Outcome = Item<'/processes/{key}/migrate', 'post'>;

const MOVES_PER_CALL = 200;

export const loadRunning = () => getAll<RunningVersion>('/processes/running');

export const onOlderVersions = (model: ModelVersion, running: RunningVersion[]) =>
  running.filter(({ key, version }) => key === model.key && version < model.version);

export function migrateAll(key: string, plan: Plan, { dryRun }: { dryRun: boolean }) {
  const send = dryRun ? api.ask : api.post;
  return allPages<Outcome>((after) =>
    send(path`/processes/${key}/migrate`, plan, { dryRun, limit: MOVES_PER_CALL, after }),
  );
}
