import type { FormComponent } from '../../../lib/api/form';
import type { Place } from '../../../modeling/record';
import type { Scope } from '../formulas/scope';
import type { FormEdits } from './edits';

/** What each setting of the selected field is given. */
export interface FieldProps {
  edits: FormEdits;
  scope: Scope;
  place: Place;
  field: FormComponent;
  address: string;
}
