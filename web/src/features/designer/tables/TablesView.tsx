import { ClipboardPaste, Download, Plus, Table2, Trash2 } from 'lucide-preact';
import { useMemo, useState } from 'preact/hooks';
import { textOf, type Moddle } from '../../../domain/diagram/bpmn';
import { ApiError } from '../../../lib/api/error';
import { formatList } from '../../../lib/i18n/format';
import { defineTexts } from '../../../lib/i18n/texts';
import { useStore } from '../../../lib/store';
import type { Editor } from '../../../modeling/editor';
import { labelOf } from '../../../modeling/kinds';
import {
  addFile,
  changeDecision,
  removeTable,
  stepsUsing,
  tablesOf,
  type DecisionTable,
} from '../../../modeling/tables';
import { Button, Empty, FileButton, Menu, Notice, Tabs } from '../../../ui';
import { useAction } from '../../../ui/hooks';
import { download } from '../../../lib/download';
import { FindingList } from '../editor/FindingList';
import { parseXml, partsOf, xmlIn } from '../../../modeling/xml';
import { inputsOf } from './columns';
import { NewTableDialog, PasteDialog } from './dialogs';
import { fileFor, fillTable, type Grid } from './grid';
import { TableEditor } from './TableEditor';
import './tables.css';

const t = defineTexts({
  none: ['This process has no decision table yet', '此流程还没有决策表'],
  noneHint: [
    'A table says who approves what, or sets variables, with one rule in each row. It is kept and versioned with the process.',
    '决策表每行一条规则，用于规定什么情况由谁审批，或设置变量，并随流程一起保存和发布。',
  ],
  new: ['New table', '新建决策表'],
  paste: ['Paste from a spreadsheet', '从电子表格粘贴'],
  replace: ['Paste over this table', '粘贴并替换此表'],
  import: ['Import DMN', '导入 DMN'],
  export: ['Export as DMN', '导出 DMN 文件'],
  remove: ['Delete the table', '删除决策表'],
  notDmn: ['“{name}” is not a DMN file with a decision.', '“{name}”不是含有决策的 DMN 文件。'],
  taken: [
    'The process has the table “{name}” already. Delete that first.',
    '流程中已有决策表“{name}”，请先删除。',
  ],
  notTable: [
    'This decision is no table. It runs as it is, and is edited in a DMN editor.',
    '此决策不是表格，会按原样执行；如需修改，请使用 DMN 编辑器。',
  ],
  usedBy: ['Used by {steps}', '用于：{steps}'],
  unused: [
    'No step uses it yet. Choose it as an approval’s approvers, or in a rule task.',
    '尚未被使用。请在审批节点的审批人设置或规则任务中选择它。',
  ],
  findings: ['Checks', '模型检查'],
});

interface Props {
  editor: Editor;
  process: Moddle;
}

function TableFindings({ editor, process, table }: Props & { table: DecisionTable }) {
  const steps = stepsUsing(process, table);
  const findings = useStore(editor.findings).filter(({ code, elementId, params }) =>
    params?.decision
      ? params.decision === table.id
      : /^(name|variable)-unknown$/.test(code) && steps.some(({ id }) => id === elementId),
  );
  return (
    <section class="table-findings" aria-label={t('findings')}>
      <small class="muted">
        {steps.length > 0 ? t('usedBy', { steps: formatList(steps.map(labelOf)) }) : t('unused')}
      </small>
      <FindingList findings={findings} />
    </section>
  );
}

export function TablesView({ editor, process }: Props) {
  const [chosen, setChosen] = useState<string>();
  const [dialog, setDialog] = useState<'new' | 'paste' | 'replace'>();
  const fields = useMemo(() => inputsOf(editor, process), [editor.edits.value, process]);
  const tables = tablesOf(editor, process);
  const table = tables.find(({ id }) => id === chosen) ?? tables[0];

  function take(name: string, grid: Grid) {
    if (dialog === 'replace' && table) {
      changeDecision(editor, process, table, (decision) => fillTable(decision, grid));
      return;
    }
    const id = `Table_${Date.now().toString(36)}`;
    addFile(editor, process, fileFor(id, name, grid));
    setChosen(id);
  }
  const importing = useAction(async (file: File) => {
    const xml = await xmlIn(file);
    const ids = partsOf(parseXml(xml).documentElement, 'decision').map(({ id }) => id);
    const taken = tables.find(({ id }) => ids.includes(id));
    if (taken) throw ApiError.of(t('taken', taken));
    if (ids.length === 0) throw ApiError.of(t('notDmn', file));
    addFile(editor, process, xml);
    setChosen(ids[0]);
  });

  const isSmall = !!table;
  const ways = (
    <>
      <Button
        isSmall={isSmall}
        kind={table ? undefined : 'primary'}
        icon={Plus}
        onClick={() => setDialog('new')}
      >
        {t('new')}
      </Button>
      <Button isSmall={isSmall} icon={ClipboardPaste} onClick={() => setDialog('paste')}>
        {t('paste')}
      </Button>
      <FileButton
        isSmall={isSmall}
        accept=".dmn,.xml"
        onFiles={([file]) => file && importing.run(file)}
      >
        {t('import')}
      </FileButton>
    </>
  );
  const menuOf = (of: DecisionTable) => [
    ...(of.isTable
      ? [{ label: t('replace'), icon: ClipboardPaste, onSelect: () => setDialog('replace') }]
      : []),
    {
      label: t('export'),
      icon: Download,
      onSelect: () => download(`${of.name}.dmn`, 'application/xml', textOf(of.holder, 'xml')),
    },
    {
      label: t('remove'),
      icon: Trash2,
      isDanger: true,
      onSelect: () => removeTable(editor, process, of),
    },
  ];
  const shared = { fields, onGrid: take, onClose: () => setDialog(undefined) };
  return (
    <>
      {table ? (
        <>
          <div class="table-toolbar">
            <Tabs
              tabs={tables.map(({ id, name }) => ({ value: id, label: name }))}
              value={table.id}
              onValue={setChosen}
            />
            <span class="grow" />
            {ways}
            <Menu items={menuOf(table)} />
          </div>
          {table.isTable ? (
            <TableEditor key={table.id} {...{ editor, process, table, fields }} />
          ) : (
            <div class="table-desk">
              <Notice title={t('notTable')} />
            </div>
          )}
          <TableFindings {...{ editor, process, table }} />
        </>
      ) : (
        <Empty icon={Table2} title={t('none')} hint={t('noneHint')}>
          <div class="row">{ways}</div>
        </Empty>
      )}
      {dialog === 'new' && <NewTableDialog {...shared} />}
      {dialog === 'paste' && <PasteDialog {...shared} />}
      {dialog === 'replace' && <PasteDialog {...shared} replaced={table?.name} />}
    </>
  );
}
