/** Apart from the gallery, which then opens without the diagram's libraries. */
import TextRenderer from 'bpmn-js/lib/draw/TextRenderer';
import type { TextRenderer as Measures } from '../../../domain/diagram/bpmn';
import { DRAWING_OPTIONS } from '../../../domain/diagram/drawing';
import { keepWordsWhole } from '../../../domain/diagram/labels';
import { layOut } from '../../../domain/diagram/layout';

type Renderer = Measures & Parameters<typeof keepWordsWhole>[0];

/** So that a file which is published unopened still has a diagram for other tools. */
export async function withDiagram(xml: string): Promise<string> {
  const renderer = new TextRenderer(DRAWING_OPTIONS.textRenderer) as unknown as Renderer;
  keepWordsWhole(renderer);
  return (await layOut(xml, renderer)).xml;
}
