/** Tells the reader how a task's data differs from what they saw. */
import { PencilLine } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { stringifyJson } from '../../lib/api/json';
import { Changes } from '../../domain/forms/Changes';
import { formatList } from '../../lib/i18n/format';
import { filesInOrder } from '../../domain/request/files';
import type { RequestRecord } from '../../domain/request/load';
import { me } from '../../domain/session/session';
import { Notice } from '../../ui';
import type { Attachment, TaskDetail, VariableChange } from '../../lib/api/types';
import { t } from './texts';

export interface News {
  changes: VariableChange[];
  files: Attachment[];
}

/** What has changed since the page first showed the task. */
export function useNews(task: TaskDetail, record: RequestRecord): News {
  const [first] = useState(task);
  const [before, now] = [first.variables ?? {}, task.variables ?? {}];
  const changes = Object.keys({ ...before, ...now })
    .map((name) => ({ name, from: before[name], to: now[name] }))
    .filter(({ from, to }) => stringifyJson(from ?? null) !== stringifyJson(to ?? null));
  const files = filesInOrder(record).slice(first.attachmentCount, task.attachmentCount);
  return { changes, files: files.filter(({ by }) => by !== me().id) };
}

interface NewsProps {
  task: TaskDetail;
  record: RequestRecord;
  news: News;
}

export function DataNews({ task, record, news: { changes, files } }: NewsProps) {
  if (changes.length + files.length === 0) return null;
  const names = formatList(files.map(({ name }) => name));
  return (
    <Notice
      tone="warning"
      icon={PencilLine}
      title={t(task.decision ? 'changedLater' : 'changedMeanwhile')}
    >
      <div class="stack-tight">
        {changes.length > 0 && (
          <Changes changes={changes} form={task.step.form ?? record.page.step.form} />
        )}
        {files.length > 0 && <p class="typed">{t('newFiles', { names })}</p>}
        {task.decision && <small>{t('asItWas')}</small>}
      </div>
    </Notice>
  );
}
