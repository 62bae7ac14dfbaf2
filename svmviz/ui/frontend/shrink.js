// Boxes keep their size, so that the plot never moves. Words that outgrow one are made smaller.
// styles/shrink.css says what `--shrink` scales in each.

// Outer boxes come first, as they do in the page.
const BOXES =
  ".strip, .status, .formula, .caption, .kernel, .story, .exhibits, .exhibit, .fitted, .pane > .legend, .projected .sidebar";
const LEAST = 0.68;
const STEP = 0.04;

/** The conditions under which each box was shrunk. @type {WeakMap<Element, string>} */
const shrunkFor = new WeakMap();

/** Call it last in a frame: the layout that it reads is then the one that the browser paints. @param {HTMLElement} root */
export function shrinkToFit(root) {
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(BOXES))) {
    // A digit more or less is no reason to try again, and the words would flicker.
    const conditions = () =>
      [innerHeight, box.offsetWidth, root.className, (box.textContent?.length ?? 0) >> 3].join();
    if (shrunkFor.has(box) && shrunkFor.get(box) !== conditions()) {
      box.style.removeProperty("--shrink");
      shrunkFor.delete(box);
    }
    let scale = Number(box.style.getPropertyValue("--shrink") || 1);
    while (scale > LEAST && overflows(box)) {
      scale = Number((scale - STEP).toFixed(2));
      box.style.setProperty("--shrink", String(scale));
    }
    if (scale < 1) shrunkFor.set(box, conditions());
  }
}

/** @param {HTMLElement} box */
function overflows(box) {
  const isTooWide = box.scrollWidth > box.clientWidth + 1;
  const isTooTall = box.scrollHeight > box.clientHeight + 1;
  // A long table or gallery is meant to scroll, and a subscript may hang out of a box that does not clip it.
  const clips = () =>
    !box.matches(".scroll, .exhibit") && getComputedStyle(box).overflowY !== "visible";
  return isTooWide || (isTooTall && clips());
}
