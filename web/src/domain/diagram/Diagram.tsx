import { useLoad } from '../../ui/hooks';
import { Loaded } from '../../ui';
import type { RejectArrow } from './arrows';
import './diagram.css';

export type Mark = 'added' | 'removed' | 'changed';

export interface DiagramProps {
  /** A BPMN file. One with no diagram is laid out. */
  xml: string;
  /** Which to show, of a file with several. */
  processId?: string;
  /** Activity ids: the present position, and the steps that are done. */
  active?: readonly string[];
  finished?: readonly string[];
  rejects?: readonly RejectArrow[];
  marks?: Record<string, Mark>;
  /** An element to scroll to and outline. */
  focus?: string;
  onSelect?: (id: string) => void;
  /** In pixels. `fill` takes the parent's. */
  height?: number | 'fill';
}

/** A read-only diagram. bpmn-js is fetched only when one is shown. */
export function Diagram({ height = 340, ...props }: DiagramProps) {
  const viewer = useLoad(() => import('./Viewer'), []);
  return (
    <div class="diagram" style={{ height: height === 'fill' ? '100%' : `${height}px` }}>
      <Loaded from={viewer}>{({ Viewer }) => <Viewer {...props} />}</Loaded>
    </div>
  );
}
