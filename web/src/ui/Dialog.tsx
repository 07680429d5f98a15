import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { useAction } from './hooks';
import { common } from '../lib/i18n/common';
import { Button, IconButton, type ButtonKind } from './Button';
import { ErrorNotice } from './states';

/** What a page gives to a dialog that changes something in its list. */
export interface ChangeDialogProps {
  onChange: () => void;
  onClose: () => void;
}

interface DialogProps {
  title: string;
  onClose: () => void;
  isWide?: boolean;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. The browser keeps the focus inside it. */
function Modal({ title, onClose, isWide, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    const first = '.dialog-body :is(input:not([type="radio"]), input:checked, textarea, select)';
    dialog.current?.querySelector<HTMLElement>(first)?.focus();
    return () => {
      if (opener instanceof HTMLElement) setTimeout(() => opener.focus());
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={isWide ? 'dialog dialog-wide' : 'dialog'}
      aria-labelledby={titleId}
      onClose={onClose}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        <IconButton icon={X} label={common('close')} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

export function Dialog({
  footer,
  children,
  ...rest
}: DialogProps & { footer?: ComponentChildren }) {
  return (
    <Modal {...rest}>
      <div class="dialog-body stack">{children}</div>
      {footer && <footer>{footer}</footer>}
    </Modal>
  );
}

interface FormDialogProps extends DialogProps {
  submitLabel?: string;
  submitKind?: ButtonKind;
  canSubmit?: boolean;
  /** Asked before submitting. It points out what is missing, and then returns false. */
  check?: () => boolean;
  /** The dialog closes when it succeeds. When it fails, the error is shown and the input stays. */
  onSubmit: () => Promise<unknown>;
}

export function FormDialog(props: FormDialogProps) {
  const { submitLabel, submitKind = 'primary', canSubmit = true, onSubmit, onClose } = props;
  const action = useAction(() => onSubmit().then(onClose), { showsError: true });
  const submit = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    if (canSubmit && props.check?.() !== false) action.run();
  };
  const submitByKey = (event: KeyboardEvent) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit(event);
  };
  return (
    <Modal {...props}>
      <form onSubmit={submit} onKeyDown={submitByKey}>
        <div class="dialog-body stack">{props.children}</div>
        <ErrorNotice error={action.error} />
        <footer>
          <Button onClick={onClose}>{common('cancel')}</Button>
          <Button type="submit" kind={submitKind} disabled={!canSubmit} isBusy={action.isBusy}>
            {submitLabel ?? common('confirm')}
          </Button>
        </footer>
      </form>
    </Modal>
  );
}

type DeleteDialogProps = Omit<DialogProps, 'isWide'> & { onDelete: () => Promise<unknown> };

/** Its children are a sentence on what will be lost. */
export function DeleteDialog({ onDelete, children, ...dialog }: DeleteDialogProps) {
  return (
    <FormDialog {...dialog} submitLabel={common('delete')} submitKind="danger" onSubmit={onDelete}>
      <p>{children}</p>
    </FormDialog>
  );
}
