/** The decision tables that a process keeps. Each bf:Decisions holds one DMN file as text. */
import { flowElementsOf, textOf, type Moddle } from '../domain/diagram/bpmn';
import { read, write } from './attributes';
import type { Editor } from './editor';
import { parseXml, partsOf, printXml } from './xml';

export const DMN_NAMESPACE = 'https://www.omg.org/spec/DMN/20191111/MODEL/';

export interface DecisionTable {
  holder: Moddle;
  id: string;
  name: string;
  /** Otherwise it is an expression, or something else that cannot be edited here. */
  isTable: boolean;
  outputs: { name: string; label: string }[];
}

const holdersOf = (editor: Editor, process: Moddle) =>
  editor.extensionsOf(process).filter((each) => each.$type === 'bf:Decisions');

function readFile(holder: Moddle): DecisionTable[] {
  return partsOf(parseXml(textOf(holder, 'xml')).documentElement, 'decision').map((decision) => {
    const [table] = partsOf(decision, 'decisionTable');
    const name = decision.getAttribute('name') ?? decision.id;
    const outputs = partsOf(table, 'output').map((output) => {
      const own = output.getAttribute('name') ?? name;
      return { name: own, label: output.getAttribute('label') ?? own };
    });
    return { holder, id: decision.id, name, isTable: !!table, outputs };
  });
}

/** The panel asks after each edit, and a file can be large. */
const lastRead = new WeakMap<Moddle, { xml: string; tables: DecisionTable[] }>();

export const tablesOf = (editor: Editor, process: Moddle) =>
  holdersOf(editor, process).flatMap((holder) => {
    const xml = textOf(holder, 'xml');
    if (lastRead.get(holder)?.xml !== xml) lastRead.set(holder, { xml, tables: readFile(holder) });
    return lastRead.get(holder)?.tables ?? [];
  });

const findTable = (editor: Editor, process: Moddle, id: string) =>
  tablesOf(editor, process).find((table) => table.id === id);

export const tableName = (editor: Editor, process: Moddle, id: string) =>
  findTable(editor, process, id)?.name ?? id;

export const stepsUsing = (process: Moddle, { id }: DecisionTable) =>
  flowElementsOf(process).filter((step) => read(step, 'bf:decision') === id);

export function addFile(editor: Editor, process: Moddle, xml: string) {
  editor.swapExtension(process, undefined, editor.create('bf:Decisions', process, { xml }));
}

/** `change` alters the table's <decision> in place. A file that is left with none goes. */
export function changeDecision(
  editor: Editor,
  process: Moddle,
  { holder, id }: DecisionTable,
  change: (decision: Element) => void,
) {
  const root = parseXml(textOf(holder, 'xml')).documentElement;
  for (const decision of partsOf(root, 'decision')) if (decision.id === id) change(decision);
  if (partsOf(root, 'decision').length > 0) editor.set(holder, { xml: printXml(root) });
  else editor.swapExtension(process, holder, undefined);
}

export function removeTable(editor: Editor, process: Moddle, table: DecisionTable) {
  editor.inOneStep(() => {
    for (const step of stepsUsing(process, table))
      write(editor, step, { 'bf:decision': '', 'bf:decisionOutput': '' });
    changeDecision(editor, process, table, (decision) => decision.remove());
  });
}

/** Rewrites each expression. `follow` also gets, for a rule's test, its column's expression. */
export function followInTables(
  editor: Editor,
  process: Moddle,
  follow: (text: string, input?: string) => string,
) {
  for (const holder of holdersOf(editor, process)) {
    const root = parseXml(textOf(holder, 'xml')).documentElement;
    const changes = [...root.getElementsByTagNameNS('*', 'text')].flatMap((text) => {
      const cell = text.parentElement ?? undefined;
      if (cell?.localName === 'annotationEntry' || cell?.localName === 'textAnnotation') return [];
      const rule = cell?.parentElement ?? undefined;
      const column = cell ? partsOf(rule, 'inputEntry').indexOf(cell) : -1;
      const inputs = column < 0 ? [] : partsOf(rule?.parentElement ?? undefined, 'input');
      const input = partsOf(inputs[column], 'inputExpression')[0]?.textContent.trim();
      const followed = follow(text.textContent, input);
      return followed === text.textContent ? [] : [{ text, followed }];
    });
    for (const { text, followed } of changes) text.textContent = followed;
    if (changes.length > 0) editor.set(holder, { xml: printXml(root) });
  }
}

/** The variables that a rule task sets. */
export function writtenByTable(editor: Editor, process: Moddle, step: Moddle) {
  const isRuleTask = step.$type === 'bpmn:BusinessRuleTask';
  const table = isRuleTask ? findTable(editor, process, read(step, 'bf:decision')) : undefined;
  const result = read(step, 'bf:result');
  return table && result ? [{ name: result, label: result }] : (table?.outputs ?? []);
}
