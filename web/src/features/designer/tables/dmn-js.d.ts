/** dmn-js has no types of its own. These are the parts that the designer uses. */
declare module 'dmn-js-decision-table/lib/Editor' {
  const Editor: unknown;
  export default Editor;
}

declare module 'dmn-js-shared/lib/base/EditingManager' {
  export interface DmnElement {
    $type: string;
    id?: string;
    name?: string;
    text?: string;
    decisionLogic?: DmnElement;
    inputExpression?: DmnElement;
  }

  export interface Cell {
    businessObject: DmnElement;
    col?: { businessObject: DmnElement };
  }

  export interface Viewer {
    on(event: string, listener: (event: { selection?: Cell }) => void): void;
    get(name: 'elementRegistry'): { get: (id: string) => Cell | undefined };
    get(name: 'modeling'): { editCell: (cell: DmnElement, text: string) => void };
  }

  export default class EditingManager {
    constructor(options: object);
    importXML(xml: string, options: { open: boolean }): Promise<unknown>;
    saveXML(options: { format: boolean }): Promise<{ xml: string }>;
    getViews(): { id: string }[];
    open(view: object): Promise<unknown>;
    getActiveViewer(): Viewer | undefined;
    destroy(): void;
    protected _getViewProviders(): object[];
  }
}
