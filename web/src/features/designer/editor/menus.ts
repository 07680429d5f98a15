/** Fits bpmn-js's context pad and replace menu to what Backflow can run. */
import { is, type Shape } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { kindName } from '../../../modeling/kinds';
import type { Editor } from '../../../modeling/editor';
import { openAddHere } from './addMenus';
import { ELEMENTS } from './elements';
import { addAt, fitsAt } from './placing';

const t = defineTexts({
  append: ['Add next: {name}', '添加下一步：{name}'],
  insert: ['Insert here: {name}', '在此插入：{name}'],
  more: ['Add something else (A)', '添加其他节点（A）'],
});

/** So that it sees what bpmn-js's own providers have put in. */
const AFTER_DEFAULTS = 500;

type Entries = Record<string, object>;

const LEFT_OUT = new RegExp(
  [
    'with-task$|rule-task|script-task|ad-hoc|complex|instantiate|exclusive-event-based',
    'conditional-flow|compensation-start|compensation-activity|none-boundary|data-store',
    // Ours stand in for these.
    'append-task|append.gateway|append.intermediate-event|append.end-event',
    // The properties panel sets these, together with what goes with them.
    'toggle-loop|toggle-.*-mi',
  ].join('|'),
);

const narrowed = (entries: Entries): Entries =>
  Object.fromEntries(Object.entries(entries).filter(([id]) => !LEFT_OUT.test(id)));

const AT_HAND = ['approval', 'countersign', 'exclusive', 'parallel', 'end'] as const;

function appendEntry(editor: Editor, at: Shape, name: (typeof AT_HAND)[number]): object {
  const { modeler } = editor;
  const kind = ELEMENTS[name];
  const dragstart = (event: Event) =>
    modeler.get('create').start(event, kind.create(modeler)[0], { source: at });
  return {
    group: 'model',
    className: `bpmn-icon-${kind.icon}`,
    title: t(at.waypoints ? 'insert' : 'append', { name: kindName(kind.name) }),
    action: { click: () => addAt(editor, at, kind), ...(!at.waypoints && { dragstart }) },
  };
}

function addingEntries(editor: Editor, at: Shape): Entries {
  const fitting = AT_HAND.filter((name) => fitsAt(editor.modeler, at, ELEMENTS[name]));
  if (fitting.length === 0 && !at.businessObject.get('triggeredByEvent')) return {};
  return {
    ...Object.fromEntries(fitting.map((name) => [`append.${name}`, appendEntry(editor, at, name)])),
    'append.more': {
      group: 'model',
      className: 'add-more',
      title: t('more'),
      action: { click: () => openAddHere(editor, at) },
    },
  };
}

export function narrowMenus(editor: Editor) {
  editor.modeler.get('contextPad').registerProvider(AFTER_DEFAULTS, {
    getContextPadEntries: (at: Shape) => (entries: Entries) => {
      const canAdd = !at.labelTarget && is(at.businessObject, 'FlowNode', 'SequenceFlow');
      return { ...(canAdd && addingEntries(editor, at)), ...narrowed(entries) };
    },
  });
  editor.modeler.get('popupMenu').registerProvider('bpmn-replace', AFTER_DEFAULTS, {
    getPopupMenuEntries: (at: Shape) => (entries: Entries) => {
      // A condition needs a request's data, so it cannot start one.
      if (!at.businessObject.$parent?.get('triggeredByEvent'))
        delete entries['replace-with-conditional-start'];
      return narrowed(entries);
    },
    getPopupMenuHeaderEntries: () => narrowed,
  });
}
