/** Rejects, drawn as arcs above the steps. */
import type { Drawing, Point, Shape } from './bpmn';

export interface RejectArrow {
  from: string;
  to: string;
  label?: string;
}

const HEAD_LENGTH = 10;

function svg(name: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

function head(tip: Point, from: Point): SVGElement {
  const degrees = (Math.atan2(tip.y - from.y, tip.x - from.x) * 180) / Math.PI;
  return svg('path', {
    class: 'reject-arrow-head',
    d: `M 0 0 L ${-HEAD_LENGTH} -5 L ${-HEAD_LENGTH} 5 Z`,
    transform: `translate(${tip.x} ${tip.y}) rotate(${degrees})`,
  });
}

function arc(source: Shape, target: Shape, labels: string[]): SVGElement {
  // From a lower branch it runs below, so as not to cross the branches above.
  const isBelow = source.y > target.y + target.height;
  const bottom = (shape: Shape) => shape.y + shape.height;
  const edge = (shape: Shape) =>
    isBelow ? Math.max(bottom(shape), bottom(shape.label ?? shape)) : shape.y;
  const start = { x: source.x + source.width * 0.4, y: edge(source) };
  const end = { x: target.x + target.width * 0.6, y: edge(target) };
  const rise = Math.min(40 + Math.abs(start.x - end.x) * 0.08, 110);
  const level = isBelow ? Math.max(start.y, end.y) + rise : Math.min(start.y, end.y) - rise;
  const lean = (end.x - start.x) * 0.12;
  const last = { x: end.x - lean, y: level };
  const group = svg('g', { class: 'reject-arrow' });
  const d = `M ${start.x} ${start.y} C ${start.x + lean} ${level} ${last.x} ${level} ${end.x} ${end.y}`;
  const text = svg('text', {
    x: (start.x + end.x) / 2,
    y: (start.y + end.y) / 8 + level * 0.75 + 4,
  });
  text.textContent = labels.join(', ');
  group.append(svg('path', { class: 'reject-arrow-line', d }), head(end, last), text);
  return group;
}

/** Several rejects between the same two steps share one arc. Returns the way to remove them. */
export function drawRejects(drawing: Drawing, rejects: readonly RejectArrow[]) {
  const canvas = drawing.get('canvas');
  const registry = drawing.get('elementRegistry');
  const pairs = new Map<string, RejectArrow[]>();
  for (const reject of rejects) {
    const key = `${reject.from} ${reject.to}`;
    pairs.set(key, [...(pairs.get(key) ?? []), reject]);
  }
  const onThisPlane = (id = '') => {
    const shape = registry.get(id);
    return shape && canvas.findRoot(shape) === canvas.getRootElement() ? shape : undefined;
  };
  const arcs = [...pairs.values()].flatMap((same) => {
    const source = onThisPlane(same[0]?.from);
    const target = onThisPlane(same[0]?.to);
    const labels = same.flatMap(({ label }) => label ?? []);
    return source && target ? arc(source, target, labels) : [];
  });
  // In the diagram's own layer, so that fitting it to the view leaves room for them.
  canvas.getActiveLayer().append(...arcs);
  return () => arcs.forEach((each) => each.remove());
}
