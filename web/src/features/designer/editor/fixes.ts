/** One-click fixes. The server writes them as `backflow validate --fix` does. What it has changed is
 * then set on the canvas, so that it can be undone like any other change. */
import { childrenOf } from '../../../domain/diagram/bpmn';
import { ApiError } from '../../../lib/api/error';
import { defineTexts } from '../../../lib/i18n/texts';
import { toastError } from '../../../ui';
import { comparison, fixedFile, type Finding } from '../api';
import { write } from '../../../modeling/attributes';
import { BACKFLOW_NAMESPACE } from '../../../modeling/descriptor';
import type { Editor } from '../../../modeling/editor';
import { formsOf } from '../../../modeling/forms';
import { parseXml } from '../../../modeling/xml';
import { likeliestUndoer, setUndoer } from './handlers';

const t = defineTexts({
  byHand: [
    'This setting has a wrong value, which is not overwritten.',
    '此设置的值有误，不会被自动覆盖。',
  ],
  byHandHint: ['Choose one in the properties.', '请在属性面板中重新选择。'],
});

/** The text of each form, with the ids of its process and its own. */
function formsIn(xml: string) {
  return [...parseXml(xml).getElementsByTagNameNS(BACKFLOW_NAMESPACE, 'form')].map((form) => ({
    key: form.parentElement?.parentElement?.id,
    id: form.id,
    schema: form.textContent,
  }));
}

/** The warning about a step that a reject repeats, where that step can have a handler. */
export const offersHandler = ({ params }: Finding) => !!params?.canHaveHandler;

async function fix(editor: Editor, finding?: Finding) {
  const [cure] = finding?.cures ?? [];
  if (cure) {
    // A process in a pool has no shape of its own.
    const step =
      editor.shapeOf(cure.elementId)?.businessObject ??
      childrenOf(editor.definitions, 'rootElements').find(({ id }) => id === cure.elementId);
    if (step) write(editor, step, { [`bf:${cure.attribute}`]: cure.value });
    return;
  }
  if (finding && offersHandler(finding)) {
    const step = editor.shapeOf(finding.elementId ?? '')?.businessObject;
    if (step) setUndoer(editor, step, likeliestUndoer(step));
    return;
  }
  const xml = await editor.xml();
  const fixed = await fixedFile(xml, finding);
  const changes = (await comparison(xml, fixed)).changes.filter(
    ({ element }) => element !== 'form',
  );
  const before = formsIn(xml);
  const forms = formsIn(fixed).filter(({ schema }, index) => schema !== before[index]?.schema);
  if (changes.length + forms.length === 0) throw ApiError.of(t('byHand'), t('byHandHint'));
  editor.inOneStep(() => {
    for (const { elementId, settings } of changes) {
      const element = editor.shapeOf(elementId)?.businessObject;
      for (const { name, after } of settings) {
        if (!element) continue;
        if (name === 'conditionExpression') editor.setExpression(element, name, after ?? '');
        else write(editor, element, { [name]: after ?? '' });
      }
    }
    for (const { key, id, schema } of forms) {
      const process = childrenOf(editor.definitions, 'rootElements').find(
        (each) => each.id === key,
      );
      const form = process && formsOf(editor, process).find((each) => each.id === id);
      if (form) editor.set(form, { schema });
    }
  });
}

/** Of that finding, or of all that have one. Of several cures, it takes the first. */
export function applyFix(editor: Editor, finding?: Finding) {
  fix(editor, finding).catch(toastError);
}
