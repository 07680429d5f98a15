/** Reads and writes settings by name. "bf:rejectTo" is Backflow's own. "flowable:assignee" stands
 * for that attribute in the namespace of any engine whose files Backflow reads, whatever its prefix. */
import { childOf, textOf, type Moddle } from '../domain/diagram/bpmn';
import type { Editor } from './editor';

const FLOWABLE_NAMESPACE = 'http://flowable.org/bpmn';
const VENDOR_NAMESPACES = [
  FLOWABLE_NAMESPACE,
  'http://activiti.org/bpmn',
  'http://camunda.org/schema/1.0/bpmn',
  'http://operaton.org/schema/1.0/bpmn',
];
const VENDOR_PREFIX = 'flowable:';

function namespaceOf(element: Moddle | undefined, prefix: string): string | undefined {
  return element && (element.$attrs[`xmlns:${prefix}`] ?? namespaceOf(element.$parent, prefix));
}

/** As the file spells it, if it is there. */
function vendorName(element: Moddle, localName: string): string | undefined {
  const spellings = Object.keys(element.$attrs).filter((name) => name.endsWith(`:${localName}`));
  return VENDOR_NAMESPACES.map((uri) =>
    spellings.find((name) => namespaceOf(element, name.split(':')[0] ?? '') === uri),
  ).find(Boolean);
}

/** Declares Flowable's namespace if the file has not. */
function flowablePrefix(editor: Editor): string {
  const declared = editor.definitions.$attrs;
  const known = Object.keys(declared).find((name) => declared[name] === FLOWABLE_NAMESPACE);
  if (known?.startsWith('xmlns:')) return known.slice('xmlns:'.length);
  let prefix = 'flowable';
  while (declared[`xmlns:${prefix}`]) prefix += '_';
  declared[`xmlns:${prefix}`] = FLOWABLE_NAMESPACE;
  return prefix;
}

export function read(element: Moddle, name: string): string {
  if (!name.startsWith(VENDOR_PREFIX)) return textOf(element, name);
  return element.$attrs[vendorName(element, name.slice(VENDOR_PREFIX.length)) ?? ''] ?? '';
}

/** '' removes one. */
export function write(editor: Editor, element: Moddle, values: Record<string, string>) {
  const spelt = Object.entries(values).flatMap(([name, value]): [string, string][] => {
    if (!name.startsWith(VENDOR_PREFIX)) return [[name, value]];
    const localName = name.slice(VENDOR_PREFIX.length);
    const present = vendorName(element, localName);
    return present || value ? [[present ?? `${flowablePrefix(editor)}:${localName}`, value]] : [];
  });
  editor.set(element, Object.fromEntries(spelt));
}

export const splitList = (text: string) =>
  text.split(/[\s,，、]+/).filter((word) => word !== '' && word !== 'none');

export const readList = (element: Moddle, name: string) => splitList(read(element, name));

/** The people, groups, departments or posts in a setting. Their ids may have spaces, so only a
 * comma parts them. The server reads `bf:fallback` as a list of words. */
export const idsIn = (name: string, text: string) =>
  text
    .split(name === 'bf:fallback' ? /[\s,，、]/ : ',')
    .map((id) => id.trim())
    .filter(Boolean);

/** For a setting that holds either a plain value or a formula. */
export const isFormula = (text: string) => /[$#]{/.test(text);
export const formulaFor = (variable: string) => `\${${variable}}`;

export const expressionIn = (element: Moddle | undefined, name: string) =>
  textOf(childOf(element, name), 'body').trim();

/** Extension elements such as `in`, whose attributes are plain members. */
export type VendorElement = Moddle & Record<string, unknown>;

export function vendorElements(editor: Editor, element: Moddle, localName: string) {
  return editor
    .extensionsOf(element)
    .filter(
      ({ $descriptor: { ns } }) =>
        ns.localName === localName && VENDOR_NAMESPACES.includes(ns.uri ?? ''),
    ) as VendorElement[];
}

export function createVendorElement(editor: Editor, localName: string, attributes: object): Moddle {
  const name = `${flowablePrefix(editor)}:${localName}`;
  return editor.modeler.get('moddle').createAny(name, FLOWABLE_NAMESPACE, attributes);
}
