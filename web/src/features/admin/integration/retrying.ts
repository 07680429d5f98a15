/** A retry only puts work back in its queue, so the page looks at what then becomes of it. */
import { api, getAll, path } from '../../../lib/api/client';
import { ApiError } from '../../../lib/api/error';
import type { Job, Reply } from '../../../lib/api/types';
import { defineTexts } from '../../../lib/i18n/texts';
import { toast } from '../../../ui';

const t = defineTexts({
  failed: ['It failed again.', '重试仍然失败。'],
  ran: ['The job has run', '作业已执行'],
  delivered: ['Delivered', '已投递'],
  queued: ['Queued. The outcome is not known yet.', '已加入队列，结果尚未确定。'],
});

const PAUSES_MS = [300, 500, 700, 1000, 1500, 2000];

/** `isOver` throws if the work has failed. */
async function follow(isOver: () => Promise<boolean>, success: string) {
  for (const pauseMs of PAUSES_MS) {
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    if (await isOver()) {
      toast(success);
      return;
    }
  }
  toast(t('queued'), 'info');
}

export async function retryJob({ id, instanceId }: Job) {
  await api.post(path`/jobs/${id}/retry`);
  await follow(async () => {
    const job = (await getAll<Job>('/jobs', { instanceId })).find((each) => each.id === id);
    if (job && (!job.dueAt || (job.state === 'timer' && Date.parse(job.dueAt) > Date.now())))
      throw ApiError.of(t('failed'), job.lastError?.slice(0, 200));
    return !job;
  }, t('ran'));
}

/** Follows events or mail that have been queued again. */
export function followDeliveries(ids: string[], success = t('delivered')) {
  async function isDelivered(id: string) {
    const entry = await api
      .get<Reply<'/outbox/{id}'>>(path`/outbox/${id}`)
      .catch((thrown: unknown) => {
        if (ApiError.from(thrown).status !== 404) throw thrown;
      });
    if (entry?.error) throw ApiError.of(t('failed'), entry.error.message);
    return !entry;
  }
  return follow(async () => (await Promise.all(ids.map(isDelivered))).every(Boolean), success);
}
