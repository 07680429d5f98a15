/** It offers only the server's targets, and sends back only their ids. */
import { useState } from 'preact/hooks';
import { path } from '../api/client';
import { useGet } from '../api/hooks';
import { common } from '../i18n/common';
import { formatList, formatRelativeTime } from '../i18n/format';
import { useNames } from '../people/names';
import { activityName } from '../request/load';
import {
  Button,
  Checkbox,
  Choices,
  Dialog,
  ErrorNotice,
  Field,
  Notice,
  Spinner,
  toggled,
} from '../ui';
import { CommentDialog } from '../workflow/CommentDialog';
import { stepName } from '../workflow/labels';
import type { RejectTargets, Target } from '../workflow/types';
import { commentDraft, type TaskDialogProps } from './context';
import { RejectEffect } from './RejectEffect';
import { kindLabel, t } from './rejectTexts';
import './task.css';

const NAMED_KINDS = ['previous', 'initiator', 'predecessor'];

function TargetChoices(props: { targets: Target[]; value: string; onValue: (id: string) => void }) {
  const { namesOf } = useNames();
  const options = props.targets.map((target) => {
    const kind = NAMED_KINDS.find((each) => target.kinds.includes(each));
    const words = [
      kind && kindLabel(kind),
      namesOf(target.participants),
      formatRelativeTime(target.finishedAt),
    ];
    return { value: target.id, label: stepName(target), hint: words.filter(Boolean).join(' · ') };
  });
  return (
    <Choices label={t('returnTo')} options={options} value={props.value} onValue={props.onValue} />
  );
}

function ReturnDialog(props: TaskDialogProps & { answer: RejectTargets; first: Target }) {
  const { task, record, answer, first, act } = props;
  const { nameOf } = useNames();
  const [mainId, setMainId] = useState(first.id);
  const [extraIds, setExtraIds] = useState<string[]>([]);
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [resume, setResume] = useState('replay');

  // After a join, the last steps of several branches can be reopened together.
  const main = answer.items.find(({ id }) => id === mainId) ?? first;
  const isBranchEnd = ({ kinds }: Target) => kinds.includes('predecessor');
  const siblings = answer.items.filter(
    (other) => other !== main && isBranchEnd(main) && isBranchEnd(other),
  );
  const chosen = [main, ...siblings.filter(({ id }) => extraIds.includes(id))];

  const asksWho =
    chosen.length === 1 && main.participantPolicy === 'choose' && main.participants.length > 1;
  const participants = asksWho
    ? main.participants.filter((user) => !leftOut.includes(user))
    : undefined;
  const asksResume = answer.resume === 'choose';
  const targets = chosen.map(({ id }) => id);

  return (
    <CommentDialog
      title={t('reject')}
      submitKind="return"
      canSubmit={participants?.length !== 0}
      requires="reason"
      draft={commentDraft(task)}
      success={t('rejected', {
        steps: formatList(chosen.map((each) => t('quoted', { name: stepName(each) }))),
      })}
      onSubmit={(comment) =>
        act('reject', { comment, targets, participants, resume: asksResume ? resume : undefined })
      }
      onClose={props.onClose}
    >
      <TargetChoices targets={answer.items} value={mainId} onValue={setMainId} />
      {siblings.length > 0 && (
        <Field label={t('alsoReturnTo')} isGroup>
          {siblings.map((sibling) => (
            <Checkbox
              key={sibling.id}
              value={extraIds.includes(sibling.id)}
              onValue={(isOn) => setExtraIds(toggled(extraIds, sibling.id, isOn))}
            >
              {stepName(sibling)}
            </Checkbox>
          ))}
        </Field>
      )}
      {asksWho && (
        <Field label={t('whoSigns')} isGroup isRequired>
          <div class="row">
            {main.participants.map((user) => (
              <Checkbox
                key={user}
                value={!leftOut.includes(user)}
                onValue={(isOn) => setLeftOut(toggled(leftOut, user, !isOn))}
              >
                {nameOf(user)}
              </Checkbox>
            ))}
          </div>
        </Field>
      )}
      {asksResume && (
        <Choices
          label={t('afterwards')}
          value={resume}
          onValue={setResume}
          options={[
            { value: 'replay', label: t('replay') },
            { value: 'carry', label: t('carry'), hint: t('carryHint') },
          ]}
        />
      )}
      <RejectEffect
        targets={participants ? [{ ...main, participants }] : chosen}
        willCarry={(asksResume ? resume : answer.resume) === 'carry'}
        nameOfStep={(id) => activityName(record, id)}
      />
    </CommentDialog>
  );
}

function SignerDialog({
  task,
  act,
  onClose,
  mode,
}: TaskDialogProps & { mode: 'vote' | 'withdraw' }) {
  return (
    <CommentDialog
      title={t(mode)}
      submitKind="return"
      requires="reason"
      draft={commentDraft(task)}
      success={t(mode === 'vote' ? 'voted' : 'withdrawn')}
      onSubmit={(comment) => act('reject', { comment })}
      onClose={onClose}
    >
      <Notice title={t(`${mode}Title`)}>{t(`${mode}Hint`)}</Notice>
    </CommentDialog>
  );
}

export function RejectDialog(props: TaskDialogProps) {
  const {
    data: answer,
    error,
    reload,
  } = useGet<RejectTargets>(path`/tasks/${props.task.id}/reject-targets`);
  if (answer && answer.mode !== 'return') return <SignerDialog {...props} mode={answer.mode} />;
  const first = answer?.items.find(({ kinds }) => kinds.includes('previous')) ?? answer?.items[0];
  if (answer && first) return <ReturnDialog {...props} answer={answer} first={first} />;

  const close = <Button onClick={props.onClose}>{common('close')}</Button>;
  return (
    <Dialog title={t('reject')} onClose={props.onClose} footer={close}>
      <ErrorNotice error={error} onRetry={reload} />
      {!answer && !error && <Spinner />}
      {answer && (
        <Notice tone="neutral" title={t('noTarget')}>
          {answer.reason}
        </Notice>
      )}
    </Dialog>
  );
}
