import { RefreshCw } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { api } from '../api/client';
import { ApiError } from '../api/error';
import { parseJson, stringifyJson } from '../api/json';
import { Button, Dialog, Field, FormDialog, TextArea, toast } from '../ui';
import { shared } from './texts';
import './integration.css';

/** A table's cell, with a smaller line below. */
export function Cell({
  note,
  children,
}: {
  note?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <div class="integration-cell">
      <span>{children}</span>
      {note && <small class="muted">{note}</small>}
    </div>
  );
}

/** Its first lines. */
export function Problem({ text }: { text: string }) {
  return (
    <span class="integration-problem" title={text}>
      {text}
    </span>
  );
}

export function RefreshButton({ list }: { list: { reload: () => void } }) {
  return (
    <Button icon={RefreshCw} onClick={list.reload}>
      {shared('refresh')}
    </Button>
  );
}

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

interface DiscardProps {
  name: string;
  route: string;
  onChange: () => void;
  onClose: () => void;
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

export function VariablesField(props: { value: string; onValue: (text: string) => void }) {
  return (
    <Field
      label={shared('variables')}
      hint={shared('variablesHint', { example: '{"amount": 199.10}' })}
    >
      <TextArea {...props} spellcheck={false} />
    </Field>
  );
}

/** What was typed into a VariablesField. */
export function readVariables(text: string): unknown {
  try {
    return text.trim() === '' ? undefined : parseJson(text);
  } catch (thrown) {
    throw ApiError.of(shared('notAnObject'), ApiError.from(thrown).message);
  }
}
