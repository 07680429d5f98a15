import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { fit } from '../../../domain/diagram/drawing';
import { ZoomButtons } from '../../../domain/diagram/ZoomButtons';
import { useStore } from '../../../lib/store';
import type { Finding } from '../api';
import type { Editor } from '../../../modeling/editor';
import { Properties } from '../properties/Properties';
import { useProspects } from './checks';
import { FindingsDrawer } from './FindingsDrawer';
import { applyFix } from './fixes';
import { Palette } from './Palette';
import { ProcessChooser } from './ProcessChooser';
import { TargetLegend } from './TargetLegend';
import { TraceBar } from './TraceBar';

const MARGIN = 48;

interface Props {
  editor: Editor;
  /** The element that bpmn-js draws in. */
  canvas: HTMLElement;
  isShown: boolean;
  onEditForm: () => void;
}

/** A drawing grows to the right, so a small one leaves its room there. */
function moveToTheLeft({ modeler }: Editor) {
  const { x, y, width, height, inner } = modeler.get('canvas').viewbox(false);
  modeler.get('canvas').viewbox({ x: Math.max(x, inner.x - MARGIN), y, width, height });
}

export function DiagramView({ editor, canvas, isShown, onEditForm }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const edits = useStore(editor.edits);
  const selection = useStore(editor.selection);
  const element = editor.subject;
  const [traced, setTraced] = useState<Finding>();
  const prospects = useProspects(editor, element, isShown && !traced);

  useLayoutEffect(() => {
    holder.current?.append(canvas);
    fit(editor.modeler);
    moveToTheLeft(editor);
    const observer = new ResizeObserver(() => editor.modeler.get('canvas').resized());
    observer.observe(canvas);
    return () => observer.disconnect();
  }, []);
  useEffect(() => setTraced(undefined), [edits]);
  useEffect(() => {
    if (selection.length > 0) setTraced(undefined);
  }, [selection]);

  const actions = {
    onSelect: ({ elementId }: Finding) => editor.select(elementId),
    onFix: (finding?: Finding) => applyFix(editor, finding),
    onTrace: (finding: Finding) => {
      editor.select(null);
      setTraced(finding);
    },
  };
  return (
    <div class="designer-body" hidden={!isShown}>
      <Palette editor={editor} />
      <div class="designer-middle">
        <div class="diagram designer-canvas">
          <div ref={holder} />
          <ZoomButtons drawing={editor.modeler} onFit={() => fit(editor.modeler)} />
          {!traced && <ProcessChooser editor={editor} shown={editor.processOf(element)} />}
          {prospects && !traced && <TargetLegend prospects={prospects} />}
          {traced && (
            <TraceBar
              key={traced}
              editor={editor}
              finding={traced}
              onClose={() => setTraced(undefined)}
            />
          )}
        </div>
        <FindingsDrawer editor={editor} {...actions} />
      </div>
      {isShown && (
        <Properties
          key={element}
          editor={editor}
          element={element}
          prospects={prospects}
          onEditForm={onEditForm}
        />
      )}
    </div>
  );
}
