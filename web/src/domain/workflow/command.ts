import { api } from '../../lib/api/client';
import { refreshOpenTasks } from './openTasks';

/** Acts on a task or a request. Even a refusal may mean that the reader's tasks have changed. */
export function command<Answer>(route: string, body?: unknown): Promise<Answer> {
  return api.post<Answer>(route, body).finally(refreshOpenTasks);
}
