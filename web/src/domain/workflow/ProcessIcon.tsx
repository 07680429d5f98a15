import { FileText } from 'lucide-preact';
import { colourOf } from '../people/Person';

/** Each process keeps its colour, so that it is known at a glance. */
export function ProcessIcon({ processKey }: { processKey: string }) {
  return (
    <span class={`avatar avatar-square ${colourOf(processKey)}`} aria-hidden="true">
      <FileText />
    </span>
  );
}
