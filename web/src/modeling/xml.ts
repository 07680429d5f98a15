/** XML that the designer reads and writes without bpmn-js. */

export const parseXml = (text: string) => new DOMParser().parseFromString(text.trim(), 'text/xml');
export const printXml = (node: Node) => new XMLSerializer().serializeToString(node);

export const partsOf = (element: Element | undefined, name: string) =>
  [...(element?.children ?? [])].filter(({ localName }) => localName === name);

export const escaped = (text: string) =>
  text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Decodes a file by the encoding that it declares. The text is sent on as UTF-8, and says so. */
export async function xmlIn(file: Blob): Promise<string> {
  const bytes = await file.arrayBuffer();
  const declaration = /^(<\?xml[^>]*encoding=["'])([\w-]+)/;
  const encoding = declaration.exec(new TextDecoder().decode(bytes.slice(0, 200)))?.[2];
  return new TextDecoder(encoding).decode(bytes).replace(declaration, '$1UTF-8');
}
