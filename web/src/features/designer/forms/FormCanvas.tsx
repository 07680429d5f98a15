/** form-js's editor is large, so only FormsView loads this module, on demand. */
import { TextCursorInput } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useReducer, useRef, useState } from 'preact/hooks';
import { textOf, type Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts, textIn } from '../../../lib/i18n/texts';
import { Empty, Notice } from '../../../ui';
import type { Editor } from '../../../modeling/editor';
import { schemaOf } from '../../../modeling/forms';
import { saveForm } from '../../../modeling/saveForm';
import { FIELD_KINDS } from './fieldKinds';
import { FieldSettings } from './FieldSettings';
import { FormDesigner } from './formEditor';

const t = defineTexts({
  fields: ['Fields', '字段'],
  settings: ['Properties', '属性'],
  empty: ['This form has no fields yet', '表单中还没有字段'],
  emptyHint: ['Click one on the left, or drag it here.', '点击左侧的字段，或将其拖到此处。'],
  broken: ['This form is damaged, and cannot be edited.', '此表单已损坏，无法编辑。'],
});

/** The `fjs-` classes let form-js drag from it. */
function FieldPalette({ designer }: { designer?: FormDesigner }) {
  return (
    <aside class="palette" aria-label={t('fields')}>
      <h3>{t('fields')}</h3>
      <div class="fjs-palette-fields fjs-drag-container fjs-no-drop field-palette">
        {FIELD_KINDS.map((kind) => (
          <button
            key={kind.label[0]}
            type="button"
            class="palette-entry fjs-drag-copy"
            data-field-type={kind.type}
            onPointerDown={() => designer && (designer.pickedUp = kind)}
            onClick={() => designer?.add(kind)}
          >
            <kind.icon />
            {textIn(kind.label)}
          </button>
        ))}
      </div>
    </aside>
  );
}

interface Props {
  editor: Editor;
  process: Moddle;
  form: Moddle;
  toolbar: ComponentChildren;
  /** Shown while no field is selected. */
  formSettings: ComponentChildren;
}

/** Keeps the canvas and the model in step, both ways: an undo changes the model first. */
function useFormDesigner({ editor, process, form }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const drawnText = useRef<string>();
  const [designer, setDesigner] = useState<FormDesigner>();
  const [state, setState] = useState<'opening' | 'open' | 'broken'>('opening');
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  const storedText = textOf(form, 'schema');

  useEffect(() => {
    if (!container.current) return;
    const created = new FormDesigner(container.current);
    const eventBus = created.library.get('eventBus');
    eventBus.on('selection.changed', () => refresh(undefined));
    eventBus.on('commandStack.changed', ({ trigger }: { trigger: string }) => {
      if (trigger === 'clear') return;
      const schema = created.library.getSchema();
      const onSaved = () => (drawnText.current = textOf(form, 'schema'));
      void editor.inTurn(() => saveForm(editor, process, form, schema, onSaved));
    });
    setDesigner(created);
    return () => void setTimeout(() => created.library.destroy());
  }, []);

  useEffect(() => {
    if (!designer || storedText === drawnText.current) return;
    drawnText.current = storedText;
    const schema = schemaOf(form);
    designer.library.get('selection').set(null);
    designer.library.importSchema(schema ? { ...schema, type: 'default' } : {}).then(
      () => {
        setState('open');
        refresh(undefined);
      },
      () => setState('broken'),
    );
  }, [designer, storedText]);

  return {
    container,
    isBroken: state === 'broken',
    designer: state === 'open' ? designer : undefined,
  };
}

export function FormCanvas(props: Props) {
  const { container, designer, isBroken } = useFormDesigner(props);
  const field = designer?.selected;
  return (
    <>
      <FieldPalette designer={designer} />
      <div class="designer-middle">
        {props.toolbar}
        <div
          class="form-desk"
          onClick={({ target, currentTarget }) => {
            if (target === currentTarget) designer?.library.get('selection').set(null);
          }}
        >
          <div class="form-sheet">
            {isBroken && <Notice tone="danger" title={t('broken')} />}
            {designer?.root.components?.length === 0 && (
              <Empty icon={TextCursorInput} title={t('empty')} hint={t('emptyHint')} />
            )}
            <div ref={container} class="step-form" />
          </div>
        </div>
      </div>
      <aside class="properties" aria-label={t('settings')}>
        {field ? (
          <FieldSettings key={field} designer={designer} field={field} />
        ) : (
          props.formSettings
        )}
      </aside>
    </>
  );
}
