/** The model that is open. Every change goes through bpmn-js's command stack, so it can be undone. */
import {
  childOf,
  childrenOf,
  is,
  mainProcessOf,
  type Drawing,
  type Moddle,
  type Point,
  type Services,
  type Shape,
} from '../domain/diagram/bpmn';
import { reveal } from '../domain/diagram/drawing';
import { Store } from '../lib/store';
import type { Finding } from '../lib/api/types';
import { toastError } from '../ui';

interface Tool {
  toggle: () => void;
}

export interface ModelerServices extends Services {
  autoPlace: { append: (source: Shape, shape: Shape) => Shape };
  bpmnFactory: { create: (type: string, properties?: object) => Moddle };
  bpmnUpdater: Record<'updateBounds' | 'updateConnectionWaypoints', (shape: Shape) => void>;
  commandStack: {
    register: (command: string, handler: object) => void;
    execute: (command: string, context: object) => void;
    undo: () => void;
    redo: () => void;
    canUndo: () => boolean;
    canRedo: () => boolean;
  };
  contextPad: { registerProvider: (priority: number, provider: object) => void };
  create: { start: (event: Event, shapes: Shape | Shape[], context?: object) => void };
  canvas: Services['canvas'] & { focus: () => void };
  directEditing: { activate: (shape: Shape) => void };
  elementRegistry: Services['elementRegistry'] & { getGraphics: (shape: Shape) => SVGElement };
  keyboard: { addListener: (listener: (context: { keyEvent: KeyboardEvent }) => unknown) => void };
  elementFactory: { createShape: (attributes: object) => Shape };
  globalConnect: Tool;
  handTool: Tool;
  lassoTool: Tool;
  spaceTool: Tool & {
    calculateAdjustments: (
      shapes: Shape[],
      axis: 'x',
      delta: number,
      start: number,
    ) => { movingShapes: Shape[]; resizingShapes: Shape[] };
    makeSpace: (moving: Shape[], resizing: Shape[], delta: Point, side: 'e', start: number) => void;
  };
  moddle: {
    createAny: (name: string, uri: string, properties?: object) => Moddle;
    ids: { assigned: (id: string) => unknown };
  };
  moddleCopy: { copyElement: (source: Moddle, target: Moddle, names: string[]) => Moddle };
  modeling: {
    connect: (source: Shape, target: Shape) => Shape;
    createConnection: (source: Shape, target: Shape, attributes: object, parent: Shape) => Shape;
    reconnectEnd: (route: Shape, target: Shape, waypoints: Point[], hints: object) => void;
    removeElements: (shapes: Shape[]) => void;
    createShape: (shape: Shape, position: Point, target: Shape, hints?: object) => Shape;
    createElements: (shapes: Shape[], position: Point, parent: Shape) => Shape[];
    updateProperties: (shape: Shape, properties: object) => void;
    updateModdleProperties: (shape: Shape, element: Moddle, properties: object) => void;
  };
  popupMenu: {
    open: (target: Shape, id: string, position: Point, options: object) => void;
    registerProvider: (id: string, priority: number, provider: object) => void;
  };
  rules: { allowed: (action: string, context: object) => unknown };
}

export type Modeler = Drawing<ModelerServices>;

/** The priority of a listener that runs before bpmn-js's own. */
export const BEFORE_DEFAULTS = 1500;

const ONE_STEP = 'backflow.change';

export class Editor {
  /** Counts the changes to the model. */
  readonly edits = new Store(0);
  readonly selection = new Store<Shape[]>([]);
  /** What the server last said of it. */
  readonly findings = new Store<Finding[]>([]);
  /** Resolves once the changes that wait for the server have been made. */
  readonly settled = new Store<Promise<unknown>>(Promise.resolve());
  private written?: Promise<string>;

  constructor(readonly modeler: Modeler) {
    const eventBus = modeler.get('eventBus');
    eventBus.on('commandStack.changed', ({ trigger }: { trigger: string }) => {
      this.written = undefined;
      if (trigger !== 'clear') this.edits.set(this.edits.value + 1);
    });
    eventBus.on('selection.changed', ({ newSelection }: { newSelection: Shape[] }) => {
      this.selection.set(newSelection);
    });
    modeler.get('commandStack').register(ONE_STEP, {
      preExecute: ({ change }: { change: () => void }) => change(),
    });
  }

