import { RefreshCw } from 'lucide-preact';
import { Button } from '../../../ui';
import { useAction } from '../../../ui/hooks';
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

export function RetryButton({ retry }: { retry: () => Promise<unknown> }) {
  const { run, isBusy } = useAction(retry);
  return (
    <Button isSmall isBusy={isBusy} onClick={() => run()}>
      {shared('retry')}
    </Button>
  );
}

export function RefreshButton({ list }: { list: { reload: () => void } }) {
  return (
    <Button icon={RefreshCw} onClick={list.reload}>
      {shared('refresh')}
    </Button>
  );
}
