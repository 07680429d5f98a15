/** Asks every few seconds whether the reader's tasks have changed, while the page is in view. */
import { useEffect } from 'preact/hooks';
import { api } from '../../lib/api/client';
import type { Reply } from '../../lib/api/types';
import { Store } from '../../lib/store';

const POLL_MS = 3000;

export const openTasks = new Store<Reply<'/tasks/count'>>({ open: 0 });

export function refreshOpenTasks() {
  if (document.hidden) return;
  api.get<typeof openTasks.value>('/tasks/count').then(
    (latest) => {
      if (JSON.stringify(latest) !== JSON.stringify(openTasks.value)) openTasks.set(latest);
    },
    () => undefined, // The next poll tries again.
  );
}

export function usePollingOfOpenTasks() {
  useEffect(() => {
    refreshOpenTasks();
    const timer = setInterval(refreshOpenTasks, POLL_MS);
    document.addEventListener('visibilitychange', refreshOpenTasks);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', refreshOpenTasks);
    };
  }, []);
}
