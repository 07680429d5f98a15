/** bpmn-js wraps the name beside an event, gateway or route at the width that the file gives it.
 * That was measured in another tool's font, so in ours it would cut words in two. This lays each
 * such name out with room to spare, around the same middle. */

export const LABEL_FONT_SIZE = 12;
/** bpmn-js's own, for a name that it has not measured yet. */
const WIDTH_MIN = 90;
export const SPARE_SHARE = 1.15;

interface Layout {
  box?: { width: number };
  style?: { fontSize?: number };
}

interface TextRenderer {
  createText: (text: string, layout?: Layout) => SVGTextElement;
  getDimensions: (text: string, layout?: Layout) => object;
}

function widened(layout: Layout = {}): Layout {
  const { box, style } = layout;
  if (!box || style?.fontSize !== LABEL_FONT_SIZE) return layout;
  return { ...layout, box: { ...box, width: Math.max(WIDTH_MIN, box.width * SPARE_SHARE) } };
}

export function keepWordsWhole(renderer: TextRenderer) {
  const { createText, getDimensions } = renderer;
  renderer.getDimensions = (text, layout) => getDimensions(text, widened(layout));
  renderer.createText = (text, layout) => {
    const wide = widened(layout);
    const element = createText(text, wide);
    const excess = (wide.box?.width ?? 0) - (layout?.box?.width ?? 0);
    if (excess > 0) element.setAttribute('transform', `translate(${-excess / 2} 0)`);
    return element;
  };
}

keepWordsWhole.$inject = ['textRenderer'];

export const LABELS_MODULE = { __init__: [keepWordsWhole] };
