import { CircleCheck, RotateCw } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api, path } from '../../../lib/api/client';
import type { DeadLetter, Reply } from '../../../lib/api/types';
import { useAction, usePaged } from '../../../ui/hooks';
import { formatList } from '../../../lib/i18n/format';
import { defineLabels, defineTexts } from '../../../lib/i18n/texts';
import { Link, useQueryValue } from '../../../lib/router/router';
import {
  Button,
  buttonsColumn,
  Empty,
  FormDialog,
  Noted,
  Notice,
  PagedTable,
  PageHeader,
  Tabs,
  Time,
  toast,
  type Column,
} from '../../../ui';
import { ContentDialog, DiscardDialog } from './dialogs';
import { eventLabel } from './endpointTexts';
import { Problem, RefreshButton, RetryButton } from './listParts';
import { followDeliveries } from './retrying';
import { outcomeLabel, shared } from './texts';

const t = defineTexts({
  title: ['Dead letters', '死信'],
  subtitle: [
    'What could not be delivered, coming in or going out. Failed service tasks are under Jobs.',
    '未能投递的消息、事件和通知。失败的服务任务见“作业”。',
  ],
  empty: ['There is no dead letter', '没有死信'],
  what: ['What', '内容'],
  request: ['Its request', '相关申请'],
  party: ['From or to', '来源或去向'],
  cause: ['Cause', '原因'],
  at: ['Sent', '发出时间'],
  retryAll: ['Retry all outgoing', '重发全部事件和通知'],
  retryAllHint: [
    'Every dead event and notice is sent again. Incoming messages stay as they are.',
    '所有未送达的事件和通知都将重新发送，收到的消息不受影响。',
  ],
  going: ['Deliveries are going through again', '已恢复投递'],
  queued: ['{count} queued to be sent again', '已将 {count} 条加入发送队列'],
});

const KINDS = ['message', 'signal', 'unreadable', 'event', 'mail', 'chat'] as const;

const kindLabel = defineLabels({
  message: ['Message', '消息'],
  signal: ['Signal', '信号'],
  unreadable: ['Unreadable', '无法解析'],
  event: ['Event', '事件'],
  mail: ['Mail', '邮件'],
  chat: ['Chat', '即时消息'],
});

const nameOf = ({ kind, content }: DeadLetter) =>
  content.subject ?? (content.type && eventLabel(content.type)) ?? content.name ?? kindLabel(kind);

function noteOf({ kind, content }: DeadLetter) {
  if (kind === 'unreadable') return content.text?.slice(0, 40) ?? '';
  if (content.instance) {
    const { id, name, businessKey } = content.instance;
    return (
      <Link to={`/audit/requests/${id}`}>
        {formatList([name, businessKey].filter((part) => part != null)) || t('request')}
      </Link>
    );
  }
  const key = content.correlationKey;
  return key ? `${kindLabel(kind)} · ${key}` : kindLabel(kind);
}

const partyOf = ({ kind, endpoint, content }: DeadLetter) =>
  endpoint ??
  content.recipient?.[kind === 'chat' ? 'name' : 'email'] ??
  content.sender ??
  content.via;

export default function DeadLettersPage() {
  const [kind, setKind] = useQueryValue('kind');
  const letters = usePaged<DeadLetter>('/dead-letters', { kind });
  const [shown, setShown] = useState<DeadLetter>();
  const [discarding, setDiscarding] = useState<DeadLetter>();
  const [isRetryingAll, setRetryingAll] = useState(false);
  async function retry(id: string) {
    const { status } = await api.post<Reply<'/dead-letters/{id}/retry', 'post'>>(
      path`/dead-letters/${id}/retry`,
    );
    if (status === 'queued') await followDeliveries([id]);
    else toast(outcomeLabel(status), status === 'delivered' ? 'success' : 'info');
  }
  const outgoing = (letters.data ?? []).filter(({ kind }) =>
    ['event', 'mail', 'chat'].includes(kind),
  );
  const followAll = useAction((ids: string[]) =>
    followDeliveries(ids, t('going')).finally(letters.reload),
  );
  async function retryAll() {
    const { queued } = await api.post<Reply<'/dead-letters/retry', 'post'>>('/dead-letters/retry');
    toast(t('queued', { count: queued }), 'info');
    // The last of each destination tells whether it works again.
    followAll.run([
      ...new Map(outgoing.map(({ endpoint, kind, id }) => [endpoint ?? kind, id])).values(),
    ]);
  }

  const columns: Column<DeadLetter>[] = [
    { title: t('what'), cell: (letter) => <Noted note={noteOf(letter)}>{nameOf(letter)}</Noted> },
    { title: t('party'), cell: partyOf },
    { title: t('cause'), cell: ({ error }) => <Problem text={error.message} /> },
    { title: t('at'), cell: ({ createdAt }) => <Time at={createdAt} isRelative /> },
    buttonsColumn((letter) => (
      <>
        {letter.kind !== 'unreadable' && (
          <RetryButton retry={() => retry(letter.id).finally(letters.reload)} />
        )}
        <Button kind="quiet" isSmall onClick={() => setShown(letter)}>
          {shared('details')}
        </Button>
        <Button kind="quiet" isSmall onClick={() => setDiscarding(letter)}>
          {shared('discard')}
        </Button>
      </>
    )),
  ];
  const tabs = KINDS.map((value) => ({ value, label: kindLabel(value) }));
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('subtitle')}>
        <RefreshButton list={letters} />
        {outgoing.length > 0 && (
          <Button icon={RotateCw} isBusy={followAll.isBusy} onClick={() => setRetryingAll(true)}>
            {t('retryAll')}
          </Button>
        )}
      </PageHeader>
      <Tabs tabs={[{ value: '', label: shared('all') }, ...tabs]} value={kind} onValue={setKind} />
      <PagedTable
        from={letters}
        empty={<Empty icon={CircleCheck} title={t('empty')} />}
        columns={columns}
      />
      {shown && (
        <ContentDialog
          title={nameOf(shown)}
          content={shown.kind === 'unreadable' ? (shown.content.text ?? '') : shown.content}
          onClose={() => setShown(undefined)}
        >
          <Notice tone="warning" title={shown.error.message}>
            {shown.error.hint}
          </Notice>
        </ContentDialog>
      )}
      {discarding && (
        <DiscardDialog
          name={nameOf(discarding)}
          route={path`/dead-letters/${discarding.id}`}
          onChange={letters.reload}
          onClose={() => setDiscarding(undefined)}
        />
      )}
      {isRetryingAll && (
        <FormDialog
          title={t('retryAll')}
          submitLabel={shared('retry')}
          onSubmit={retryAll}
          onClose={() => setRetryingAll(false)}
        >
          <p>{t('retryAllHint')}</p>
        </FormDialog>
      )}
    </>
  );
}
