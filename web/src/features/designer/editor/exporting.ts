import { download } from '../../../lib/download';
import { Download, Image } from 'lucide-preact';
import { defineTexts } from '../../../lib/i18n/texts';
import { toastError, type MenuItem } from '../../../ui';
import type { Editor } from '../../../modeling/editor';

const t = defineTexts({
  exportFile: ['Export as BPMN', '导出 BPMN 文件'],
  exportPicture: ['Export as a picture', '导出图片'],
});

export function exportItems(editor: Editor): MenuItem[] {
  const save = (extension: string, type: string, text: Promise<string>) => {
    text.then(
      (whole) => download(`${editor.processOf().id}.${extension}`, type, whole),
      toastError,
    );
  };
  async function picture() {
    // The selected step's arrows lie in the same layer as the drawing.
    for (const arrow of document.querySelectorAll('.designer-canvas .reject-arrow')) arrow.remove();
    return (await editor.modeler.saveSVG()).svg;
  }
  return [
    {
      label: t('exportFile'),
      icon: Download,
      onSelect: () => save('bpmn', 'application/xml', editor.xml()),
    },
    {
      label: t('exportPicture'),
      icon: Image,
      onSelect: () => save('svg', 'image/svg+xml', picture()),
    },
  ];
}
