import { FileText, GitCompareArrows, Keyboard, Trash2, Undo2 } from 'lucide-preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Moddle } from '../../../domain/diagram/bpmn';
import { Misfit, readDrawableList } from '../../../domain/diagram/stepList';
import { ApiError } from '../../../lib/api/error';
import { defineTexts } from '../../../lib/i18n/texts';
import { navigate, useQueryValue } from '../../../lib/router/router';
import { ErrorNotice, type MenuItem } from '../../../ui';
import { manualItem } from '../../../ui/manual';
import { useStore } from '../../../lib/store';
import { latestVersion, versionXml, type Draft, type Finding } from '../api';
import { DraftReplacement } from '../calls/ReplacementDialog';
import { ControlsView } from '../controls/ControlsView';
import { useJumps } from '../controls/jumps';
import { FormsView } from '../forms/FormsView';
import { DeleteDraftDialog } from '../list/DeleteDraftDialog';
import type { Editor } from '../../../modeling/editor';
import { MisfitNotice } from '../steps/MisfitNotice';
import { TablesView } from '../tables/TablesView';
import { TrialView } from '../trial/TrialView';
import { ComparisonDialog, versionLabel } from '../versions/Comparison';
import { ConflictNotice } from './ConflictNotice';
import { DiagramView } from './DiagramView';
import { exportItems } from './exporting';
import { reworded } from './findingWords';
import { ImportReport } from './ImportReport';
import { PublishDialog } from './PublishDialog';
import type { Saver } from './saver';
import { usePageKeys } from './shortcuts';
import { ShortcutsDialog } from './ShortcutsDialog';
import { TargetsDialog } from './TargetsDialog';
import { keepTidy } from './tidying';
import { TopBar, type View } from './TopBar';

const t = defineTexts({
  compare: ['Compare with the published version', '与已发布版本比较'],
  neverPublished: ['This process has not been published yet.', '此流程尚未发布过。'],
  draft: ['This draft', '当前草稿'],
  targets: ['Reject targets of all steps', '驳回目标一览'],
  shortcuts: ['Keyboard shortcuts', '快捷键'],
  report: ['Import report', '导入报告'],
  delete: ['Delete the draft', '删除草稿'],
});

export interface OpenDraft {
  draft: Draft;
  editor: Editor;
  saver: Saver;
  canvas: HTMLElement;
  losses: string[];
}

type DialogName = 'publish' | 'compare' | 'targets' | 'report' | 'shortcuts' | 'delete';

async function withPublished(editor: Editor, key = editor.processOf().id) {
  const latest = await latestVersion(key);
  if (!latest) throw ApiError.of(t('neverPublished'));
  return {
    before: {
      label: versionLabel(latest.version),
      xml: await versionXml(latest.key, latest.version),
    },
    after: { label: t('draft'), xml: await editor.xml() },
  };
}

/** The list, unless the address asks for the diagram or the process does not fit. That choice is
 * `drawing`, and holds while the form or the trial run is shown. */
function useView(editor: Editor, process: Moddle) {
  const [wanted, setWanted] = useQueryValue('view', 'steps');
  const [other, setOther] = useState<View>();
  const read = useMemo(() => readDrawableList(process), [process, editor.edits.value]);
  const [list, misfit] = read instanceof Misfit ? [undefined, read] : [read, undefined];
  const [explains, setExplains] = useState(false);
  const drawing: View = list && wanted === 'steps' ? 'steps' : 'diagram';
  useEffect(() => (drawing === 'steps' ? keepTidy(editor) : undefined), [drawing]);
  // Or an edit that made it fit would take the diagram away.
  useEffect(() => {
    if (list || wanted !== 'steps') return;
    setWanted('diagram');
    setExplains(true);
  }, [list, wanted]);
  function setView(next: View) {
    const isDrawing = next === 'steps' || next === 'diagram';
    setOther(isDrawing ? undefined : next);
    if (isDrawing) setWanted(next);
  }
  return {
    view: other ?? drawing,
    drawing,
    setView,
    list: drawing === 'steps' ? list : undefined,
    notice: explains && misfit && !other && (
      <MisfitNotice editor={editor} misfit={misfit} onClose={() => setExplains(false)} />
    ),
  };
}

