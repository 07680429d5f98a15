import type { ComponentChildren } from 'preact';
import { defineTexts } from '../i18n/texts';
import { Field, FormDialog, TextArea, toast } from '../ui';
import type { ButtonKind } from '../ui/Button';
import { dropDraft, useTextDraft } from './drafts';

const t = defineTexts({
  comment: ['Comment', '意见'],
  reason: ['Reason', '原因'],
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
}

/** Confirms an action, and takes the words that go into the audit trail with it. */
export function CommentDialog(props: CommentDialogProps) {
  const { title, submitLabel = title, canSubmit = true, requires, draft } = props;
  const [comment, setComment] = useTextDraft(draft);
  const isBlank = comment.trim() === '';
  async function submit() {
    await props.onSubmit(isBlank ? undefined : comment.trim());
    dropDraft(draft);
    toast(props.success);
  }
  return (
    <FormDialog
      {...props}
      submitLabel={submitLabel}
      canSubmit={canSubmit && !(requires && isBlank)}
      onSubmit={submit}
    >
      {props.children}
      <Field label={t(requires ?? 'comment')} isRequired={Boolean(requires)}>
        <TextArea
          value={comment}
          onValue={setComment}
          placeholder={requires ? '' : t('optional')}
        />
      </Field>
    </FormDialog>
  );
}
