const GAP_PX = 4;
const MARGIN_PX = 8;

/** Keeps a fixed popup under its anchor, or over it where there is no room, so that no scrolling
 * box clips it. Returns the function that stops doing so. */
export function placeBeside(popup: HTMLElement, anchor: HTMLElement): () => void {
  function place() {
    const box = anchor.getBoundingClientRect();
    popup.style.minWidth = `${box.width}px`;
    const below = box.bottom + GAP_PX;
    const above = Math.max(MARGIN_PX, box.top - GAP_PX - popup.offsetHeight);
    const fitsRight = box.left + popup.offsetWidth + MARGIN_PX <= innerWidth;
    const fitsBelow = below + popup.offsetHeight + MARGIN_PX <= innerHeight;
    popup.style.top = `${fitsBelow ? below : above}px`;
    popup.style.left = `${fitsRight ? box.left : Math.max(MARGIN_PX, box.right - popup.offsetWidth)}px`;
  }
  place();
  addEventListener('scroll', place, true);
  addEventListener('resize', place);
  return () => {
    removeEventListener('scroll', place, true);
    removeEventListener('resize', place);
  };
}
