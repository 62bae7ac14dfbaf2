// The plot by keyboard: a crosshair stands in for the pointer.

import { carryHandles } from "./overlays.js";
import { carry, TOOLS } from "./tools.js";

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 12;
const BORDER = 16;

/** @param {import("./plot.js").Plot} plot */
export function listenToKeys(plot) {
  const { element, tooltip } = plot;
  /** @type {import("./tools.js").Drag | null} */ let held = null;
  let visited = -1;

  /** @param {Pair} pixel @returns {import("./tools.js").Press} */
  const pressAt = (pixel) => ({ plot, pixel, label: plot.data().label, reach: 1, gesture: {} });

  /** The crosshair stays in sight: past an edge, the view moves instead. @param {number} left @param {number} top */
  function moveTo(left, top) {
    const { frame } = plot;
    const x = Math.min(Math.max(left, BORDER), frame.width - BORDER);
    const y = Math.min(Math.max(top, BORDER), frame.height - BORDER);
    if (x !== left || y !== top) plot.moveView(1, undefined, [x - left, y - top]);
    plot.crosshair = [x, y];
    held?.move(plot.crosshair);
  }

  /** @param {KeyboardEvent} event @param {Pair} pixel @returns {boolean} Whether the key means something. */
  function act({ key, shiftKey }, pixel) {
    const { scene, tool } = plot.data();
    const { points } = scene;
    if (key in ARROWS) {
      const stride = shiftKey ? 1 : STRIDE;
      const [right, down] = tool === "pan" ? [0, 0] : ARROWS[key];
      if (tool === "pan")
        plot.moveView(1, undefined, [-4 * stride * ARROWS[key][0], -4 * stride * ARROWS[key][1]]);
      moveTo(pixel[0] + stride * right, pixel[1] + stride * down);
    } else if (held && ["g", "G", "Enter", " ", "Escape"].includes(key)) {
      held = null;
    } else if (key === "g" || key === "G") {
      const row = plot.rowsNear(pixel, STRIDE).at(0);
      const handle = plot.handleNear(pixel, STRIDE);
      if (handle) held = carryHandles(pressAt(pixel), [handle]);
      else if (row !== undefined) held = carry(pressAt(pixel), points[row]);
    } else if (["Enter", " ", "Delete", "Backspace"].includes(key)) {
      const used = TOOLS[key === "Enter" || key === " " ? tool : "erase"];
      const drag = used.start(pressAt(pixel));
      if (used.isTraced) held = drag;
      else drag.end?.();
    } else if ((key === "n" || key === "N") && points.length && !held) {
      const places = [
        ...plot.handles.flatMap((handle) => handle.pixel),
        ...plot.frame.places(points),
      ];
      const count = places.length / 2;
      visited = (Math.max(visited, shiftKey ? 0 : -1) + (shiftKey ? count - 1 : 1)) % count;
      moveTo(places[2 * visited], places[2 * visited + 1]);
    } else if (["+", "=", "-"].includes(key)) {
      plot.moveView(key === "-" ? 0.8 : 1.25, pixel);
    } else {
      return false;
    }
    return true;
  }

  element.addEventListener("keydown", (event) => {
    const { frame } = plot;
    /** @type {Pair} */
    const pixel = plot.crosshair ?? [
      frame.width / 2,
      frame.isLine ? frame.lineY : frame.height / 2,
    ];
    if (event.ctrlKey || event.metaKey || event.altKey || !act(event, pixel)) return;
    event.preventDefault();
    event.stopPropagation();
    tooltip.pointAt((plot.crosshair ??= pixel));
    plot.update();
  });

  element.addEventListener("blur", () => {
    held = plot.crosshair = null;
    tooltip.hide();
    plot.update();
  });
}