  get definitions(): Moddle {
    return this.modeler.getDefinitions();
  }

  /** The one that `element` lies in or stands for, or else the main one. */
  processOf(element?: Moddle): Moddle {
    for (let each = element; each; each = each.$parent) {
      if (is(each, 'Process')) return each;
    }
    const pool = is(element, 'Participant') ? childOf(element, 'processRef') : undefined;
    return pool ?? mainProcessOf(this.definitions) ?? this.definitions;
  }

  /** What the properties are of: the one selected element, or else the process that is shown. */
  get subject(): Moddle {
    const [only, ...others] = this.selection.value;
    const element = others.length === 0 ? only?.businessObject : undefined;
    if (element && !is(element, 'Participant')) return element;
    return this.processOf(element ?? this.modeler.get('canvas').getRootElement().businessObject);
  }

  shapeOf(id: string): Shape | undefined {
    return this.modeler.get('elementRegistry').get(id);
  }

  /** A process's id turns to that process, and selects nothing. */
  select(id?: string | null) {
    this.modeler.get('selection').select(reveal(this.modeler, id ?? '') ?? null);
  }

  /** Written once for each change, since the checks, the targets and the saver all want it. */
  async xml(): Promise<string> {
    await this.settled.value;
    this.written ??= this.modeler.saveXML({ format: true }).then(({ xml }) => xml);
    return this.written;
  }

  /** All that `change` does is undone as one. */
  inOneStep(change: () => void) {
    this.modeler.get('commandStack').execute(ONE_STEP, { change });
  }

  /** For a change whose text the server writes. They are made in the order of asking. */
  inTurn<Result>(change: () => Promise<Result>): Promise<Result | undefined> {
    const made = this.settled.value.then(change).catch((thrown: unknown) => {
      toastError(thrown);
      return undefined;
    });
    this.settled.set(made);
    return made;
  }

  private nearestShape(element: Moddle | undefined): Shape {
    if (!element) return this.modeler.get('canvas').getRootElement();
    return this.shapeOf(element.id) ?? this.nearestShape(element.$parent);
  }

  /** '' removes a property, as undefined does. */
  set(element: Moddle, properties: Record<string, unknown>) {
    const changed = Object.entries(properties)
      .map(([name, value]) => [name, value === '' ? undefined : value] as const)
      .filter(([name, value]) => element.get(name) !== value);
    if (changed.length === 0) return;
    const modeling = this.modeler.get('modeling');
    const shape = this.nearestShape(element);
    // Only this one keeps ids, labels and default flows in step with the canvas.
    if (shape.businessObject === element)
      modeling.updateProperties(shape, Object.fromEntries(changed));
    else modeling.updateModdleProperties(shape, element, Object.fromEntries(changed));
  }

  create(type: string, parent: Moddle, properties: object = {}): Moddle {
    const element = this.modeler.get('bpmnFactory').create(type, properties);
    element.$parent = parent;
    return element;
  }

  /** Sets a child that holds an expression, such as a condition. */
  setExpression(element: Moddle, name: string, body: string) {
    const present = childOf(element, name);
    if (present && body) this.set(present, { body });
    else
      this.set(element, {
        [name]: body && this.create('bpmn:FormalExpression', element, { body }),
      });
  }

  extensionsOf(element: Moddle): Moddle[] {
    return childrenOf(childOf(element, 'extensionElements'), 'values');
  }

  /** Puts `added` in the place of `removed`, or at the end. Either may be undefined. */
  swapExtension(element: Moddle, removed: Moddle | undefined, added: Moddle | undefined) {
    const present = this.extensionsOf(element);
    const values = (
      removed ? present.map((each) => (each === removed ? added : each)) : [...present, added]
    ).filter((each) => each !== undefined);
    const holder = this.create('bpmn:ExtensionElements', element, { values });
    if (added) added.$parent = holder;
    this.set(element, { extensionElements: values.length > 0 ? holder : undefined });
  }
}
