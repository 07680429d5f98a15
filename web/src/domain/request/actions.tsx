/** What can be done to a request as a whole. The server says which of these the reader may do. */
import {
  Ban,
  BellRing,
  Eye,
  MessageSquare,
  Pause,
  Play,
  RotateCcw,
  Undo,
  type LucideIcon,
} from 'lucide-preact';
import { useState } from 'preact/hooks';
import { path } from '../../lib/api/client';
import { PeoplePicker } from '../people/pickers';
import { Field, Notice, type ChangeDialogProps, type MenuItem } from '../../ui';
import { command } from '../workflow/command';
import { CommentDialog, type CommentDialogProps } from '../workflow/CommentDialog';
import { isSubmitStep, stepOfTask, type RequestRecord } from './load';
import { t } from './texts';

interface RequestAction {
  /** As in the server's list of actions. */
  name: string;
  label: string;
  icon: LucideIcon;
  hint?: string;
  success: string;
  requires?: CommentDialogProps['requires'];
  isFinal?: boolean;
}

const requestActions = (): RequestAction[] => [
  {
    name: 'take-back',
    label: t('takeBack'),
    icon: RotateCcw,
    hint: t('takeBackHint'),
    success: t('takenBack'),
  },
  { name: 'urge', label: t('urge'), icon: BellRing, hint: t('urgeHint'), success: t('urged') },
  { name: 'recall', label: t('recall'), icon: Undo, hint: t('recallHint'), success: t('recalled') },
  {
    name: 'comment',
    label: t('comment'),
    icon: MessageSquare,
    success: t('commented'),
    requires: 'comment',
  },
  { name: 'copy', label: t('copyTitle'), icon: Eye, hint: t('copyHint'), success: t('copied') },
  {
    name: 'suspend',
    label: t('suspend'),
    icon: Pause,
    hint: t('suspendHint'),
    success: t('suspendedDone'),
  },
  { name: 'resume', label: t('resume'), icon: Play, hint: t('resumeHint'), success: t('resumed') },
  {
    name: 'cancel',
    label: t('cancel'),
    icon: Ban,
    hint: t('cancelHint'),
    success: t('cancelled'),
    requires: 'reason',
    isFinal: true,
  },
];

function routeOf({ instance, page }: RequestRecord, action: string): string {
  if (action === 'take-back') return path`/tasks/${page.takeBack[0] ?? ''}/take-back`;
  return path`/instances/${instance.id}/${action === 'comment' ? 'comments' : action}`;
}

interface ActionDialogProps extends ChangeDialogProps {
  record: RequestRecord;
  action: RequestAction;
}

function ActionDialog({ record, action, onChange, onClose }: ActionDialogProps) {
  const [route] = useState(() => routeOf(record, action.name));
  const [readers, setReaders] = useState<string[]>([]);
  const isCopy = action.name === 'copy';
  return (
    <CommentDialog
      title={action.label}
      submitKind={action.isFinal ? 'danger' : 'primary'}
      canSubmit={!isCopy || readers.length > 0}
      requires={action.requires}
      draft={route}
      success={action.success}
      onSubmit={(comment) =>
        command(route, { comment, users: isCopy ? readers : undefined }).finally(onChange)
      }
      onClose={onClose}
    >
      {action.hint && <Notice tone={action.isFinal ? 'danger' : 'neutral'}>{action.hint}</Notice>}
      {isCopy && (
        <Field label={t('readers')} isGroup isRequired>
          <PeoplePicker label={t('readers')} isMultiple value={readers} onValue={setReaders} />
        </Field>
      )}
    </CommentDialog>
  );
}

/** Menu items for those of `wanted` that are allowed, and the dialog of the one that was picked. */
export function useRequestActions(record: RequestRecord, wanted: string[], onChange: () => void) {
  const [opened, setOpened] = useState<RequestAction>();
  const { actions, takeBack } = record.page;
  // Taking a submission back is what a recall does.
  const approvedStep = stepOfTask(record, takeBack[0]);
  const isRecall = actions.includes('recall') && isSubmitStep(record, approvedStep ?? '');
  const allowed = takeBack.length > 0 && !isRecall ? [...actions, 'take-back'] : actions;
  const items: (MenuItem & { name: string })[] = requestActions()
    .filter(({ name }) => wanted.includes(name) && allowed.includes(name))
    .map((action) => ({ ...action, isDanger: action.isFinal, onSelect: () => setOpened(action) }));
  const dialog = opened && (
    <ActionDialog
      record={record}
      action={opened}
      onChange={onChange}
      onClose={() => setOpened(undefined)}
    />
  );
  return { items, dialog };
}
