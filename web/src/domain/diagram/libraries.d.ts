declare module 'bpmn-auto-layout' {
  export function layoutProcess(xml: string): Promise<string>;
}

declare module 'bpmn-moddle' {
  type Moddle = import('./bpmn').Moddle;

  export class BpmnModdle {
    fromXML(xml: string): Promise<{ rootElement: Moddle; warnings: import('./bpmn').Warning[] }>;
    toXML(root: Moddle): Promise<{ xml: string }>;
    create(type: string, properties?: object): Moddle;
  }
}
