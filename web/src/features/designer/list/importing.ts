import { api } from '../../../lib/api/client';
import { ApiError } from '../../../lib/api/error';
import { defineTexts } from '../../../lib/i18n/texts';
import { BACKFLOW_NAMESPACE } from '../../../modeling/descriptor';
import type { Draft } from '../api';
import { parseXml, partsOf, printXml, xmlIn } from '../../../modeling/xml';

const t = defineTexts({
  one: [
    'Choose one BPMN file, with the DMN files and forms that it uses.',
    '请选择一个 BPMN 文件，以及它用到的 DMN 文件和表单。',
  ],
});

/** One file as it is, or a model with the DMN files that were chosen with it put inside. */
async function joinedFile(files: File[]): Promise<Blob> {
  const [only, ...others] = files;
  if (only && others.length === 0) return only;
  const roots = await Promise.all(
    files.map(async (file) => parseXml(await xmlIn(file)).documentElement),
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

const isJson = ({ name }: File) => /\.(json|form)$/i.test(name);

/** Whether it is what “Export for another server” saves. */
export const isBundle = async (file: File) =>
  isJson(file) && (await file.slice(0, 100).text()).includes('"backflow-process-');

/** The server tells the model from its forms, and says what any other file is. */
export async function importFiles(chosen: File[]): Promise<Draft> {
  const others = chosen.filter((file) => !isJson(file));
  if (others.length === chosen.length) return api.post('/drafts/import', await joinedFile(others));
  const files = await Promise.all(
    chosen.filter(isJson).map(async (file) => ({ name: file.name, text: await file.text() })),
  );
  if (others[0]) files.push({ name: others[0].name, text: await xmlIn(await joinedFile(others)) });
  return api.post('/drafts/import-files', { files });
}
