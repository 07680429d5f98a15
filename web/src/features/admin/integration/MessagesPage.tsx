import { Send } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api, path } from '../../../lib/api/client';
import type { BufferedMessage, Reply } from '../../../lib/api/types';
import { usePaged } from '../../../ui/hooks';
import { defineTexts } from '../../../lib/i18n/texts';
import { may } from '../../../domain/session/session';
import {
  Button,
  buttonsColumn,
  Empty,
  Field,
  FormDialog,
  Noted,
  PagedTable,
  PageHeader,
  TextInput,
  Time,
  toast,
  useSearch,
  type ChangeDialogProps,
  type Column,
} from '../../../ui';
import { ContentDialog, DiscardDialog } from './dialogs';
import { RefreshButton } from './listParts';
import { outcomeLabel, shared } from './texts';
import { readVariables, VariablesField } from './VariablesField';

const t = defineTexts({
  title: ['Buffered messages', '暂存消息'],
  subtitle: [
    'Messages that came early. Each is delivered as soon as a request waits for it.',
    '提前到达的消息。一旦有申请等待它，就会立即投递。',
  ],
  empty: ['No message is waiting', '没有暂存的消息'],
  message: ['Message', '消息'],
  sender: ['Sender', '发送方'],
  sentAt: ['Arrived', '到达时间'],
  expiresAt: ['Expires', '过期时间'],
  send: ['Send a message', '发送消息'],
  submit: ['Send', '发送'],
  name: ['Message name', '消息名称'],
  nameHint: ['As in the model, such as paymentReceived.', '与模型中一致，例如 paymentReceived。'],
  keyHint: [
    'The request’s reference number, unless the model names a variable.',
    '申请的业务单号；模型指定了变量时，填该变量的值。',
  ],
});

function SendDialog({ onChange, onClose }: ChangeDialogProps) {
  const [name, setName] = useState('');
  const [key, setKey] = useState('');
  const [variables, setVariables] = useState('');
  async function send() {
    const { status } = await api.post<Reply<'/process-messages', 'post'>>('/process-messages', {
      messageName: name.trim(),
      correlationKey: key.trim(),
      variables: readVariables(variables),
    });
    toast(outcomeLabel(status));
    onChange();
  }
  return (
    <FormDialog title={t('send')} submitLabel={t('submit')} onSubmit={send} onClose={onClose}>
      <Field label={t('name')} hint={t('nameHint')} isRequired>
        <TextInput required value={name} onValue={setName} />
      </Field>
      <Field label={shared('key')} hint={t('keyHint')}>
        <TextInput value={key} onValue={setKey} />
      </Field>
      <VariablesField value={variables} onValue={setVariables} />
    </FormDialog>
  );
}

export default function MessagesPage() {
  const { q: correlationKey, searchBox } = useSearch(shared('key'));
  const messages = usePaged<BufferedMessage>('/process-messages', { correlationKey });
  const [isSending, setSending] = useState(false);
  const [shown, setShown] = useState<BufferedMessage>();
  const [discarding, setDiscarding] = useState<BufferedMessage>();

  const columns: Column<BufferedMessage>[] = [
    { title: t('message'), cell: ({ name, messageId }) => <Noted note={messageId}>{name}</Noted> },
    { title: shared('key'), cell: (message) => <Noted>{message.correlationKey}</Noted> },
    { title: t('sender'), cell: ({ sender, via }) => sender ?? via },
    { title: t('sentAt'), cell: ({ sentAt }) => <Time at={sentAt} isRelative /> },
    {
      title: t('expiresAt'),
      cell: ({ expiresAt }) => expiresAt && <Time at={expiresAt} isRelative />,
    },
    buttonsColumn((message) => (
      <>
        <Button kind="quiet" isSmall onClick={() => setShown(message)}>
          {shared('details')}
        </Button>
        <Button kind="quiet" isSmall onClick={() => setDiscarding(message)}>
          {shared('discard')}
        </Button>
      </>
    )),
  ];
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('subtitle')}>
        {searchBox}
        <RefreshButton list={messages} />
        {may('sendMessages') && (
          <Button kind="primary" icon={Send} onClick={() => setSending(true)}>
            {t('send')}
          </Button>
        )}
      </PageHeader>
      <PagedTable
        from={messages}
        isFiltered={correlationKey !== ''}
        empty={<Empty title={t('empty')} />}
        columns={columns}
      />
      {isSending && <SendDialog onChange={messages.reload} onClose={() => setSending(false)} />}
      {shown && (
        <ContentDialog title={shown.name} content={shown} onClose={() => setShown(undefined)} />
      )}
      {discarding && (
        <DiscardDialog
          name={discarding.name}
          route={path`/process-messages/${discarding.id}`}
          onChange={messages.reload}
          onClose={() => setDiscarding(undefined)}
        />
      )}
    </>
  );
}
