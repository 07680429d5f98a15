/** Narrows bpmn-js's context pad and replace menu to what Backflow can run. */
import type { Shape } from '../../diagram/bpmn';
import { defineTexts, textIn } from '../../i18n/texts';
import type { Modeler } from '../model/editor';
import { ELEMENTS, type ElementName } from './elements';

const t = defineTexts({ append: ['Add next: {name}', '添加下一步：{name}'] });

/** So that it sees what bpmn-js's own providers have put in. */
const AFTER_DEFAULTS = 500;

type Entries = Record<string, object>;

const CANNOT_RUN = new RegExp(
  [
    'with-task$|rule-task|script-task|transaction|ad-hoc|complex|instantiate|exclusive-event-based',
    'conditional|condition-|escalation|compensation|cancel-|none-boundary|data-store',
    'append-task|append.gateway|append.intermediate-event|append.end-event',
    // The properties panel sets these, together with what goes with them.
    'toggle-loop|toggle-.*-mi',
  ].join('|'),
);

const runnable = (entries: Entries): Entries =>
  Object.fromEntries(Object.entries(entries).filter(([id]) => !CANNOT_RUN.test(id)));

const APPENDED: ElementName[] = [
  'approval',
  'countersign',
  'exclusive',
  'parallel',
  'service',
  'end',
];

function appendEntry(modeler: Modeler, name: ElementName): object {
  const { label, icon, create } = ELEMENTS[name];
  return {
    group: 'model',
    className: `bpmn-icon-${icon}`,
    title: t('append', { name: textIn(label) }),
    action: {
      click: (_event: Event, source: Shape) => {
        modeler.get('autoPlace').append(source, create(modeler)[0]);
      },
      dragstart: (event: Event, source: Shape) =>
        modeler.get('create').start(event, create(modeler)[0], { source }),
    },
  };
}

export function narrowMenus(modeler: Modeler) {
  const appended = APPENDED.map((name) => [`append.${name}`, appendEntry(modeler, name)] as const);
  modeler.get('contextPad').registerProvider(AFTER_DEFAULTS, {
    getContextPadEntries: () => (entries: Entries) => ({
      ...('append.append-task' in entries && Object.fromEntries(appended)),
      ...runnable(entries),
    }),
  });
  modeler.get('popupMenu').registerProvider('bpmn-replace', AFTER_DEFAULTS, {
    getPopupMenuEntries: () => runnable,
    getPopupMenuHeaderEntries: () => runnable,
  });
}
