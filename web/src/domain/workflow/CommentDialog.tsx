import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { defineTexts } from '../../lib/i18n/texts';
import { Field, FormDialog, TextArea, toast } from '../../ui';
import type { ButtonKind } from '../../ui/Button';
import { dropDraft, useTextDraft } from '../session/drafts';

const t = defineTexts({
  comment: ['Comment', '意见'],
  reason: ['Reason', '原因'],
  reasonMissing: ['Please give a reason.', '请填写原因。'],
  commentMissing: ['Please write a comment.', '请填写内容。'],
  optional: ['Optional', '选填'],
});

export interface CommentDialogProps {
  title: string;
  submitLabel?: string;
  submitKind?: ButtonKind;
  canSubmit?: boolean;
  /** Which text must be given. Without it, a comment is optional. */
  requires?: 'reason' | 'comment';
  /** The name under which the typed text is kept until it has been sent. */
  draft: string;
  /** Said when it has succeeded. */
  success: string;
  onSubmit: (comment: string | undefined) => Promise<unknown>;
  onClose: () => void;
  children?: ComponentChildren;
  /** Stands above the text box. If `isWide`, the two make a column beside the children. */
  outlook?: ComponentChildren;
  isWide?: boolean;
}

/** Confirms an action, and takes the words that go into the audit trail with it. */
export function CommentDialog(props: CommentDialogProps) {
  const { title, submitLabel = title, requires, draft } = props;
  const [comment, setComment] = useTextDraft(draft);
  const isBlank = comment.trim() === '';
  async function submit() {
    await props.onSubmit(isBlank ? undefined : comment.trim());
    dropDraft(draft);
    toast(props.success);
  }

  const [wasTried, setTried] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const missing = requires && isBlank ? t(`${requires}Missing`) : undefined;
  function check() {
    setTried(true);
    if (missing) {
      box.current?.querySelector('textarea')?.focus();
      setTimeout(() => box.current?.scrollIntoView({ block: 'end' }));
    }
    return !missing;
  }

  return (
    <FormDialog {...props} submitLabel={submitLabel} check={check} onSubmit={submit}>
      <div class={props.isWide ? 'dialog-columns' : 'stack'}>
        <div class="stack">{props.children}</div>
        <div ref={box} class="stack">
          {props.outlook}
          <Field
            label={t(requires ?? 'comment')}
            isRequired={Boolean(requires)}
            error={wasTried ? missing : undefined}
          >
            <TextArea
              value={comment}
              onValue={setComment}
              aria-required={Boolean(requires)}
              placeholder={requires ? '' : t('optional')}
            />
          </Field>
        </div>
      </div>
    </FormDialog>
  );
}
