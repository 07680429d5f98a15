import { ApiError } from '../../../lib/api/error';
import { defineTexts } from '../../../lib/i18n/texts';
import { BACKFLOW_NAMESPACE } from '../../../modeling/descriptor';
import { parseXml, partsOf, printXml } from '../../../modeling/tables';

const t = defineTexts({
  one: [
    'Choose one BPMN file, with the DMN files that it uses.',
    '请选择一个 BPMN 文件，以及它用到的 DMN 文件。',
  ],
});

/** The text of an XML file, in the encoding that it declares. */
async function textIn(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  const head = new TextDecoder().decode(bytes.slice(0, 200));
  const [, encoding] = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(head) ?? [];
  return new TextDecoder(encoding).decode(bytes);
}

/** One file as it is, or a model with the DMN files that were chosen with it put inside. */
export async function joinedFile(files: File[]): Promise<Blob> {
  const [only, ...others] = files;
  if (only && others.length === 0) return only;
  const roots = await Promise.all(
    files.map(async (file) => parseXml(await textIn(file)).documentElement),
  );
  const tables = roots.filter((root) => partsOf(root, 'decision').length > 0);
  const [model, ...rest] = roots.filter((root) => !tables.includes(root));
  if (!model || rest.length > 0) throw ApiError.of(t('one'));
  const create = (namespace: string | null, name: string) =>
    model.ownerDocument.createElementNS(namespace, name);
  for (const process of partsOf(model, 'process')) {
    const text = printXml(process);
    const used = tables.filter((root) =>
      partsOf(root, 'decision').some(({ id }) => text.includes(id)),
    );
    const holder =
      partsOf(process, 'extensionElements')[0] ?? create(process.namespaceURI, 'extensionElements');
    for (const root of used)
      holder.appendChild(create(BACKFLOW_NAMESPACE, 'bf:decisions')).textContent = printXml(root);
    const first = [...process.children].find(({ localName }) => localName !== 'documentation');
    if (used.length > 0 && !holder.parentNode) process.insertBefore(holder, first ?? null);
  }
  return new Blob([printXml(model)], { type: 'application/xml' });
}
