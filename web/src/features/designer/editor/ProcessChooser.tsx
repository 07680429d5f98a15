import { processesOf, type Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { Select } from '../../../ui';
import type { Editor } from '../../../modeling/editor';

const t = defineTexts({ label: ['Processes in this file', '此文件中的流程'] });

/** For a file whose processes each have a sheet. Those in pools share one. */
export function ProcessChooser({ editor, shown }: { editor: Editor; shown: Moddle }) {
  const processes = processesOf(editor.definitions).filter(({ id }) => editor.shapeOf(id));
  if (processes.length < 2) return null;
  return (
    <div class="process-chooser">
      <Select
        aria-label={t('label')}
        options={processes.map(({ id, name }) => ({ value: id, label: name ?? id }))}
        value={shown.id}
        onValue={(id) => editor.select(id)}
      />
    </div>
  );
}
