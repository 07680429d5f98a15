/** The rules that a process must keep, such as "nothing over 50,000 without the CFO". */
import { flowElementsOf, processesOf, type Moddle } from '../domain/diagram/bpmn';
import { read, readList, write } from './attributes';
import type { Editor } from './editor';

export const controlsOf = (editor: Editor, process: Moddle) =>
  editor.extensionsOf(process).filter((each) => each.$type === 'bf:Control');

/** `nameOf` is given its number. */
export function addControl(editor: Editor, process: Moddle, nameOf: (number: number) => string) {
  const taken = processesOf(editor.definitions)
    .flatMap((each) => [each, ...controlsOf(editor, each), ...flowElementsOf(each)])
    .map(({ id }) => id);
  let number = 1;
  while (taken.includes(`control_${number}`)) number++;
  const properties = { id: `control_${number}`, name: nameOf(number) };
  const control = editor.create('bf:Control', process, properties);
  editor.swapExtension(process, undefined, control);
  return control;
}

function followInLists(
  editor: Editor,
  control: Moddle,
  names: string[],
  follow: (item: string) => string,
) {
  for (const name of names) {
    const items = readList(control, name);
    if (items.some((item) => follow(item) !== item))
      write(editor, control, { [name]: items.map(follow).join(' ') });
  }
}

/** A deleted step is not followed: that would weaken a control unseen, so the validator says it. */
export function followStepInControls(editor: Editor, process: Moddle, id: string, newId: string) {
  const follow = (each: string) => (each === id ? newId : each);
  for (const control of controlsOf(editor, process))
    followInLists(editor, control, ['approvedBy', 'different', 'before'], follow);
}

export function followFieldsInControls(
  editor: Editor,
  process: Moddle,
  follow: (text: string) => string,
) {
  for (const control of controlsOf(editor, process)) {
    write(editor, control, { when: follow(read(control, 'when')) });
    followInLists(editor, control, ['covers'], follow);
  }
}
