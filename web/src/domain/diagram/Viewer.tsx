import BpmnViewer from 'bpmn-js/lib/NavigatedViewer';
import { useEffect, useRef } from 'preact/hooks';
import { useLoad } from '../../ui/hooks';
import { defineTexts } from '../../lib/i18n/texts';
import { Notice } from '../../ui';
import { drawRejects } from './arrows';
import type { Drawing, Shape } from './bpmn';
import type { DiagramProps } from './Diagram';
import { DRAWING_OPTIONS, fit, mark, reveal } from './drawing';
import { draw } from './loading';
import { followTouch } from './touch';
import { ZoomButtons } from './ZoomButtons';

const t = defineTexts({
  diagram: ['Process diagram', '流程图'],
  failed: ['This diagram cannot be drawn.', '无法绘制此流程图。'],
});

/** Below this, names cannot be read, so the view shows the present position rather than all. */
const READABLE_SCALE = 0.55;

function decorate(drawing: Drawing, props: DiagramProps) {
  const { active = [], finished = [], rejects = [], marks = {}, focus } = props;
  const removers = [
    mark(drawing, [
      ...finished.filter((id) => !active.includes(id)).map((id) => [id, 'finished'] as const),
      ...active.map((id) => [id, 'active'] as const),
      ...Object.entries(marks),
      ...(focus ? [[focus, 'focus'] as const] : []),
    ]),
    drawRejects(drawing, rejects),
  ];
  return () => removers.forEach((remove) => remove());
}

function frame(drawing: Drawing, activeId?: string) {
  fit(drawing);
  const canvas = drawing.get('canvas');
  const shape = drawing.get('elementRegistry').get(activeId ?? '');
  const { scale, outer } = canvas.viewbox();
  if (!shape || scale >= READABLE_SCALE || canvas.findRoot(shape) !== canvas.getRootElement())
    return;
  const width = outer.width / READABLE_SCALE;
  const height = outer.height / READABLE_SCALE;
  const x = shape.x + (shape.width - width) / 2;
  canvas.viewbox({ x, y: shape.y + (shape.height - height) / 2, width, height });
}

function createViewer(container: HTMLElement, onSelect: (id: string) => void): Drawing {
  // The wheel scrolls the page that the diagram lies in.
  const options = { ...DRAWING_OPTIONS, container, zoomScroll: { enabled: false } };
  const drawing = new BpmnViewer(options) as unknown as Drawing;
  drawing.get('eventBus').on('element.click', ({ element }: { element: Shape }) => {
    if (element.parent) onSelect(element.businessObject.id);
  });
  followTouch(drawing, container);
  return drawing;
}

export function Viewer(props: DiagramProps) {
  const { xml, active, finished, rejects, marks, focus } = props;
  const container = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const shown = useRef<Drawing>();
  const { data: drawing, error } = useLoad(async () => {
    if (!container.current) return undefined;
    const viewer = createViewer(container.current, (id) => latest.current.onSelect?.(id));
    shown.current = viewer;
    await draw(viewer, xml, props.processId ?? active?.[0] ?? finished?.[0]);
    return viewer;
  }, [xml]);
  useEffect(() => () => shown.current?.destroy(), [xml]);

  useEffect(() => {
    if (!drawing) return;
    const remove = decorate(drawing, props);
    return () => {
      if (shown.current === drawing && container.current) remove();
    };
  }, [drawing, JSON.stringify([active, finished, rejects, marks, focus])]);

  useEffect(() => {
    if (!drawing || !container.current) return;
    const observer = new ResizeObserver(() => {
      if (shown.current === drawing) frame(drawing, latest.current.active?.[0]);
    });
    observer.observe(container.current);
    return () => observer.disconnect();
  }, [drawing, rejects?.length, active?.[0]]);

  useEffect(() => {
    if (drawing && focus) reveal(drawing, focus);
  }, [drawing, focus]);

  return (
    <>
      {error && <Notice tone="warning" title={t('failed')} />}
      <div ref={container} class="diagram-canvas" role="group" aria-label={t('diagram')} />
      {drawing && !error && (
        <ZoomButtons
          onZoom={(direction) => drawing.get('zoomScroll').stepZoom(direction)}
          onFit={() => fit(drawing)}
        />
      )}
    </>
  );
}
