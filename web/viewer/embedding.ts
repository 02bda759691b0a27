/**
 * In a frame, the viewer leaves the wheel and upright swipes to the page round it until it is
 * clicked or tapped, and again once the pointer or the focus has left it.
 */
export function shareScrolling(canvas: HTMLCanvasElement, tell: (isTaken: boolean) => void): void {
  let isTaken = false;
  const take = (next: boolean) => {
    isTaken = next;
    canvas.style.touchAction = next ? "none" : "pan-y";
    tell(next);
  };
  addEventListener("wheel", (event) => isTaken || event.stopPropagation(), { capture: true });
  addEventListener("click", () => take(true));
  addEventListener("blur", () => take(false));
  document.documentElement.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse") take(false);
  });
  take(false);
}
