import { RefreshCw } from 'lucide-preact';
import { Button } from '../../../ui';
import { shared } from './texts';
import './integration.css';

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
