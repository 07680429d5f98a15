/** What the server says of the drawing, asked again after each change. */
import { useEffect } from 'preact/hooks';
import { useDebounced, useLoad, type Loading } from '../../api/hooks';
import { is, type Moddle } from '../../diagram/bpmn';
import { addBadges, mark } from '../../diagram/drawing';
import { useStore } from '../../ui/store';
import { prospectsOf, validate, type Finding, type Prospect, type Severity } from '../api';
import { write } from '../model/attributes';
import type { Editor } from '../model/editor';

/** Long enough to gather the commands of one gesture. */
const SETTLE_MS = 40;

export const TONES = { error: 'danger', warning: 'warning', info: 'info' } as const;

export const countOf = (findings: readonly Finding[], severity: Severity) =>
  findings.filter((finding) => finding.severity === severity).length;

const useSettledEdits = (editor: Editor) => useDebounced(useStore(editor.edits), SETTLE_MS);

function badgeFindings(editor: Editor, findings: Finding[]) {
  const byElement = new Map<string, Finding[]>();
  for (const finding of findings.filter(({ severity }) => severity !== 'info')) {
    const id = finding.elementId ?? '';
    byElement.set(id, [...(byElement.get(id) ?? []), finding]);
  }
  const badges = [...byElement].map(([id, own]) => ({
    id,
    text: own.length > 1 ? String(own.length) : '!',
    className: countOf(own, 'error') > 0 ? 'tone-danger' : 'tone-warning',
    title: own.map(({ message }) => message).join('\n'),
    onClick: () => editor.select(id),
  }));
  return addBadges(editor.modeler, badges);
}

/** Also puts them on the diagram. */
export function useFindings(editor: Editor): Loading<Finding[]> {
  const findings = useLoad(async () => validate(await editor.xml()), [useSettledEdits(editor)]);
  useEffect(() => badgeFindings(editor, findings.data ?? []), [findings.data]);
  return findings;
}

/** Where the task can reject to. Also highlights those steps. */
export function useProspects(editor: Editor, element: Moddle, isShown: boolean) {
  const taskId = is(element, 'UserTask') ? element.id : undefined;
  const { data } = useLoad(
    async () => taskId && { taskId, prospects: await prospectsOf(await editor.xml(), taskId) },
    [taskId, useSettledEdits(editor)],
  );
  const prospects: Prospect[] | undefined =
    data && data.taskId === taskId ? data.prospects : undefined;
  useEffect(() => {
    const offered = (isShown ? (prospects ?? []) : []).filter((each) => each.offered !== 'never');
    return mark(
      editor.modeler,
      offered.map((each) => [each.activityId, each.offered === 'always' ? 'target' : 'sometimes']),
    );
  }, [prospects, isShown]);
  return prospects;
}

/** The validator says what to write. Writing it here lets it be undone like any other change. */
export function applyFixes(editor: Editor, findings: readonly Finding[]) {
  editor.inOneStep(() => {
    for (const { elementId, fix } of findings) {
      const element = editor.shapeOf(elementId ?? '')?.businessObject;
      if (element && fix) write(editor, element, { [`bf:${fix.attribute}`]: fix.value });
    }
  });
}
