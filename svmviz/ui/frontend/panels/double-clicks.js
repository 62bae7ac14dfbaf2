// A double click does one thing, even where its first click opens or closes something.

const DOUBLE_CLICK_MS = 500;
const SLIP_PIXELS = 5;

/** @param {HTMLElement} root */
export function ignoreSecondClicks(root) {
  /** The last click on a control. @type {{control: Element, event: MouseEvent} | null} */ let first =
    null;

  /** @param {MouseEvent} event */
  function onClick(event) {
    const control = /** @type {Element} */ (event.target).closest(
      "button, a, dialog, summary, label",
    );
    const isSecond = event.detail > 1 && first !== null;
    // People count their presses of Undo, Next and the like.
    const mayRepeat =
      control === first?.control && !control.matches("button:not([data-repeats]), a");
    if (isSecond && !mayRepeat) stop(event);
    else first = control && { control, event };
  }

  /** The plot acts on a press, which has no count of clicks. @param {PointerEvent} event */
  function onPress(event) {
    if (!first || !(/** @type {Element} */ (event.target).closest(".plot"))) return;
    const { timeStamp, clientX, clientY } = first.event;
    const slip = Math.hypot(event.clientX - clientX, event.clientY - clientY);
    if (event.timeStamp - timeStamp < DOUBLE_CLICK_MS && slip < SLIP_PIXELS) stop(event);
  }

  /** A slider or a list acts before the click, and may be what the first click uncovered. @param {MouseEvent} event */
  function onMouseDown(event) {
    if (event.detail > 1 && first && !first.control.contains(/** @type {Node} */ (event.target)))
      event.preventDefault();
  }

  root.addEventListener("mousedown", onMouseDown, { capture: true });
  root.addEventListener("click", onClick, { capture: true });
  root.addEventListener("pointerdown", onPress, { capture: true });
}

/** @param {Event} event */
function stop(event) {
  event.preventDefault();
  event.stopPropagation();
}
