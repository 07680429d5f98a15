/** The dialogs behind a task's "More". */
import { Ban, Forward, UserMinus, UserPen, UserPlus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { useNames } from '../../lib/api/names';
import { PeoplePicker } from '../../domain/people/pickers';
import { WouldUndoNotice } from '../../domain/request/UndoNotices';
import { me } from '../../domain/session/session';
import { Choices, Field, Notice } from '../../ui';
import { CommentDialog } from '../../domain/workflow/CommentDialog';
import { useSecondSeat } from '../../domain/workflow/secondSeat';
import { commentDraft, type TaskDialogProps } from './context';
import { t } from './texts';

export function RefuseDialog({ task, record, act, onClose }: TaskDialogProps) {
  return (
    <CommentDialog
      title={t('refuseTitle')}
      submitLabel={t('refuse')}
      submitKind="danger"
      requires="reason"
      draft={commentDraft(task, 'against')}
      success={t('refused')}
      onSubmit={(comment) => act('refuse', { comment })}
      onClose={onClose}
    >
      <Notice tone="danger" icon={Ban} title={t('refuseWarning')}>
        {task.actions.includes('reject') && t('refuseHint')}
      </Notice>
      <WouldUndoNotice handlers={record.page.undoes} />
    </CommentDialog>
  );
}

function PassOnDialog({
  task,
  act,
  onClose,
  action,
}: TaskDialogProps & { action: 'transfer' | 'delegate' }) {
  const [people, setPeople] = useState<string[]>([]);
  const secondSeat = useSecondSeat(people[0]);
  const isTransfer = action === 'transfer';
  return (
    <CommentDialog
      title={t(action)}
      canSubmit={people.length > 0}
      draft={commentDraft(task, 'handing on')}
      success={t(isTransfer ? 'transferred' : 'delegatedDone')}
      onSubmit={(comment) =>
        act(action, { comment, user: people[0], ...secondSeat.body }).catch(secondSeat.rethrow)
      }
      onClose={onClose}
    >
      <Notice tone="neutral">{t(isTransfer ? 'transferHint' : 'delegateHint')}</Notice>
      <Field label={t('to')} isGroup isRequired>
        <PeoplePicker label={t('to')} value={people} onValue={setPeople} exclude={[me().id]} />
      </Field>
      {secondSeat.question}
    </CommentDialog>
  );
}

const TransferDialog = (props: TaskDialogProps) => <PassOnDialog {...props} action="transfer" />;
const DelegateDialog = (props: TaskDialogProps) => <PassOnDialog {...props} action="delegate" />;

function AddSignerDialog({ task, act, onClose }: TaskDialogProps) {
  const [users, setUsers] = useState<string[]>([]);
  const [position, setPosition] = useState('before');
  const positions = (['before', 'beside', 'after'] as const).map((value) => ({
    value,
    label: t(value),
    hint: t(`${value}Hint`),
  }));
  return (
    <CommentDialog
      title={t('addSigner')}
      canSubmit={users.length > 0}
      draft={commentDraft(task, 'handing on')}
      success={t('signerAdded')}
      onSubmit={(comment) => act('add-signer', { comment, users, position })}
      onClose={onClose}
    >
      <Field label={t('signers')} isGroup isRequired>
        <PeoplePicker
          label={t('signers')}
          isMultiple
          value={users}
          onValue={setUsers}
          exclude={[me().id]}
        />
      </Field>
      <Choices label={t('position')} options={positions} value={position} onValue={setPosition} />
    </CommentDialog>
  );
}

function RemoveSignerDialog({ task, act, onClose }: TaskDialogProps) {
  const { nameOf } = useNames();
  const [user, setUser] = useState('');
  const signers = task.removableSigners.map((id) => ({ value: id, label: nameOf(id) }));
  return (
    <CommentDialog
      title={t('removeSigner')}
      canSubmit={user !== ''}
      draft={commentDraft(task, 'handing on')}
      success={t('signerRemoved')}
      onSubmit={(comment) => act('remove-signer', { comment, user })}
      onClose={onClose}
    >
      <Choices label={t('signer')} options={signers} value={user} onValue={setUser} />
    </CommentDialog>
  );
}

/** Each is named as in the server's list of a task's actions. */
export const taskActions = () => [
  { name: 'transfer', label: t('transfer'), icon: Forward, Dialog: TransferDialog },
  { name: 'delegate', label: t('delegate'), icon: UserPen, Dialog: DelegateDialog },
  { name: 'add-signer', label: t('addSigner'), icon: UserPlus, Dialog: AddSignerDialog },
  { name: 'remove-signer', label: t('removeSigner'), icon: UserMinus, Dialog: RemoveSignerDialog },
];
