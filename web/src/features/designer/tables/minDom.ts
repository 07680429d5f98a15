/** What dmn-js gets for min-dom: see tools/bundle.ts. It writes style attributes into its markup,
 * which the pages' policy forbids, so the same styles are set on the elements afterwards. */
import { domify as parse } from 'min-dom';

export * from 'min-dom';

export function domify(markup: string): HTMLElement {
  const root = parse(markup.replace(/\bstyle="/g, 'data-style="'));
  for (const element of [root, ...root.querySelectorAll<HTMLElement>('[data-style]')])
    if (element.dataset.style) element.style.cssText = element.dataset.style;
  return root;
}
