import type { Editor } from '../../../modeling/editor';
import type { FormRecord, Place } from '../../../modeling/record';
import type { Variable } from '../../../modeling/variables';

/** Where an expression stands, and what it can read there. */
export interface Scope {
  editor: Editor;
  record: FormRecord;
  operands: Variable[];
  /** The line items for each of whose lines it is evaluated. */
  lines?: Place;
  isRoute?: boolean;
}
