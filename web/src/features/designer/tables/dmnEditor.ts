/** dmn-js's table editor, without its diagram of requirements. It is loaded when a table opens. */
import 'dmn-js-shared/assets/css/dmn-js-shared.css';
import 'dmn-js-decision-table/assets/css/dmn-js-decision-table.css';
import 'dmn-js-decision-table/assets/css/dmn-js-decision-table-controls.css';
import TableEditor from 'dmn-js-decision-table/lib/Editor';
import EditingManager, { type DmnElement } from 'dmn-js-shared/lib/base/EditingManager';
import { DMN_NAMESPACE } from '../../../modeling/tables';
import { parseXml, partsOf, printXml } from '../../../modeling/xml';
import { translate } from './translate';

class TableManager extends EditingManager {
  protected override _getViewProviders() {
    const opens = (element: DmnElement) => element.decisionLogic?.$type === 'dmn:DecisionTable';
    return [{ id: 'decisionTable', constructor: TableEditor, opens }];
  }
}

const ADDRESSED = 'decisionTable, input, inputExpression, output, rule, inputEntry, outputEntry';

/** dmn-js reads only DMN 1.3, whose tables are those of the other versions, and needs ids. */
function forDmnJs(xml: string): string {
  const root = parseXml(
    xml.replace(
      /https?:\/\/www\.omg\.org\/spec\/DMN\/\d+\/(?:MODEL\/|dmn\.xsd|)(?=["'])/g,
      DMN_NAMESPACE,
    ),
  ).documentElement;
  const prefix = `Part_${Date.now().toString(36)}`;
  for (const [index, part] of [...root.querySelectorAll(ADDRESSED)].entries()) {
    part.id ||= `${prefix}_${index}`;
    if (part.localName.endsWith('Entry') && partsOf(part, 'text').length === 0)
      part.append(root.ownerDocument.createElementNS(DMN_NAMESPACE, 'text'));
  }
  return printXml(root);
}

export async function openTable(container: HTMLElement, xml: string, id: string) {
  const manager = new TableManager({
    container,
    decisionTable: {
      debounceInput: false,
      // Under the name `feel` a cell would get CodeMirror, whose inline styles the pages forbid.
      expressionLanguages: {
        options: [{ value: 'FEEL', label: 'FEEL' }],
        defaults: { editor: 'FEEL' },
      },
      additionalModules: [{ translate: ['value', translate] }],
    },
  });
  await manager.importXML(forDmnJs(xml), { open: false });
  await manager.open(manager.getViews().find((view) => view.id === id) ?? {});
  return manager;
}
