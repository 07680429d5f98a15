import type { ComponentChildren } from 'preact';
import { api } from '../../../lib/api/client';
import { stringifyJson } from '../../../lib/api/json';
import { Dialog, FormDialog, toast, type ChangeDialogProps } from '../../../ui';
import { shared } from './texts';
import './integration.css';

interface ContentProps {
  title: string;
  /** A text is shown as it is, and all else as JSON. */
  content: unknown;
  onClose: () => void;
  children?: ComponentChildren;
}

export function ContentDialog({ content, children, ...dialog }: ContentProps) {
  return (
    <Dialog {...dialog} isWide>
      {children}
      <pre class="integration-content" tabIndex={0}>
        {typeof content === 'string' ? content : stringifyJson(content, 2)}
      </pre>
    </Dialog>
  );
}

interface DiscardProps extends ChangeDialogProps {
  name: string;
  route: string;
}

export function DiscardDialog({ name, route, onChange, onClose }: DiscardProps) {
  async function discard() {
    await api.delete(route).finally(onChange);
    toast(shared('discarded'));
  }
  return (
    <FormDialog
      title={shared('discardTitle', { name })}
      submitLabel={shared('discard')}
      submitKind="danger"
      onSubmit={discard}
      onClose={onClose}
    >
      <p>{shared('discardHint')}</p>
    </FormDialog>
  );
}
