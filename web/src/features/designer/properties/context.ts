import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Moddle } from '../../../domain/diagram/bpmn';
import { read, write } from '../../../modeling/attributes';
import type { Editor } from '../../../modeling/editor';
import type { Variable } from '../../../modeling/variables';

export interface Subject {
  editor: Editor;
  /** The selected element, or the process. */
  element: Moddle;
  process: Moddle;
  variables: Variable[];
}

export const SubjectContext = createContext<Subject | undefined>(undefined);

/** `get` and `set` are for the selected element's settings, or for those of `part`. */
export function useSubject(part?: Moddle) {
  const subject = useContext(SubjectContext);
  if (!subject) throw new Error('A setting is shown outside the properties panel.');
  const target = part ?? subject.element;
  return {
    ...subject,
    get: (name: string) => read(target, name),
    set: (values: Record<string, string>) => write(subject.editor, target, values),
  };
}
