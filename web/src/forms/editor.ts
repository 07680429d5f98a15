import type { RefObject } from 'preact';
import type { Variables } from '../api/json';

/** Filled in by whichever editor a StepForm shows. */
export interface FormHandle {
  /** What the person has set, or undefined after pointing out what is wrong with it. */
  submit: () => Variables | undefined;
}

export interface EditorProps {
  /** What the fields begin with. Later changes to it are not followed. */
  values: Variables;
  handle: RefObject<FormHandle>;
  onChange: (values: Variables) => void;
}
