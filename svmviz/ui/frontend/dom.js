// Building elements. Strings always become text nodes, so a user's words cannot be markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} attributes Functions become listeners: `{click: handler}`.
 * @param {(Node | string)[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name, /** @type {EventListener} */ (value));
    else setAttribute(element, name, value);
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  element.append(...children);
  return element;
}

/** Null or undefined removes it. @param {Element} element @param {string} name @param {unknown} value */
export function setAttribute(element, name, value) {
  if (value === null || value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {HTMLElement} element @param {unknown} isShown */
export function setShown(element, isShown) {
  if (element.hidden === Boolean(isShown)) element.hidden = !isShown;
}

/** @param {HTMLButtonElement} element @param {unknown} isEnabled */
export function setEnabled(element, isEnabled) {
  if (element.disabled === Boolean(isEnabled)) element.disabled = !isEnabled;
}

/**
 * A part that is built again only when its inputs change.
 * @template {unknown[]} Inputs
 * @param {HTMLElement} element
 * @param {() => [...Inputs]} inputs Compared as JSON, so keep them small.
 * @param {(...inputs: NoInfer<Inputs>) => (Node | string)[]} build
 * @returns {Part}
 */
export function rebuilt(element, inputs, build) {
  let last = "";
  const update = () => {
    const now = inputs();
    const key = JSON.stringify(now);
    if (key !== last) element.replaceChildren(...build(...now));
    last = key;
  };
  return { element, update };
}

/** A part whose failure shows in its own place, and stops no other. It is reported once. @param {Part} part @returns {Part} */
export function guarded(part) {
  const { element } = part;
  let hasFailed = false;
  const update = () => {
    try {
      part.update();
      if (hasFailed) element.classList.remove("failed");
      hasFailed = false;
    } catch (error) {
      if (!hasFailed) reportError(error);
      hasFailed = true;
      element.classList.add("failed");
    }
  };
  return { element, update };
}

/**
 * Parts and plain nodes in one element.
 * @param {HTMLElement} element
 * @param {(Part | Node)[]} children
 * @returns {Part}
 */
export function group(element, ...children) {
  element.append(...children.map((child) => (child instanceof Node ? child : child.element)));
  const parts = children.flatMap((child) => (child instanceof Node ? [] : [guarded(child)]));
  return { element, update: () => parts.forEach((part) => part.update()) };
}

/** @param {() => unknown} isShown @param {Part} part @returns {Part} */
export function when(isShown, part) {
  const update = () => {
    setShown(part.element, isShown());
    if (!part.element.hidden) part.update();
  };
  return { element: part.element, update };
}

/** @param {HTMLElement} element @param {() => string} text @returns {Part} */
export function live(element, text) {
  return { element, update: () => setText(element, text()) };
}

/** A part that shows nothing, and only acts at each update. @param {() => unknown} update @returns {Part} */
export function effect(update) {
  return { element: h("span", { hidden: "" }), update };
}

/** A link's click that stays on the page, unless it asks for a new tab or window. @param {() => unknown} action */
export function inPlace(action) {
  return (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    action();
  };
}

const SCRIPTED = "msub, msup, msubsup, munder, mover, munderover";

/** @param {string} markup MathML that Python made from numbers and fixed words. */
export function math(markup) {
  const holder = h("span", { class: "math" });
  holder.innerHTML = markup;
  // A browser's own maths italics need a maths font, which many machines lack.
  for (const name of holder.querySelectorAll("mi")) {
    if (/^\p{L}$/u.test(name.textContent ?? "")) name.classList.add("variable");
    // The fonts have the double bar only under this code.
    if (name.textContent === "‖") name.textContent = "∥";
  }
  // Firefox does not shrink a script that names its own font.
  for (const letter of holder.querySelectorAll(
    `:is(${SCRIPTED}) > .variable:not(:first-child), mfrac > .variable`,
  )) {
    const row = document.createElementNS(letter.namespaceURI, "mrow");
    letter.replaceWith(row);
    row.append(letter);
  }
  // A browser also misses the cases where TeX sets an operator tight.
  for (const operator of holder.querySelectorAll("mo")) {
    const before = operator.previousElementSibling;
    const isSign =
      operator.textContent === "−" &&
      (!before || (before.matches("mo") && before.textContent !== ")"));
    if (isSign || operator.matches(":is(msub, msup, msubsup) > :not(:first-child) *")) {
      for (const side of ["lspace", "rspace"]) operator.setAttribute(side, "0");
    }
  }
  return holder;
}
