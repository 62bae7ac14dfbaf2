// Mouse, pen and touch.

import { h, setShown } from "../dom.js";
import { carryHandles, lineNear } from "./overlays.js";
import { TOOLS } from "./tools.js";

const MIDDLE = 1;
const RIGHT = 2;
const DOUBLE_CLICK_MS = 400;

/** @param {import("./plot.js").Plot} plot */
export function listenToPointers(plot) {
  const { element, tooltip } = plot;
  /** @type {Map<number, Pair>} */ const fingers = new Map();
  /** @type {import("./tools.js").Drag | null} */ let drag = null;
  let gesture = {};
  let mayScroll = false;
  let lastTool = "";
  const spotlight = element.appendChild(h("div", { class: "spotlight", hidden: "" }));
  /** @type {PointerEvent | undefined} */ let lastPress;

  /** @param {MouseEvent} event @returns {Pair} */
  function pixelOf(event) {
    const { left, top } = plot.surface.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** The pointer tool's highlight, which settles on a point that it is near. @param {Pair | null} pixel */
  function highlight(pixel) {
    setShown(spotlight, pixel && plot.data().tool === "pointer");
    if (!pixel || spotlight.hidden) return;
    const { frame } = plot;
    const row = fingers.size ? undefined : plot.rowsNear(pixel, frame.markerSize + 4).at(0);
    const [x, y] =
      row === undefined ? pixel : frame.places(plot.data().scene.points).subarray(2 * row);
    spotlight.classList.toggle("on-point", row !== undefined);
    spotlight.style.translate = `${x}px ${y}px`;
  }

  const isInking = () => ["pen", "arrow", "text"].includes(plot.data().tool);

  function cancelDrag() {
    drag?.cancel?.();
    drag = null;
  }

  /** @returns {{middle: Pair, spread: number}} */
  function pinch() {
    const [[ax, ay], [bx, by]] = fingers.values();
    return { middle: [(ax + bx) / 2, (ay + by) / 2], spread: Math.hypot(ax - bx, ay - by) || 1 };
  }

  /** The handles that a press would carry. A point comes before the line between them. @param {Pair} pixel @param {number} reach */
  function handlesAt(pixel, reach) {
    const { tool } = plot.data();
    const handle = isInking() ? undefined : plot.handleNear(pixel, reach);
    const line = tool === "point" || tool === "pointer" ? lineNear(plot.handles, pixel, reach) : [];
    return handle ? [handle] : line.length && !plot.pointNear(pixel, reach) ? line : [];
  }

  /** @param {PointerEvent} event */
  function isSecondPress({ timeStamp, clientX, clientY }) {
    const slip = lastPress
      ? Math.hypot(clientX - lastPress.clientX, clientY - lastPress.clientY)
      : Infinity;
    return slip < 5 && timeStamp - (lastPress?.timeStamp ?? 0) < DOUBLE_CLICK_MS;
  }

  element.addEventListener("pointerdown", (event) => {
    const pixel = pixelOf(event);
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixel);
    tooltip.hide();
    highlight(pixel);
    plot.crosshair = null;
    if (fingers.size > 1) {
      if (drag) plot.onEdit({ type: "cancel", gesture });
      return cancelDrag();
    }
    const { scene, tool, label, allowsScrolling } = plot.data();
    const isTouch = event.pointerType === "touch";
    const reach = plot.frame.markerSize + (isTouch ? 10 : 2.5);
    const handles = handlesAt(pixel, reach);
    // A double click acts once, though its second press may begin a drag.
    const isRepeat = tool === lastTool && isSecondPress(event);
    const isOther = event.shiftKey || event.button === RIGHT;
    const isOnNothing = () => !handles.length && !plot.pointNear(pixel, reach);
    mayScroll = Boolean(
      isTouch && allowsScrolling && (tool === "point" || tool === "pointer") && isOnNothing(),
    );
    [lastPress, lastTool, gesture] = [event, tool, {}];
    const press = {
      ...{ plot, pixel, reach, gesture, mayScroll, isOther: isOther && !isRepeat },
      label: (label + Number(isOther)) % scene.classes.length,
    };
    const name = event.button === MIDDLE ? "pan" : tool;
    const isSpent =
      isRepeat && (["flip", "erase", "text"].includes(name) || (name === "point" && isOnNothing()));
    drag = handles.length
      ? carryHandles(press, handles)
      : isSpent
        ? null
        : TOOLS[name].start(press);
    plot.onEdit({ type: "grip", isHeld: true });
  });

  element.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(event);
    highlight(pixel);
    if (!fingers.has(event.pointerId)) {
      const isOnHandle = handlesAt(pixel, plot.frame.markerSize).length > 0;
      element.classList.toggle("on-handle", isOnHandle);
      return isOnHandle || isInking() ? tooltip.hide() : tooltip.pointAt(pixel);
    }
    const before = fingers.size > 1 && pinch();
    fingers.set(event.pointerId, pixel);
    if (!before) return drag?.move(pixel);
    const { middle, spread } = pinch();
    plot.moveView(spread / before.spread, before.middle, [
      middle[0] - before.middle[0],
      middle[1] - before.middle[1],
    ]);
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      if (!fingers.delete(event.pointerId)) return;
      if (type === "pointerup") drag?.end?.();
      cancelDrag();
      plot.onEdit({ type: "grip", isHeld: fingers.size > 0 });
    });
  }

  element.addEventListener("pointerleave", (event) => {
    highlight(null);
    if (event.pointerType !== "touch") tooltip.hide();
  });
  // It follows the press, and is the last chance to keep a finger from scrolling.
  element.addEventListener(
    "touchstart",
    (event) => (mayScroll && fingers.size < 2) || event.preventDefault(),
    { passive: false },
  );
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      plot.moveView(Math.exp(-Math.max(-300, Math.min(300, pixels)) / 600), pixelOf(event));
    },
    { passive: false },
  );
}
