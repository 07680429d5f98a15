/** form-js's editor, for its canvas, dragging and model. Its own palette and properties panel speak
 * only English and need inline styles, so ours stand in for them. */
import { FormEditor } from '@bpmn-io/form-js-editor';
import '@bpmn-io/form-js-editor/dist/assets/form-js-editor-base.css';
import '@bpmn-io/form-js-editor/dist/assets/dragula.css';
import '@bpmn-io/form-js-viewer/dist/assets/form-js.css';
import type { EventBus } from '../../../domain/diagram/bpmn';
import '../../../domain/forms/form-js.css';
import { allComponents, bindingOf, type FormComponent } from '../../../domain/forms/schema';
import { textIn } from '../../../lib/i18n/texts';
import type { FieldKind } from './fieldKinds';

export interface Field extends FormComponent {
  id: string;
  _parent?: string;
  components?: Field[];
  text?: string;
  decimalDigits?: number;
  validate?: { required?: boolean } & Partial<Record<Limit, number | string>>;
}

export type Limit = 'min' | 'max' | 'minLength' | 'maxLength';

interface Services {
  eventBus: EventBus;
  formFieldRegistry: { get: (id: string) => Field | undefined; getForm: () => Field };
  formLayouter: { nextRowId: () => string; getRowForField: (field: Field) => object };
  modeling: {
    addFormField: (attributes: object, parent: Field, index: number) => Field;
    editFormField: (field: Field, properties: object) => void;
    moveFormField: (
      field: Field,
      from: Field,
      to: Field,
      ...placeAndRows: [number, number, object, null]
    ) => void;
    removeFormField: (field: Field, parent: Field, index: number) => void;
  };
  selection: { get: () => Field | null; set: (field: Field | null) => void };
}

interface Library {
  get: <Name extends keyof Services>(name: Name) => Services[Name];
  importSchema: (schema: object) => Promise<unknown>;
  getSchema: () => Field;
  destroy: () => void;
}

const NO_PANELS = {
  palette: ['value', null],
  propertiesPanel: ['value', null],
  propertiesProvider: ['value', null],
};

export class FormDesigner {
  readonly library: Library;
  /** The kind that was last picked up. form-js itself knows only its type. */
  pickedUp?: FieldKind;

  constructor(container: HTMLElement) {
    const options = {
      container,
      additionalModules: [NO_PANELS],
      propertiesPanel: { parent: container },
    };
    this.library = new FormEditor(options);
    this.library
      .get('eventBus')
      .on(
        'commandStack.formField.add.postExecute',
        ({ context }: { context: { formField: Field } }) => this.dress(context.formField),
      );
  }

  get root(): Field {
    return this.library.get('formFieldRegistry').getForm();
  }

  get selected(): Field | undefined {
    const field = this.library.get('selection').get();
    return field?._parent ? field : undefined;
  }

  /** Whether a variable would clash with another field's, or lie inside it. */
  isTaken(name: string, by?: Field): boolean {
    return allComponents(this.root).some((other) => {
      const taken = other === by ? undefined : bindingOf(other);
      return taken && (`${taken}.`.startsWith(`${name}.`) || name.startsWith(`${taken}.`));
    });
  }

  edit(field: Field, properties: object) {
    this.library.get('modeling').editFormField(field, properties);
  }

  private dress(field: Field) {
    const kind = this.pickedUp;
    if (kind?.type !== field.type) return;
    const label = textIn(kind.label);
    let number = 1;
    while (this.isTaken(`${kind.stem ?? ''}${number}`)) number++;
    const binding = kind.stem && { [field.key ? 'key' : 'path']: `${kind.stem}${number}` };
    this.edit(field, {
      ...('label' in field && { label }),
      ...binding,
      ...kind.attributes?.(label),
    });
  }

  placeOf(field: Field) {
    const parent = this.library.get('formFieldRegistry').get(field._parent ?? '') ?? this.root;
    const siblings = parent.components ?? [];
    return { parent, index: siblings.indexOf(field), count: siblings.length };
  }

  /** Into the selected section or list, after the selected field, or else at the end. */
  add(kind: FieldKind) {
    const { selected } = this;
    const holder = selected?.components || !selected ? (selected ?? this.root) : undefined;
    const { parent, index } = holder
      ? { parent: holder, index: (holder.components?.length ?? 0) - 1 }
      : this.placeOf(selected as Field);
    const layout = { row: this.library.get('formLayouter').nextRowId(), columns: null };
    this.pickedUp = kind;
    this.library
      .get('modeling')
      .addFormField({ type: kind.type, _parent: parent.id, layout }, parent, index + 1);
  }

  move(field: Field, step: -1 | 1) {
    const { parent, index } = this.placeOf(field);
    const row = this.library.get('formLayouter').getRowForField(field);
    // form-js counts the new place while the field still has its old one.
    const to = step > 0 ? index + 2 : index - 1;
    this.library.get('modeling').moveFormField(field, parent, parent, index, to, row, null);
  }

  remove(field: Field) {
    const { parent, index } = this.placeOf(field);
    this.library.get('modeling').removeFormField(field, parent, index);
  }
}
