import { Ellipsis, Undo2, type LucideIcon } from 'lucide-preact';
import type { Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { useStore } from '../../../lib/store';
import type { Editor } from '../../../modeling/editor';
import { labelOf } from '../../../modeling/kinds';
import { Menu, type MenuItem } from '../../../ui';
import { countOf } from '../editor/checks';
import type { Summary } from './summaries';

const t = defineTexts({
  actions: ['Actions for {name}', '“{name}”的操作'],
  undo: ['To undo it: {name}', '撤销时：{name}'],
});

/** It follows the findings itself, so that new ones do not redraw the list. */
function FindingsMark({ editor, ids }: { editor: Editor; ids: string[] }) {
  const own = useStore(editor.findings).filter(
    ({ elementId, severity }) => ids.includes(elementId ?? '') && severity !== 'info',
  );
  if (own.length === 0) return null;
  const words = own.map(({ message }) => message).join('\n');
  const tone = countOf(own, 'error') > 0 ? 'danger' : 'warning';
  return (
    <span class={`step-mark tone-${tone}`} role="img" title={words} aria-label={words}>
      {own.length > 1 ? own.length : '!'}
    </span>
  );
}

interface Props extends Summary {
  editor: Editor;
  element: Moddle;
  handler?: Moddle;
  title: string;
  icon?: LucideIcon;
  classes: (string | false | undefined)[];
  menu: () => MenuItem[];
  hasMenu: boolean;
  onOpen: (isByKeyboard: boolean) => void;
}

export function StepCard(props: Props) {
  const {
    editor,
    element,
    handler,
    title,
    icon: Icon,
    text,
    note,
    isUnset,
    classes,
    onOpen,
  } = props;
  return (
    <div class={['step-card', ...classes].filter(Boolean).join(' ')} data-step={element.id}>
      <button
        type="button"
        class="step-open"
        aria-pressed={editor.subject === element || editor.subject === handler}
        onClick={({ detail }) => onOpen(detail === 0)}
      >
        <span class="step-title">
          {Icon && <Icon />}
          {title}
        </span>
        {(text ?? note ?? handler) && (
          <span class="step-body">
            <span class={isUnset ? 'step-unset' : undefined}>{text}</span>
            {note && <small class="muted">{note}</small>}
            {handler && (
              <small class="muted step-undo">
                <Undo2 />
                {t('undo', { name: labelOf(handler) })}
              </small>
            )}
          </span>
        )}
      </button>
      {props.hasMenu && (
        <Menu items={props.menu} buttonClass="step-menu" label={t('actions', { name: title })}>
          <Ellipsis />
        </Menu>
      )}
      <FindingsMark editor={editor} ids={handler ? [element.id, handler.id] : [element.id]} />
    </div>
  );
}
