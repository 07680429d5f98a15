/** It offers only the server's targets, and sends back only their ids. */
import { useState } from 'preact/hooks';
import { common } from '../../lib/i18n/common';
import { formatList, formatRelativeTime } from '../../lib/i18n/format';
import { useNames } from '../../lib/api/names';
import { Button, Checkbox, Choices, Dialog, Field, Notice, toggled } from '../../ui';
import { CommentDialog } from '../workflow/CommentDialog';
import { stepName } from '../workflow/labels';
import type { RejectTargets, Target } from '../../lib/api/types';
import { RejectEffect } from './RejectEffect';
import { kindLabel, t } from './texts';
import './reject.css';

const NAMED_KINDS = ['previous', 'initiator', 'predecessor'];

interface RejectOfferProps {
  answer: RejectTargets;
  /** The name under which the typed reason is kept. */
  draft: string;
  onReject: (body: {
    comment?: string;
    targets?: string[];
    participants?: string[];
    resume?: 'replay' | 'carry';
  }) => Promise<unknown>;
  onClose: () => void;
}

const isBranchEnd = ({ kinds }: Target) => kinds.includes('predecessor');

/** After a join, `previous` lies before all the branches, so "previous step" would mislead. */
function kindOf(target: Target, all: Target[]): string | undefined {
  const kind = NAMED_KINDS.find((each) => target.kinds.includes(each));
  return kind === 'previous' && !isBranchEnd(target) && all.some(isBranchEnd) ? 'beforeFork' : kind;
}

function TargetChoices(props: { targets: Target[]; value: string; onValue: (id: string) => void }) {
  const { namesOf } = useNames();
  const options = props.targets.map((target) => {
    const kind = kindOf(target, props.targets);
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

function ReturnDialog(props: RejectOfferProps & { first: Target }) {
  const { answer, first, draft, onReject } = props;
  const { nameOf } = useNames();
  const [mainId, setMainId] = useState(first.id);
  const [extraIds, setExtraIds] = useState<string[]>([]);
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [resume, setResume] = useState<'replay' | 'carry'>('replay');

  // After a join, the last steps of several branches can be reopened together.
  const main = answer.items.find(({ id }) => id === mainId) ?? first;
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
      draft={draft}
      success={t('rejected', {
        steps: formatList(chosen.map((each) => t('quoted', { name: stepName(each) }))),
      })}
      onSubmit={(comment) =>
        onReject({ comment, targets, participants, resume: asksResume ? resume : undefined })
      }
      onClose={props.onClose}
      isWide={answer.items.length > 2 || asksWho || asksResume}
      outlook={
        <RejectEffect
          targets={participants ? [{ ...main, participants }] : chosen}
          willCarry={(asksResume ? resume : answer.resume) === 'carry'}
        />
      }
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
    </CommentDialog>
  );
}

function SignerDialog({
  draft,
  onReject,
  onClose,
  mode,
}: RejectOfferProps & { mode: 'vote' | 'withdraw' }) {
  return (
    <CommentDialog
      title={t(mode)}
      submitKind="return"
      requires="reason"
      draft={draft}
      success={t(mode === 'vote' ? 'voted' : 'withdrawn')}
      onSubmit={(comment) => onReject({ comment })}
      onClose={onClose}
    >
      <Notice title={t(`${mode}Title`)}>{t(`${mode}Hint`)}</Notice>
    </CommentDialog>
  );
}

/** For a real task, or for one in the designer's trial run. */
export function RejectOfferDialog(props: RejectOfferProps) {
  const { mode, items, reason } = props.answer;
  if (mode !== 'return') return <SignerDialog {...props} mode={mode} />;
  const first = items.find(({ kinds }) => kinds.includes('previous')) ?? items[0];
  if (first) return <ReturnDialog {...props} first={first} />;
  const close = <Button onClick={props.onClose}>{common('close')}</Button>;
  return (
    <Dialog title={t('reject')} onClose={props.onClose} footer={close}>
      <Notice tone="neutral" title={t('noTarget')}>
        {reason}
      </Notice>
    </Dialog>
  );
}
