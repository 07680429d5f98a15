/** Two lists to search: every element, and all that can be added at the selected one. */
import { is, type Point, type Shape } from '../../../domain/diagram/bpmn';
import { defineTexts, textIn, type Text } from '../../../lib/i18n/texts';
import { kindName, labelOf } from '../../../modeling/kinds';
import type { Editor } from '../../../modeling/editor';
import {
  BOUNDARY_EVENTS,
  CANCEL_BOUNDARY,
  CATALOGUE,
  DURING_A_STEP,
  ELEMENTS,
  type ElementGroup,
  type ElementKind,
} from './elements';
import { addAnywhere, addAt, addBranches, attach, fitsAt, mayConnect, pickUp } from './placing';

const t = defineTexts({
  all: ['All elements', '全部节点'],
  here: ['Add here', '在此添加'],
  nothing: ['Nothing has that name.', '没有匹配的节点。'],
});

const ALL = 'backflow-all';
const HERE = 'backflow-here';
const PRIORITY = 1000;
/** With less room below it, bpmn-js would throw the list to the top of the window. */
const HEIGHT_MAX = 520;

const BRANCHES: [Text, ElementKind][] = [
  [['Two parallel branches', '两个并行分支'], ELEMENTS.parallel],
  [['Two branches by a condition', '两个条件分支'], ELEMENTS.exclusive],
];

interface Entry {
  label: string;
  className: string;
  group: { id: string; name: string };
  /** Words that find it too. */
  search?: string;
  action: (event: Event) => void;
}

const groupOf = (title: Text) => ({ id: title[0], name: textIn(title) });

function entriesOf(groups: ElementGroup[], add: (kind: ElementKind, event: Event) => void) {
  return groups.flatMap(([title, kinds]) =>
    kinds.map((kind): Entry => ({
      label: kindName(kind.name),
      className: `bpmn-icon-${kind.icon}`,
      group: groupOf(title),
      search: kind.name.replace(/[A-Z]/g, ' $&'),
      action: (event) => add(kind, event),
    })),
  );
}

const allEntries = (editor: Editor) =>
  entriesOf(CATALOGUE, (kind, event) =>
    event instanceof KeyboardEvent ? addAnywhere(editor, kind) : pickUp(editor, event, kind),
  );

function connectionEntries({ modeler }: Editor, source: Shape): Entry[] {
  const isNew = (target: Shape) => !source.outgoing.some((route) => route.target === target);
  return modeler
    .get('elementRegistry')
    .getAll()
    .filter((each) => each !== source && isNew(each) && mayConnect(modeler, source, each))
    .map((target) => ({
      label: labelOf(target.businessObject),
      className: 'bpmn-icon-connection-multi',
      group: groupOf(['A route to', '连接到已有节点']),
      action: () => modeler.get('modeling').connect(source, target),
    }));
}

function entriesAt(editor: Editor, at: Shape): Entry[] {
  const fits = (kind: ElementKind) => fitsAt(editor.modeler, at, kind);
  const steps = CATALOGUE.map(([title, kinds]): ElementGroup => [title, kinds.filter(fits)]);
  const branches = BRANCHES.filter(([, gateway]) => fits(gateway)).map(([label, gateway]) => ({
    label: textIn(label),
    className: `bpmn-icon-${gateway.icon}`,
    group: groupOf(['Branches', '分支']),
    action: () => addBranches(editor, at, gateway),
  }));
  const element = at.businessObject;
  const isHost = is(element, 'Activity');
  const events = [...BOUNDARY_EVENTS, ...(is(element, 'Transaction') ? [CANCEL_BOUNDARY] : [])];
  const boundaries: ElementGroup[] = isHost ? [[DURING_A_STEP, events]] : [];
  return [
    ...branches,
    ...entriesOf(boundaries, (kind) => attach(editor, at, kind)),
    ...entriesOf(steps, (kind) => addAt(editor, at, kind)),
    ...(at.waypoints ? [] : connectionEntries(editor, at)),
  ];
}

function open({ modeler }: Editor, target: Shape, menu: string, position: Point) {
  const title = t(menu === ALL ? 'all' : 'here');
  modeler.get('popupMenu').open(target, menu, position, { title, width: 300, search: true });
}

export function openAllElements(editor: Editor, position: Point) {
  open(editor, editor.modeler.get('canvas').getRootElement(), ALL, position);
}

export function openAddHere(editor: Editor, at: Shape) {
  const drawn = editor.modeler.get('elementRegistry').getGraphics(at).getBoundingClientRect();
  open(editor, at, HERE, {
    x: drawn.right + 12,
    y: Math.max(0, Math.min(drawn.top, innerHeight - HEIGHT_MAX)),
  });
}

export function registerAddMenus(editor: Editor) {
  const register = (menu: string, entries: (target: Shape) => Entry[]) =>
    editor.modeler.get('popupMenu').registerProvider(menu, PRIORITY, {
      getPopupMenuEntries: (target: Shape) =>
        Object.fromEntries(entries(target).map((entry, index) => [`entry-${index}`, entry])),
      getEmptyPlaceholder: () => t('nothing'),
    });
  register(ALL, () => allEntries(editor));
  register(HERE, (at) => entriesAt(editor, at));
}
