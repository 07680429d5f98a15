/** The keys that the designer adds to bpmn-js's own. */
import { useEffect } from 'preact/hooks';
import { toastError } from '../../../ui';
import type { Editor } from '../../../modeling/editor';
import { openAddHere, openAllElements } from './addMenus';
import type { Saver } from './saver';

const hasCommandKey = (event: KeyboardEvent) => event.ctrlKey || event.metaKey;

/** These hold while the canvas has the focus. */
export function addCanvasKeys(editor: Editor, container: HTMLElement) {
  editor.modeler.get('keyboard').addListener(({ keyEvent }) => {
    const key = hasCommandKey(keyEvent) || keyEvent.altKey ? '' : keyEvent.key.toLowerCase();
    const [selected] = editor.selection.value;
    if (key !== 'a' && key !== 'n') return undefined;
    const { left, top } = container.getBoundingClientRect();
    if (key === 'a' && selected) openAddHere(editor, selected);
    else openAllElements(editor, { x: left + 12, y: top + 12 });
    return true;
  });
}

/** Undo and redo also work after a click in a panel, where bpmn-js hears nothing. */
export function usePageKeys(editor: Editor, saver: Saver, canUndo: boolean) {
  useEffect(() => {
    function handle(event: KeyboardEvent) {
      if (!hasCommandKey(event) || event.defaultPrevented) return;
      const key = event.key.toLowerCase();
      const commands = editor.modeler.get('commandStack');
      const hasOwnUndo = (event.target as Element).closest(
        'dialog, textarea, [contenteditable], input:not([type="checkbox"], [type="radio"])',
      );
      if (key === 's') saver.save().catch(toastError);
      else if (hasOwnUndo || !canUndo || !['y', 'z'].includes(key)) return;
      else if (key === 'y' || event.shiftKey) commands.redo();
      else commands.undo();
      event.preventDefault();
    }
    addEventListener('keydown', handle);
    return () => removeEventListener('keydown', handle);
  }, [canUndo]);
}
