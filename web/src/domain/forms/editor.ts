import type { RefObject } from 'preact';
import type { Variables } from '../../lib/api/json';
import { applied, changedAt, type Change, type Edit, type ValuePath } from './edits';
import type { FormSchema } from './schema';

/** How a page asks its StepForm. */
export interface FormHandle {
  /** The variables that the person has changed, each whole and on top of the latest data; or
   * undefined after pointing out what is wrong. It waits for a form that is still on its way. */
  submit: () => Promise<Variables | undefined>;
}

/** The data that an editor shows: what was loaded, under the person's edits. */
export class Sheet {
  values: Variables;

  constructor(
    readonly base: Variables,
    public edit: Edit | undefined,
    private readonly onEdit: (edit: Edit | undefined) => void,
  ) {
    this.values = applied(base, edit) as Variables;
  }

  change(path: ValuePath, change: Change) {
    this.edit = changedAt(this.base, this.edit, path, change);
    this.values = applied(this.base, this.edit) as Variables;
    this.onEdit(this.edit);
  }
}

/** How a StepForm asks whichever editor it shows. */
export interface EditorHandle {
  /** Points out what is wrong, if anything is. */
  check: () => boolean;
  /** Whether no condition hides the field at this path, or all the fields within it. */
  shown?: () => (path: ValuePath) => boolean;
}

export interface EditorProps {
  sheet: Sheet;
  handle: RefObject<EditorHandle>;
}

export interface FormJsProps extends EditorProps {
  schema: FormSchema;
  /** Nothing is stored yet, so every value has to meet the form's rules. */
  isNew: boolean;
  /** Until then, the form knows neither its fields nor their values. */
  onDrawn: () => void;
}
