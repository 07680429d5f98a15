import type { RefObject } from 'preact';
import type { Variables } from '../api/json';
import type { FormSchema } from './schema';

/** How a page asks its StepForm. */
export interface FormHandle {
  /** What the person has set, or undefined after pointing out what is wrong with it. It waits for a
   * form that is still on its way. */
  submit: () => Promise<Variables | undefined>;
}

/** How a StepForm asks whichever editor it shows. */
export interface EditorHandle {
  submit: () => Variables | undefined;
}

export interface EditorProps {
  /** What the fields begin with. Later changes to it are not followed. */
  values: Variables;
  handle: RefObject<EditorHandle>;
  onChange: (values: Variables) => void;
}

export interface FormJsProps extends EditorProps {
  schema: FormSchema;
  /** Until then, the form knows neither its fields nor their values. */
  onDrawn: () => void;
}
