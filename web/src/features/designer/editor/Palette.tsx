import { Ellipsis, Hand, MoveHorizontal, Spline, SquareDashedMousePointer } from 'lucide-preact';
import { defineTexts, textIn } from '../../../lib/i18n/texts';
import { IconButton } from '../../../ui';
import { kindName } from '../../../modeling/kinds';
import type { Editor } from '../../../modeling/editor';
import { openAllElements } from './addMenus';
import { PALETTE, type ElementKind } from './elements';
import { addAnywhere, pickUp } from './placing';

const t = defineTexts({
  palette: ['Elements', '节点'],
  handTool: ['Move the canvas (H)', '拖动画布（H）'],
  lassoTool: ['Select several (L)', '框选（L）'],
  spaceTool: ['Make or remove room (S)', '增减间距（S）'],
  globalConnect: ['Connect (C)', '连线（C）'],
  all: ['All elements', '全部节点'],
});

const TOOLS = [
  ['handTool', Hand],
  ['lassoTool', SquareDashedMousePointer],
  ['spaceTool', MoveHorizontal],
  ['globalConnect', Spline],
] as const;

function Entry({ editor, kind }: { editor: Editor; kind: ElementKind }) {
  const isByKeyboard = (event: MouseEvent) => event.detail === 0;
  return (
    <button
      type="button"
      class="palette-entry"
      title={kind.hint && textIn(kind.hint)}
      draggable
      onDragStart={(event) => pickUp(editor, event, kind)}
      onClick={(event) =>
        isByKeyboard(event) ? addAnywhere(editor, kind) : pickUp(editor, event, kind)
      }
    >
      <span class={`bpmn-icon-${kind.icon}`} aria-hidden="true" />
      {kindName(kind.name)}
    </button>
  );
}

export function Palette({ editor }: { editor: Editor }) {
  function showAll({ currentTarget }: { currentTarget: HTMLElement }) {
    const { right, bottom } = currentTarget.getBoundingClientRect();
    openAllElements(editor, { x: right + 12, y: bottom });
  }
  return (
    <aside class="palette" aria-label={t('palette')}>
      <div class="palette-tools">
        {TOOLS.map(([tool, icon]) => (
          <IconButton
            key={tool}
            icon={icon}
            label={t(tool)}
            onClick={() => editor.modeler.get(tool).toggle()}
          />
        ))}
      </div>
      {PALETTE.map(([title, kinds]) => (
        <section key={title[0]}>
          <h3>{textIn(title)}</h3>
          {kinds.map((kind) => (
            <Entry key={kind.name} editor={editor} kind={kind} />
          ))}
        </section>
      ))}
      <button type="button" class="palette-entry palette-more" onClick={showAll}>
        <Ellipsis />
        {t('all')}
      </button>
    </aside>
  );
}