export function Workspace(props: OpenDraft & { onReload: () => void }) {
  const { draft, editor, saver, canvas, losses, onReload } = props;
  const hasReport = draft.importReport != null || losses.length > 0;
  const [imported, setImported] = useQueryValue('imported');
  const opensReport = losses.length > 0 || (hasReport && imported !== '');
  const [dialog, setDialog] = useState<DialogName | undefined>(opensReport ? 'report' : undefined);
  const process = editor.processOf(editor.subject);
  const { view, drawing, setView, list, notice } = useView(editor, process);
  const [comparedKey, setComparedKey] = useState<string>();
  const { status, error } = useStore(saver.state);
  useStore(editor.edits);
  useStore(editor.selection);
  usePageKeys(editor, saver, view !== 'trial');

  function close() {
    setDialog(undefined);
    setComparedKey(undefined);
    if (imported) setImported('');
  }
  const opening = (name: DialogName) => () => setDialog(name);
  function select(id?: string | null) {
    close();
    setView(drawing);
    setTimeout(() => editor.select(id));
  }
  const [played, setPlayed] = useState<Finding>();
  useJumps(({ view: next, finding }) => {
    close();
    editor.select(finding.processKey);
    setPlayed(next === 'trial' ? finding : undefined);
    setView(next);
  });
  useEffect(() => (view === 'trial' ? () => setPlayed(undefined) : undefined), [view]);
  function leave() {
    saver.abandon();
    navigate('/designer', { replace: true });
  }

  const menu: MenuItem[] = [
    { label: t('targets'), icon: Undo2, onSelect: opening('targets') },
    { label: t('compare'), icon: GitCompareArrows, onSelect: opening('compare') },
    ...exportItems(editor),
    ...(hasReport ? [{ label: t('report'), icon: FileText, onSelect: opening('report') }] : []),
    { label: t('shortcuts'), icon: Keyboard, onSelect: opening('shortcuts') },
    manualItem('guide-designers'),
    { label: t('delete'), icon: Trash2, isDanger: true, onSelect: opening('delete') },
  ];
  return (
    <div class="designer">
      <TopBar
        editor={editor}
        saver={saver}
        view={view}
        onView={setView}
        menu={menu}
        onPublish={opening('publish')}
      />
      {status === 'conflict' && error && (
        <ConflictNotice {...props} error={error} onReload={onReload} />
      )}
      {status === 'failed' && <ErrorNotice error={error} />}
      {notice}
      <DiagramView
        editor={editor}
        canvas={canvas}
        list={list}
        isShown={view === drawing}
        onDiagram={() => setView('diagram')}
        onEditForm={() => setView('forms')}
      />
      {view === 'forms' && <FormsView editor={editor} process={process} />}
      {view === 'tables' && <TablesView editor={editor} process={process} />}
      {view === 'controls' && <ControlsView editor={editor} process={process} />}
      {view === 'trial' && (
        <TrialView
          key={played}
          editor={editor}
          process={process}
          list={list}
          played={played}
          onSelect={select}
        />
      )}
      <DraftReplacement editor={editor} saver={saver} onOpen={close} onReload={onReload} />
      {dialog === 'publish' && (
        <PublishDialog
          {...props}
          onCompare={(key) => {
            setComparedKey(key);
            setDialog('compare');
          }}
          onSelect={select}
          onClose={close}
        />
      )}
      {dialog === 'compare' && (
        <ComparisonDialog load={() => withPublished(editor, comparedKey)} onClose={close} />
      )}
      {dialog === 'targets' && <TargetsDialog editor={editor} onSelect={select} onClose={close} />}
      {dialog === 'shortcuts' && <ShortcutsDialog onClose={close} />}
      {dialog === 'report' && (
        <ImportReport
          report={(draft.importReport ?? []).map((finding) => reworded(editor, finding))}
          losses={losses}
          onSelect={select}
          onClose={close}
        />
      )}
      {dialog === 'delete' && (
        <DeleteDraftDialog
          draft={{ ...draft, name: editor.processOf().name ?? null, revision: saver.revision }}
          onDeleted={leave}
          onClose={close}
        />
      )}
    </div>
  );
}
