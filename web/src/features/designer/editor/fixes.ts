/** One-click fixes. The server writes them as `backflow validate --fix` does. What it has changed is
 * then set on the canvas, so that it can be undone like any other change. */
import { ApiError } from '../../../lib/api/error';
import { defineTexts } from '../../../lib/i18n/texts';
import { toastError } from '../../../ui';
import { compare, fixedFile, type Finding } from '../api';
import { write } from '../../../modeling/attributes';
import type { Editor } from '../../../modeling/editor';

const t = defineTexts({
  byHand: [
    'This setting has a wrong value, which is not overwritten.',
    '此设置的值有误，不会被自动覆盖。',
  ],
  byHandHint: ['Choose one in the properties.', '请在属性面板中重新选择。'],
});

async function fix(editor: Editor, finding?: Finding) {
  const xml = await editor.xml();
  const changes = await compare(xml, await fixedFile(xml, finding));
  if (changes.length === 0) throw ApiError.of(t('byHand'), t('byHandHint'));
  editor.inOneStep(() => {
    for (const { elementId, settings } of changes) {
      const element = editor.shapeOf(elementId)?.businessObject;
      const values = settings.map(({ name, after }) => [name, after ?? ''] as const);
      if (element) write(editor, element, Object.fromEntries(values));
    }
  });
}

/** Of that finding, or of all that have one. */
export function applyFix(editor: Editor, finding?: Finding) {
  fix(editor, finding).catch(toastError);
}
