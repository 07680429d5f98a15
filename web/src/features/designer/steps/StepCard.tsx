import { Ellipsis, type LucideIcon } from 'lucide-preact';
import type { Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { useStore } from '../../../lib/store';
import type { Editor } from '../../../modeling/editor';
import { Menu, type MenuItem } from '../../../ui';
import { countOf } from '../editor/checks';
import type { Summary } from './summaries';

const t = defineTexts({ actions: ['Actions for {name}', '“{name}”的操作'] });

/** It follows the findings itself, so that new ones do not redraw the list. */
function FindingsMark({ editor, element }: { editor: Editor; element: Moddle }) {
  const own = useStore(editor.findings).filter(
    ({ elementId, severity }) => elementId === element.id && severity !== 'info',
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
  title: string;
  icon?: LucideIcon;
  classes: (string | false | undefined)[];
  menu: () => MenuItem[];
  hasMenu: boolean;
  onOpen: (isByKeyboard: boolean) => void;
}

export function StepCard(props: Props) {
  const { editor, element, title, icon: Icon, text, note, isUnset, classes, onOpen } = props;
  return (
    <div class={['step-card', ...classes].filter(Boolean).join(' ')} data-step={element.id}>
      <button
        type="button"
        class="step-open"
        aria-pressed={editor.subject === element}
        onClick={({ detail }) => onOpen(detail === 0)}
      >
        <span class="step-title">
          {Icon && <Icon />}
          {title}
        </span>
        {(text ?? note) && (
          <span class="step-body">
            <span class={isUnset ? 'step-unset' : undefined}>{text}</span>
            {note && <small class="muted">{note}</small>}
          </span>
        )}
      </button>
      {props.hasMenu && (
        <Menu items={props.menu} buttonClass="step-menu" label={t('actions', { name: title })}>
          <Ellipsis />
        </Menu>
      )}
      <FindingsMark editor={editor} element={element} />
    </div>
  );
}
