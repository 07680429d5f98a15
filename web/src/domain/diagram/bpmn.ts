/** What we use of bpmn-js's objects, whose own declarations leave the model untyped. */

/** An element of the file. */
export interface Moddle {
  $type: string;
  $parent?: Moddle;
  /** Attributes that no descriptor names, by their qualified names. */
  $attrs: Record<string, string | undefined>;
  /** Of an element that no descriptor names. */
  $children?: Moddle[];
  $descriptor: {
    isGeneric?: boolean;
    ns: { uri?: string; localName: string };
    properties: { name: string }[];
  };
  $instanceOf: (type: string) => boolean;
  id: string;
  name?: string;
  get: (name: string) => unknown;
  set: (name: string, value: unknown) => void;
}

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** A shape, a connection or a root on the canvas. Only a shape has its box. */
export interface Shape extends Box {
  id: string;
  type: string;
  businessObject: Moddle;
  parent?: Shape;
  labelTarget?: Shape;
  /** A name that is drawn outside it, as an event's is. */
  label?: Shape;
  collapsed?: boolean;
  waypoints?: Point[];
  source?: Shape;
  target?: Shape;
  incoming: Shape[];
  outgoing: Shape[];
}

interface Canvas {
  addMarker: (id: string, marker: string) => void;
  removeMarker: (id: string, marker: string) => void;
  getRootElement: () => Shape;
  setRootElement: (root: Shape) => void;
  findRoot: (shape: Shape) => Shape | undefined;
  getActiveLayer: () => SVGGElement;
  viewbox: (box?: Box | false) => Box & { scale: number; inner: Box; outer: Box };
  scrollToElement: (shape: Shape, padding: number) => void;
  scroll: (delta: { dx: number; dy: number }) => void;
  resized: () => void;
}

export interface EventBus {
  on(event: string | string[], listener: (event: never) => unknown): void;
  on(event: string | string[], priority: number, listener: (event: never) => unknown): void;
}

export interface TextRenderer {
  getDimensions: (text: string, layout: { box: { width: number } }) => { height: number };
  getExternalLabelBounds: (around: Box, text: string) => Box;
}

export interface Services {
  canvas: Canvas;
  eventBus: EventBus;
  elementRegistry: { get: (id: string) => Shape | undefined; getAll: () => Shape[] };
  overlays: {
    add: (id: string, type: string, overlay: { position: object; html: HTMLElement }) => string;
    remove: (id: string) => void;
  };
  selection: { select: (shape: Shape | null) => void };
  textRenderer: TextRenderer;
  zoomScroll: { stepZoom: (direction: number) => void };
}

/** Of something in a file that cannot be read. */
export interface Warning {
  message: string;
  property?: string;
}

/** A viewer or a modeler. */
export interface Drawing<Known = Services> {
  get: <Name extends keyof Known>(name: Name) => Known[Name];
  importXML: (xml: string) => Promise<{ warnings: Warning[] }>;
  saveXML: (options: { format: boolean }) => Promise<{ xml: string }>;
  saveSVG: () => Promise<{ svg: string }>;
  getDefinitions: () => Moddle;
  destroy: () => void;
}

export const is = (element: Moddle | undefined, ...types: string[]): boolean =>
  types.some((type) => element?.$instanceOf(`bpmn:${type}`));

export const childOf = (element: Moddle | undefined, name: string) =>
  element?.get(name) as Moddle | undefined;

export const childrenOf = (element: Moddle | undefined, name: string) =>
  (element?.get(name) ?? []) as Moddle[];

/** '' for an attribute that is absent. */
export function textOf(element: Moddle | undefined, name: string): string {
  const value = element?.get(name);
  return typeof value === 'string' ? value : '';
}

/** Its nodes and flows, at any depth. */
export const flowElementsOf = (scope: Moddle): Moddle[] =>
  childrenOf(scope, 'flowElements').flatMap((each) => [each, ...flowElementsOf(each)]);

export const processesOf = (definitions: Moddle) =>
  childrenOf(definitions, 'rootElements').filter((each) => is(each, 'Process'));

/** The one that a page shows when nothing else decides. */
export function mainProcessOf(definitions: Moddle): Moddle | undefined {
  const processes = processesOf(definitions);
  return processes.find((each) => each.get('isExecutable') !== false) ?? processes[0];
}
