import { Network } from 'lucide-preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { fit } from '../../../domain/diagram/drawing';
import type { Sequence } from '../../../domain/diagram/stepList';
import { ZoomButtons } from '../../../domain/diagram/ZoomButtons';
import { defineTexts } from '../../../lib/i18n/texts';
import { useStore } from '../../../lib/store';
import { Button } from '../../../ui';
import { useAction } from '../../../ui/hooks';
import type { Finding } from '../api';
import type { Editor } from '../../../modeling/editor';
import { Properties } from '../properties/Properties';
import { StepList } from '../steps/StepList';
import { useProspects } from './checks';
import { FindingsDrawer } from './FindingsDrawer';
import { applyFix } from './fixes';
import { Palette } from './Palette';
import { ProcessChooser } from './ProcessChooser';
import { TargetLegend } from './TargetLegend';
import { tidyUp } from './tidying';
import { TraceBar } from './TraceBar';

const t = defineTexts({ tidy: ['Tidy up', '整理布局'] });

const MARGIN = 48;

interface Props {
  editor: Editor;
  /** The element that bpmn-js draws in. */
  canvas: HTMLElement;
  /** If given, it is shown in place of the diagram, with the same properties and checks. */
  list?: Sequence;
  isShown: boolean;
  onDiagram: () => void;
  onEditForm: () => void;
}

/** A drawing grows to the right, so a small one leaves its room there. */
function showAll({ modeler }: Editor) {
  fit(modeler);
  const { x, y, width, height, inner } = modeler.get('canvas').viewbox(false);
  modeler.get('canvas').viewbox({ x: Math.max(x, inner.x - MARGIN), y, width, height });
}

export function DiagramView({ editor, canvas, list, isShown, onDiagram, onEditForm }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const edits = useStore(editor.edits);
  const selection = useStore(editor.selection);
  const element = editor.subject;
  const process = editor.processOf(element);
  const [traced, setTraced] = useState<Finding>();
  // Only a narrow screen has to choose between the drawing and the properties.
  const [isPanelOpen, setPanelOpen] = useState(false);
  const prospects = useProspects(editor, element, isShown && !traced);

  useLayoutEffect(() => {
    holder.current?.append(canvas);
    const observer = new ResizeObserver(() => editor.modeler.get('canvas').resized());
    observer.observe(canvas);
    return () => observer.disconnect();
  }, []);
  const listedProcess = list && process;
  useLayoutEffect(() => showAll(editor), [listedProcess]);
  const tidying = useAction(async () => {
    await tidyUp(editor, process);
    showAll(editor);
  });
  useEffect(() => setTraced(undefined), [edits]);
  useEffect(() => list && setTraced(undefined), [list]);
  useEffect(() => {
    if (selection.length > 0) setTraced(undefined);
    if (selection.length > 0) setPanelOpen(true);
  }, [selection]);

  const actions = {
    onSelect: ({ elementId }: Finding) => editor.select(elementId),
    onFix: (finding?: Finding) => applyFix(editor, finding),
    onTrace: (finding: Finding) => {
      editor.select(null);
      onDiagram();
      setTraced(finding);
    },
  };
  const state = !isShown ? 'is-out-of-sight' : isPanelOpen ? 'has-panel' : 'lacks-panel';
  return (
    <div class={`designer-body ${state}`} inert={!isShown}>
      {!list && <Palette editor={editor} />}
      <div class="designer-middle">
        <div class="diagram designer-canvas">
          <div ref={holder} class={list ? 'is-out-of-sight' : undefined} inert={!!list} />
          {list && isShown && (
            <StepList
              editor={editor}
              process={process}
              list={list}
              prospects={prospects}
              onPanel={setPanelOpen}
            />
          )}
          {!list && (
            <ZoomButtons
              onZoom={(direction) => editor.modeler.get('zoomScroll').stepZoom(direction)}
              onFit={() => fit(editor.modeler)}
            />
          )}
          {!list && (
            <div class="tidy-up">
              <Button isSmall icon={Network} onClick={() => tidying.run()}>
                {t('tidy')}
              </Button>
            </div>
          )}
          {!traced && <ProcessChooser editor={editor} shown={process} />}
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
          isListed={!!list}
          onEditForm={onEditForm}
          onClose={() => setPanelOpen(false)}
        />
      )}
    </div>
  );
}
