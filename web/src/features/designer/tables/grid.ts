/** Writes a table's columns and rules as DMN. */
import { DMN_NAMESPACE } from '../../../modeling/tables';
import type { Variable } from '../../../modeling/variables';
import { parseXml, partsOf, printXml } from '../../../modeling/xml';

export interface Grid {
  inputs: Variable[];
  outputs: Variable[];
  /** In FEEL: the cells of the inputs, and then those of the outputs. */
  rules: string[][];
}

const TYPES = new Map(
  Object.entries({ text: 'string', number: 'number', boolean: 'boolean', date: 'date' }),
);

function add(parent: Element, name: string, attributes: object = {}, text?: string): Element {
  const element = parent.ownerDocument.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes))
    if (typeof value === 'string') element.setAttribute(key, value);
  if (text !== undefined) add(element, 'text').textContent = text;
  return parent.appendChild(element);
}

/** In the place of those that the decision's table has. Its hit policy stays. */
export function fillTable(decision: Element, { inputs, outputs, rules }: Grid) {
  const table = partsOf(decision, 'decisionTable')[0] ?? add(decision, 'decisionTable');
  table.replaceChildren();
  for (const { name, label, type = '', isList } of inputs) {
    const typeRef = isList ? undefined : TYPES.get(type);
    add(add(table, 'input', { label }), 'inputExpression', { typeRef }, name);
  }
  for (const { name, label, type = '', directory } of outputs)
    add(table, 'output', { name, label, typeRef: directory ? 'Any' : (TYPES.get(type) ?? 'Any') });
  for (const cells of rules) {
    const rule = add(table, 'rule');
    for (const [index, cell] of cells.entries())
      add(rule, index < inputs.length ? 'inputEntry' : 'outputEntry', {}, cell);
  }
}

/** A DMN file of one table. */
export function fileFor(id: string, name: string, grid: Grid): string {
  const root = parseXml(
    `<definitions xmlns="${DMN_NAMESPACE}" namespace="urn:backflow:decisions"/>`,
  ).documentElement;
  root.setAttribute('id', `${id}_file`);
  root.setAttribute('name', name);
  fillTable(add(root, 'decision', { id, name }), grid);
  return printXml(root);
}
