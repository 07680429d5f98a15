/** One table in dmn-js, kept in step with the model. Its ids and options are shown by name. */
import type { Cell, Viewer } from 'dmn-js-shared/lib/base/EditingManager';
import { useEffect, useRef, useState } from 'preact/hooks';
import { textOf, type Moddle } from '../../../domain/diagram/bpmn';
import { ApiError } from '../../../lib/api/error';
import { useNames } from '../../../lib/api/names';
import { formatList } from '../../../lib/i18n/format';
import { language } from '../../../lib/i18n/language';
import { defineTexts } from '../../../lib/i18n/texts';
import type { Editor } from '../../../modeling/editor';
import type { DecisionTable } from '../../../modeling/tables';
import type { Variable } from '../../../modeling/variables';
import { ErrorNotice } from '../../../ui';
import { useLoad } from '../../../ui/hooks';
import { Picker } from '../../../ui/Picker';
import {
  cellFor,
  hasNames,
  idsIn,
  MANAGER,
  managerOption,
  optionsIn,
  outputOf,
  searchIn,
} from './columns';

const t = defineTexts({
  search: ['Search by name', '按名称搜索'],
  hint: [
    'Write < 1000, [1000..5000) or "text" in a cell, or - for any value. People and options are picked here. Right-click a rule or a column for more.',
    '单元格可写 < 1000、[1000..5000) 或 "文本"，- 表示不限。成员和选项在此处选择。右键点击规则或列可进行更多操作。',
  ],
});

const PAUSE_MS = 300;

interface Props {
  editor: Editor;
  process: Moddle;
  table: DecisionTable;
  fields: Variable[];
}

/** Opens the table anew when its text changes in any other way, as by an undo. */
function useDmnJs({ editor, table: { holder, id } }: Props, onCell: (cell?: Cell) => void) {
  const container = useRef<HTMLDivElement>(null);
  const [viewer, setViewer] = useState<Viewer>();
  const [error, setError] = useState<ApiError>();
  const shown = useRef({ xml: '', count: 0 }).current;
  const xml = textOf(holder, 'xml');
  if (xml !== shown.xml) Object.assign(shown, { xml, count: shown.count + 1 });
  useEffect(() => {
    const host = document.createElement('div');
    container.current?.append(host);
    let isDue = false;
    const opening = editor.settled.value
      .then(() => import('./dmnEditor'))
      .then(({ openTable }) => openTable(host, shown.xml, id));
    async function save() {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      isDue = false;
      shown.xml = (await (await opening).saveXML({ format: false })).xml;
      editor.set(holder, { xml: shown.xml });
    }
    opening
      .then((manager) => {
        const opened = manager.getActiveViewer();
        opened?.on('selection.changed', ({ selection }) => selection && onCell(selection));
        opened?.on('commandStack.changed', () => {
          if (!isDue) void editor.inTurn(save);
          isDue = true;
        });
        setViewer(opened);
      })
      .catch((thrown: unknown) => setError(ApiError.from(thrown)));
    return () => {
      host.remove();
      onCell(undefined);
      void Promise.allSettled([opening, editor.settled.value]).then(
        ([opened]) => opened.status === 'fulfilled' && opened.value.destroy(),
      );
    };
  }, [shown.count, language.value]);
  return { container, viewer, error };
}

export function TableEditor(props: Props) {
  const { process, table, fields } = props;
  const [cell, setCell] = useState<Cell>();
  const [, setPicked] = useState('');
  const { container, viewer, error } = useDmnJs(props, setCell);
  const people = useNames();
  const { data: known } = useLoad(async () => {
    const allOf = (directory: Variable['directory']) =>
      searchIn({ name: '', label: '', directory }, '');
    return { department: await allOf('department'), group: await allOf('group') };
  }, []);

  const isOutput = (of: Cell) => !of.col?.businessObject.inputExpression;
  function columnOf(of?: Cell): Variable | undefined {
    const head = of?.col?.businessObject;
    const column = head?.inputExpression
      ? fields.find(({ name }) => name === head.inputExpression?.text?.trim())
      : head && outputOf(process, table, head.name);
    return hasNames(column) ? column : undefined;
  }
  const namer = (column: Variable) => (id: string) => {
    if (id === MANAGER) return managerOption().name;
    if (column.directory === 'person') return people.nameOf(id);
    const all = column.directory ? known?.[column.directory] : optionsIn(column);
    return all?.find((each) => each.id === id)?.name ?? id;
  };

  useEffect(() => {
    for (const box of container.current?.querySelectorAll<HTMLElement>('td[data-col-id]') ?? []) {
      const own = viewer?.get('elementRegistry').get(box.dataset.elementId ?? '');
      const column = columnOf(own);
      const ids = column && idsIn(own?.businessObject.text ?? '');
      if (column && ids?.length) box.dataset.names = formatList(ids.map(namer(column)));
      else delete box.dataset.names;
    }
  });

  const column = columnOf(cell);
  const ids = idsIn(cell?.businessObject.text ?? '');
  function pick(at: Cell, of: Variable, chosen: string[]) {
    const text = cellFor(chosen, of, isOutput(at));
    viewer?.get('modeling').editCell(at.businessObject, text);
    setPicked(`${at.businessObject.id ?? ''} ${text}`);
  }
  async function search(at: Cell, of: Variable, text: string) {
    const offersManager = isOutput(at) && of.directory === 'person' && !text;
    return [...(offersManager ? [managerOption()] : []), ...(await searchIn(of, text))];
  }
  return (
    <>
      <div class="cell-bar">
        {cell && column && ids ? (
          <>
            <strong>{column.label}</strong>
            <Picker
              key={cell.businessObject.id}
              isMultiple
              label={column.label}
              placeholder={t('search')}
              value={ids}
              nameOf={namer(column)}
              search={(text) => search(cell, column, text)}
              onValue={(chosen) => pick(cell, column, chosen)}
            />
          </>
        ) : (
          <small class="muted">{t('hint')}</small>
        )}
      </div>
      <ErrorNotice error={error} />
      <div class="table-desk" ref={container} />
    </>
  );
}
