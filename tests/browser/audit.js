// Lists what is cut off, out of reach, overlapping or too small on the page as it is now.

// biome-ignore lint/correctness/noUnusedVariables: The tests call it in the page.
function audit() {
  const root = document.querySelector(".svmviz");
  const isPhone = innerWidth < 960;
  const isProjected = !isPhone && root.matches(".projected");
  const CONTROLS = "button, a, input, select, textarea, summary";
  // What people expect to scroll. A room full of them cannot scroll the controls or a lesson.
  const SCROLLS_DOWN = `.panel, .scroll, .panel > .exhibit, .contents, dialog, ${isPhone ? ".svmviz" : isProjected ? "pre" : ".sidebar"}`;
  const SCROLLS_ACROSS = "pre";
  const BADGES = new DOMRect(innerWidth - 140, innerHeight - 50, 140, 50);
  const LEAST_TYPE = isProjected ? 12.5 : 10.5;
  const LEAST_TRACK = 70;

  const faults = new Set();
  const nameOf = (element) =>
    `${element.localName} “${(element.ariaLabel ?? element.textContent).trim().slice(0, 30)}”`;
  const report = (kind, element, more = "") => faults.add(`${kind}: ${nameOf(element)} ${more}`);
  const shared = (a, b) => {
    const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
    const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
    return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
  };
  const meet = (a, b) => {
    const { width, height } = shared(a, b);
    return width > 2 && height > 2;
  };
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const shown = (selector) => [...root.querySelectorAll(selector)].filter(isShown);

  const lineages = new Map([[root.parentElement, { clips: [], layer: null }]]);
  /** The boxes that clip an element's content, and the bar that floats it over the page, if any. */
  function lineageOf(element) {
    if (!lineages.has(element)) {
      const style = getComputedStyle(element);
      const { clips, layer } = lineageOf(element.parentElement);
      const isClipping =
        style.display !== "contents" && (style.overflow !== "visible" || style.contain === "strict");
      const clip = isClipping && {
        element,
        box: element.getBoundingClientRect(),
        scrolls: style.overflowY === "auto" && element.matches(SCROLLS_DOWN),
      };
      const floats = element !== root && ["sticky", "fixed"].includes(style.position);
      lineages.set(element, {
        clips: clip ? [clip, ...clips] : clips,
        layer: floats ? element : layer,
      });
    }
    return lineages.get(element);
  }

  /** The part of a rectangle that can be seen. Any other part must be a scroll away. */
  function visiblePart(element, rectangle, clips) {
    let part = rectangle;
    for (const { element: holder, box, scrolls } of clips) {
      if (!part.width || !part.height) break;
      const inside = shared(part, box);
      const isCutAcross = inside.width < part.width - 1.5 && !holder.matches(SCROLLS_ACROSS);
      if (isCutAcross || (inside.height < part.height - 1.5 && !scrolls))
        report("clipped", element, `by .${holder.className}`);
      part = inside;
    }
    return part;
  }

  const pieces = [];
  const addPiece = (element, rectangle, holder) => {
    const part = visiblePart(element, rectangle, lineageOf(holder).clips);
    if (part.width && part.height) pieces.push({ element, part, layer: lineageOf(element).layer });
  };
  const checkType = (element, scale = element.currentCSSZoom) => {
    const size = parseFloat(getComputedStyle(element).fontSize) * scale;
    if (size < LEAST_TYPE) report("too small", element, `at ${size.toFixed(1)} px`);
  };
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !isShown(element)) continue;
    if (element.closest("math, svg, select, textarea, .plot, .holder")) continue;
    checkType(element);
    range.selectNodeContents(texts.currentNode);
    // A line's box is taller than its letters.
    for (const { x, y, width, height } of range.getClientRects())
      addPiece(element, new DOMRect(x, y + 0.2 * height, width, 0.6 * height), element);
  }
  for (const element of shown(`${CONTROLS}, math, .plot, .holder, .chart, .drawing`))
    if (!element.parentElement.closest(".holder"))
      addPiece(element, element.getBoundingClientRect(), element.parentElement);
  for (const element of shown("math")) checkType(element);
  for (const label of shown(".drawing text:first-of-type")) checkType(label, label.getScreenCTM().a);

  pieces.forEach((one, k) => {
    for (const other of pieces.slice(0, k)) {
      const isKin = one.element.contains(other.element) || other.element.contains(one.element);
      if (one.layer === other.layer && !isKin && meet(one.part, other.part))
        report("overlap", one.element, `and ${nameOf(other.element)}`);
    }
    if (!isPhone && one.element.matches(CONTROLS) && meet(one.part, BADGES))
      report("under the badges", one.element);
  });

  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  for (const list of shown("select")) {
    const { fontSize, fontFamily } = getComputedStyle(list);
    ruler.font = `${fontSize} ${fontFamily}`;
    const text = list.selectedOptions[0]?.text ?? "";
    if (ruler.measureText(text).width > list.clientWidth - 17) report("clipped", list, text);
  }
  for (const box of shown(".slider [type=text], td [type=text]"))
    if (box.scrollWidth > box.clientWidth + 1) report("clipped", box, box.value);
  for (const track of shown("[type=range]"))
    if (track.offsetWidth < LEAST_TRACK) report("too small", track, `at ${track.offsetWidth} px`);
  for (const bar of shown(".toolbar"))
    if (bar.offsetHeight > 3 * (bar.querySelector("button, select")?.offsetHeight ?? Infinity))
      report("crowded", bar, "takes three rows");

  const isOnTop = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  const inSight = [...shown("[data-testid=status]"), ...shown("[data-testid=plot]")];
  const isFree = (control) =>
    isOnTop(control) && !(isPhone && meet(control.getBoundingClientRect(), BADGES));
  const scrolled = [root, ...shown(SCROLLS_DOWN)].map((each) => [each, each.scrollTop]);
  for (const status of shown("[data-testid=status]"))
    if (!isOnTop(status)) report("out of sight", status);
  for (const control of shown(CONTROLS)) {
    if (control.closest(".holder")) continue;
    if (!isFree(control)) control.scrollIntoView({ block: "center" });
    if (!isFree(control)) report("out of reach", control);
    if (control.closest(".sidebar, .panel, .knobs"))
      for (const each of inSight)
        if (!isOnTop(each)) report("out of sight", each, "while its controls are used");
  }
  for (const [each, top] of scrolled) each.scrollTop = top;
  return [...faults];
}
