/** What the viewer and the designer do alike with a bpmn-js canvas. */
import 'bpmn-js/dist/assets/diagram-js.css';
import 'bpmn-js/dist/assets/bpmn-js.css';
import type { Drawing, Shape } from './bpmn';
import { LABEL_FONT_SIZE, LABELS_MODULE } from './labels';

const FONT = getComputedStyle(document.documentElement).getPropertyValue('--font');
const MARGIN = 32;

export const DRAWING_OPTIONS = {
  bpmnRenderer: { defaultStrokeColor: '#3b4454', defaultLabelColor: '#1d2430' },
  textRenderer: {
    defaultStyle: { fontFamily: FONT, fontSize: 13 },
    externalStyle: { fontSize: LABEL_FONT_SIZE },
  },
  additionalModules: [LABELS_MODULE],
};

/** Shows all of it, in the middle and never enlarged. */
export function fit(drawing: Drawing) {
  const canvas = drawing.get('canvas');
  canvas.resized();
  const { inner, outer } = canvas.viewbox(false);
  const room = { width: outer.width - 2 * MARGIN, height: outer.height - 2 * MARGIN };
  if (room.width <= 0 || room.height <= 0) return;
  const scale = Math.min(1, room.width / inner.width, room.height / inner.height);
  canvas.viewbox({
    x: inner.x + inner.width / 2 - outer.width / 2 / scale,
    y: inner.y + inner.height / 2 - outer.height / 2 / scale,
    width: outer.width / scale,
    height: outer.height / scale,
  });
}

/** Turns to the process or the collapsed sub-process that it lies in, or that it is. */
export function turnTo(drawing: Drawing, id: string) {
  const canvas = drawing.get('canvas');
  const shape = drawing.get('elementRegistry').get(id);
  const root = shape && canvas.findRoot(shape);
  if (!root || root === canvas.getRootElement()) return;
  canvas.setRootElement(root);
  fit(drawing);
}

/** Also scrolls to it. Undefined for what has no shape, such as a process. */
export function reveal(drawing: Drawing, id: string): Shape | undefined {
  turnTo(drawing, id);
  const shape = drawing.get('elementRegistry').get(id);
  if (!shape?.parent) return undefined;
  drawing.get('canvas').scrollToElement(shape, 120);
  return shape;
}

/** Gives each element that is drawn the class `mark-NAME`. Returns the way to take that back. */
export function mark(drawing: Drawing, marks: Iterable<readonly [id: string, name: string]>) {
  const canvas = drawing.get('canvas');
  const isDrawn = (id: string) => drawing.get('elementRegistry').get(id)?.parent;
  const all = [...marks];
  for (const [id, name] of all) if (isDrawn(id)) canvas.addMarker(id, `mark-${name}`);
  return () => {
    for (const [id, name] of all) if (isDrawn(id)) canvas.removeMarker(id, `mark-${name}`);
  };
}

export interface Badge {
  id: string;
  text: string;
  className: string;
  title?: string;
  onClick?: () => void;
}

function badgePosition(shape: Shape) {
  const points = shape.waypoints;
  if (!points) return { left: shape.width - 12, top: -10 };
  const middle = points.slice(Math.floor(points.length / 2) - 1).slice(0, 2);
  const offset = (axis: 'x' | 'y') =>
    middle.reduce((sum, point) => sum + point[axis] / 2, 0) -
    Math.min(...points.map((point) => point[axis]));
  return { left: offset('x') - 10, top: offset('y') - 10 };
}

/** Returns the way to remove them. */
export function addBadges(drawing: Drawing, badges: Badge[]) {
  const overlays = drawing.get('overlays');
  const added = badges.flatMap(({ id, text, className, title, onClick }) => {
    const shape = drawing.get('elementRegistry').get(id);
    if (!shape?.parent) return [];
    const html = document.createElement(onClick ? 'button' : 'span');
    html.className = `diagram-badge ${className}`;
    html.textContent = text;
    if (title) html.title = title;
    if (onClick) html.addEventListener('click', onClick);
    return overlays.add(id, 'badge', { position: badgePosition(shape), html });
  });
  return () => added.forEach((id) => overlays.remove(id));
}
