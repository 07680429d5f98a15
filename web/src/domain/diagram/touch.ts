import type { Drawing, Point } from './bpmn';

/** diagram-js follows only the mouse. This moves the diagram sideways with a finger, and leaves
 * upward and downward swipes to the page until the diagram is larger than its box. */
export function followTouch(drawing: Drawing, container: HTMLElement) {
  const canvas = drawing.get('canvas');
  let last: Point | undefined;
  container.addEventListener('pointerdown', ({ pointerType, clientX, clientY }) => {
    last = pointerType === 'touch' ? { x: clientX, y: clientY } : undefined;
  });
  container.addEventListener('pointermove', ({ isPrimary, clientX, clientY, pointerType }) => {
    if (!last || !isPrimary || pointerType !== 'touch') return;
    canvas.scroll({ dx: clientX - last.x, dy: clientY - last.y });
    last = { x: clientX, y: clientY };
  });
  drawing.get('eventBus').on('canvas.viewbox.changed', () => {
    const { inner, height } = canvas.viewbox();
    container.style.touchAction = inner.height > height ? 'pinch-zoom' : 'pan-y pinch-zoom';
  });
}
