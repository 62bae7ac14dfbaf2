// Mouse, pen and touch.

import { zoom } from "./edits.js";
import { carryHandle } from "./overlays.js";
import { TOOLS } from "./tools.js";

const MIDDLE = 1;
const RIGHT = 2;

/** @param {import("./plot.js").Plot} plot */
export function listenToPointers(plot) {
  const { bench, element, tooltip } = plot;
  /** @type {Map<number, Pair>} */ const fingers = new Map();
  /** @type {import("./tools.js").Stroke | null} */ let stroke = null;
  let gesture = {};

  /** @param {MouseEvent} event @returns {Pair} */
  function pixelOf(event) {
    const { left, top } = plot.surface.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  function cancelStroke() {
    stroke?.cancel?.();
    stroke = null;
  }

  /** @returns {{middle: Pair, spread: number}} */
  function pinch() {
    const [[ax, ay], [bx, by]] = fingers.values();
    return { middle: [(ax + bx) / 2, (ay + by) / 2], spread: Math.hypot(ax - bx, ay - by) || 1 };
  }

  element.addEventListener("pointerdown", (event) => {
    const pixel = pixelOf(event);
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixel);
    tooltip.hide();
    plot.crosshair = null;
    if (fingers.size > 1) {
      if (stroke) bench.store.cancel(gesture);
      return cancelStroke();
    }
    const isOther = event.shiftKey || event.button === RIGHT;
    const label = (bench.label + Number(isOther)) % bench.scene.classes.length;
    const reach = plot.frame.markerSize + (event.pointerType === "touch" ? 10 : 2.5);
    gesture = {};
    const press = { plot, pixel, label, reach, gesture };
    const handle = plot.handleNear(pixel, reach);
    const tool = TOOLS[event.button === MIDDLE ? "pan" : bench.tool];
    stroke = handle ? carryHandle(press, handle) : tool.start(press);
    bench.set({ isHandling: true });
  });

  element.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(event);
    if (!fingers.has(event.pointerId)) {
      const isOnHandle = Boolean(plot.handleNear(pixel, plot.frame.markerSize));
      element.classList.toggle("on-handle", isOnHandle);
      return isOnHandle ? tooltip.hide() : tooltip.pointAt(pixel);
    }
    const before = fingers.size > 1 && pinch();
    fingers.set(event.pointerId, pixel);
    if (!before) return stroke?.move(pixel);
    const { middle, spread } = pinch();
    zoom(bench, plot.frame, spread / before.spread, before.middle, [
      middle[0] - before.middle[0],
      middle[1] - before.middle[1],
    ]);
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      if (!fingers.delete(event.pointerId)) return;
      if (type === "pointerup") stroke?.end?.();
      cancelStroke();
      bench.set({ isHandling: fingers.size > 0 });
    });
  }

  element.addEventListener(
    "pointerleave",
    (event) => event.pointerType === "touch" || tooltip.hide(),
  );
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      zoom(
        bench,
        plot.frame,
        Math.exp(-Math.max(-300, Math.min(300, pixels)) / 600),
        pixelOf(event),
      );
    },
    { passive: false },
  );
}
