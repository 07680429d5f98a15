/** What the server says of the drawing, asked again after each change. */
import { useEffect } from 'preact/hooks';
import { useDebounced, useLoad, type Loading } from '../../../ui/hooks';
import { drawRejects } from '../../../domain/diagram/arrows';
import { is, type Moddle } from '../../../domain/diagram/bpmn';
import { addBadges, mark } from '../../../domain/diagram/drawing';
import { useStore } from '../../../lib/store';
import { type Finding, type Outlook, type Severity } from '../api';
import type { Editor } from '../../../modeling/editor';
import { findingsOf, loadOutlooks } from './findingWords';

/** Long enough to gather the commands of one gesture. */
const SETTLE_MS = 40;

/** More would hide the drawing. The marks still show them all. */
const ARROWS_MAX = 4;

export const TONES = { error: 'danger', warning: 'warning', info: 'info' } as const;

export const countOf = (findings: readonly Finding[], severity: Severity) =>
  findings.filter((finding) => finding.severity === severity).length;

export const useSettledEdits = (editor: Editor) => useDebounced(useStore(editor.edits), SETTLE_MS);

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
  const findings = useLoad(() => findingsOf(editor), [useSettledEdits(editor)]);
  useEffect(() => badgeFindings(editor, findings.data ?? []), [findings.data]);
  useEffect(() => editor.findings.set(findings.data ?? []), [findings.data]);
  return findings;
}

function showTargets(editor: Editor, { activityId: from, targets }: Outlook) {
  const offered = targets.filter((each) => each.offered !== 'never');
  const unmark = mark(
    editor.modeler,
    offered.map((each) => [each.activityId, each.offered === 'always' ? 'target' : 'sometimes']),
  );
  const arrows = offered.map(({ activityId: to }) => ({ from, to }));
  const erase = drawRejects(editor.modeler, arrows.length <= ARROWS_MAX ? arrows : []);
  return () => {
    unmark();
    erase();
  };
}

/** Where the task can reject to. Also highlights those steps. */
export function useProspects(editor: Editor, element: Moddle, isShown: boolean) {
  const taskId = is(element, 'UserTask') ? element.id : undefined;
  const { data } = useLoad(
    async () => (taskId ? loadOutlooks(editor, taskId) : []),
    [taskId, useSettledEdits(editor)],
  );
  const outlook = data?.find(({ activityId }) => activityId === taskId);
  useEffect(
    () => (outlook && isShown ? showTargets(editor, outlook) : undefined),
    [outlook, isShown],
  );
  return outlook?.targets;
}
