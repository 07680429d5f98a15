import { Hand, MoveHorizontal, Spline, SquareDashedMousePointer } from 'lucide-preact';
import { defineTexts, textIn, type Text } from '../../i18n/texts';
import { IconButton } from '../../ui';
import type { Editor } from '../model/editor';
import { ELEMENTS, type ElementKind, type ElementName } from './elements';

const t = defineTexts({
  palette: ['Elements', '节点'],
  handTool: ['Move the canvas (H)', '拖动画布（H）'],
  lassoTool: ['Select several (L)', '框选（L）'],
  spaceTool: ['Make or remove room (S)', '增减间距（S）'],
  globalConnect: ['Connect (C)', '连线（C）'],
});

const TOOLS = [
  ['handTool', Hand],
  ['lassoTool', SquareDashedMousePointer],
  ['spaceTool', MoveHorizontal],
  ['globalConnect', Spline],
] as const;

const GROUPS: [Text, ElementName[]][] = [
  [
    ['People', '人工节点'],
    ['approval', 'countersign'],
  ],
  [
    ['Routes', '流转'],
    ['start', 'end', 'exclusive', 'parallel', 'inclusive', 'race'],
  ],
  [
    ['Wait for', '等待事件'],
    ['timer', 'message', 'signal', 'error'],
  ],
  [
    ['Other work', '其他任务'],
    ['service', 'send', 'receive', 'manual'],
  ],
  [
    ['Structure', '结构'],
    ['subProcess', 'eventSubProcess', 'call', 'note'],
  ],
];

/** For the keyboard: after the selected step, or else in the middle of the view. */
function place({ modeler, selection }: Editor, kind: ElementKind) {
  const shapes = kind.create(modeler);
  const [target] = shapes;
  const [source] = selection.value;
  const rules = modeler.get('rules');
  const canvas = modeler.get('canvas');
  const { x, y, width, height } = canvas.viewbox();
  const position = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  const root = canvas.getRootElement();
  if (source && shapes.length === 1 && rules.allowed('connection.create', { source, target })) {
    modeler.get('autoPlace').append(source, target);
  } else if (rules.allowed('shape.create', { shape: target, target: root, position })) {
    modeler.get('modeling').createElements(shapes, position, root);
    modeler.get('selection').select(target);
  }
}

function Entry({ editor, kind }: { editor: Editor; kind: ElementKind }) {
  function pickUp(event: Event) {
    const shapes = kind.create(editor.modeler);
    editor.modeler.get('create').start(event, shapes, { hints: { autoSelect: [shapes[0]] } });
  }
  return (
    <button
      type="button"
      class="palette-entry"
      draggable
      onDragStart={pickUp}
      onClick={(event) => (event.detail === 0 ? place(editor, kind) : pickUp(event))}
    >
      <span class={`bpmn-icon-${kind.icon}`} aria-hidden="true" />
      {textIn(kind.label)}
    </button>
  );
}

export function Palette({ editor }: { editor: Editor }) {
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
      {GROUPS.map(([title, names]) => (
        <section key={title[0]}>
          <h3>{textIn(title)}</h3>
          {names.map((name) => (
            <Entry key={name} editor={editor} kind={ELEMENTS[name]} />
          ))}
        </section>
      ))}
    </aside>
  );
}
