import type { RefObject } from 'preact';
import type { Variables } from '../../lib/api/json';
import { applied, changedAt, rebased, type Change, type Edit, type ValuePath } from './edits';

/** How a page asks its StepForm. */
export interface FormHandle {
  /** The variables that the person has changed, each whole and on top of the latest data; or
   * undefined after pointing out what is wrong. It waits for uploads and for the server's check. */
  submit: () => Promise<Variables | undefined>;
}

/** The data that an editor shows: what was loaded, under the person's edits. */
export class Sheet {
  base: Variables = {};
  values: Variables = {};
  /** Fresh data came in without a line that the person had changed. */
  hasLostLine = false;

  constructor(
    public edit: Edit | undefined,
    private readonly onEdit: () => void,
  ) {}

  load(base: Variables) {
    this.base = base;
    this.edit = rebased(this.edit, base, () => (this.hasLostLine = true));
    this.values = applied(base, this.edit) as Variables;
  }

  change(path: ValuePath, change: Change) {
    this.edit = changedAt(this.base, this.edit, path, change);
    this.values = applied(this.base, this.edit) as Variables;
    this.onEdit();
  }
}

export interface EditorHandle {
  /** Points out what is wrong, if anything is. */
  check: () => boolean;
}

export interface EditorProps {
  sheet: Sheet;
  handle: RefObject<EditorHandle>;
}
