// Controls, built from the declarations in `scene/settings.py`.

import { h, setAttribute, setEnabled, when } from "../dom.js";
import { icon } from "../icons.js";

/**
 * A number as people type it: with a point or a comma, and either kind of minus.
 * @param {string} text @param {string} name @param {Pair} range
 * @returns {number | string} The number, or why it is not one.
 */
export function readNumber(text, name, [least, most], isWhole = false) {
  const plain = text.trim().replaceAll("−", "-");
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(plain) && !isWhole) {
    return `“${plain}” could mean ${plain.replace(",", "")} or ${plain.replace(",", ".")}. Type one of those.`;
  }
  const digits = isWhole ? plain.replace(/,(?=\d{3}$)/, "") : plain.replace(",", ".");
  const value = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(digits) ? Number(digits) : NaN;
  if (value >= least && value <= most && (!isWhole || Number.isInteger(value))) return value;
  return `${name} must be a ${isWhole ? "whole " : ""}number from ${brief(least)} to ${brief(most)}; “${text}” is not.`;
}

/** @param {number} value */
function brief(value) {
  const isPlain = !value || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6);
  return isPlain ? String(value) : value.toExponential().replace("+", "");
}

/**
 * A text box that shows a value, except while it is being typed in.
 * @param {Record<string, unknown>} attributes @param {() => string} text @param {(text: string) => void} onEnter
 */
export function textBox(attributes, text, onEnter) {
  let isTyping = false;
  const element = h("input", {
    type: "text",
    autocomplete: "off",
    spellcheck: false,
    ...attributes,
  });
  const update = () => {
    if (!isTyping && element.value !== text()) element.value = text();
  };
  element.addEventListener("input", () => (isTyping = true));
  element.addEventListener("blur", () => (isTyping = false));
  element.addEventListener("change", () => {
    isTyping = false;
    onEnter(element.value);
  });
  return { element, update };
}

/**
 * @param {string} label
 * @param {{icon?: string, hint?: string, isBare?: boolean, isOn?(): unknown, isEnabled?(): unknown}} options
 * @param {() => void} click
 * @returns {Part}
 */
export function button(label, options, click) {
  const attributes = { type: "button", title: options.hint ?? label, "aria-label": label, click };
  const element = h(
    "button",
    attributes,
    options.icon ? icon(options.icon) : "",
    options.isBare ? "" : h("span", {}, label),
  );
  const update = () => {
    if (options.isOn) setAttribute(element, "aria-pressed", Boolean(options.isOn()));
    if (options.isEnabled) setEnabled(element, options.isEnabled());
  };
  return { element, update };
}

/**
 * It acts while it moves. Its box takes exact values, from a wider range.
 * @param {Bench} bench @param {Control} control @param {() => number} value
 * @param {(value: number, gesture: unknown) => void} onChange @param {Node[]} extras
 * @returns {Part}
 */
export function slider(bench, control, value, onChange, ...extras) {
  const { label, hint, log, is_whole } = control;
  const range = /** @type {Pair} */ (control.range);
  const toTrack = log ? Math.log10 : Number;
  const [min, max] = (control.slide ?? range).map(toTrack);
  const step = log ? (max - min) / Math.round((max - min) / 0.05) : (control.step ?? 1);
  const track = h("input", { type: "range", min, max: max + 1e-9, step, "aria-label": label });
  const trackValue = () => {
    const exact = log ? +(10 ** track.valueAsNumber).toPrecision(2) : track.valueAsNumber;
    return is_whole ? Math.round(exact) : exact;
  };
  let gesture = {};
  track.addEventListener("input", () => onChange(trackValue(), gesture));
  track.addEventListener("change", () => (gesture = {}));
  track.addEventListener("pointerdown", () => bench.set({ isHandling: true }));
  for (const type of ["pointerup", "pointercancel"]) {
    track.addEventListener(type, () => bench.set({ isHandling: false }));
  }
  const box = textBox(
    { "aria-label": `${label}, exact value` },
    () => brief(value()),
    (text) => {
      const typed = readNumber(text, label, range, is_whole);
      if (typeof typed === "string") bench.notify(typed);
      else onChange(typed, {});
    },
  );
  const update = () => {
    box.update();
    // While Python is still working on the last value, the thumb stays with the hand.
    if (trackValue() !== value() && !bench.store.command) track.valueAsNumber = toTrack(value());
    setAttribute(track, "aria-valuetext", value());
  };
  const element = h(
    "div",
    { class: "slider", title: hint },
    h("span", {}, label),
    ...extras,
    box.element,
    track,
  );
  return { element, update };
}

/** @param {Pick<Control, "label" | "hint">} control @param {() => boolean} value @param {(value: boolean) => void} onChange @returns {Part} */
export function toggle({ label, hint }, value, onChange) {
  const box = h("input", { type: "checkbox", change: () => onChange(box.checked) });
  const element = h("label", { class: "toggle", title: hint }, box, label);
  return { element, update: () => (box.checked = value()) };
}

/** @param {Pick<Control, "label" | "hint" | "options">} control @param {() => Value} value @param {(value: Value) => void} onChange @returns {Part} */
export function segments({ label, hint, options = [] }, value, onChange) {
  const buttons = options.map(([option, text]) =>
    button(text, { hint, isOn: () => value() === option }, () => onChange(option)),
  );
  const element = h(
    "div",
    { class: "segments", role: "group", "aria-label": label },
    ...buttons.map((part) => part.element),
  );
  return { element, update: () => buttons.forEach((part) => part.update()) };
}

/**
 * @param {string} label
 * @param {() => [value: string, text: string, group?: string][]} options
 * @param {() => string} value @param {(value: string) => void} onChange
 * @returns {Part}
 */
export function dropdown(label, options, value, onChange) {
  const element = h("select", { "aria-label": label, change: () => onChange(element.value) });
  let built = "";
  const update = () => {
    const key = JSON.stringify(options());
    if (key !== built) {
      element.replaceChildren();
      for (const [option, text, heading] of options()) {
        if (heading && element.lastElementChild?.getAttribute("label") !== heading) {
          element.append(h("optgroup", { label: heading }));
        }
        (heading ? element.lastElementChild : element)?.append(
          h("option", { value: option }, text),
        );
      }
    }
    built = key;
    if (element.value !== value()) element.value = value();
  };
  return { element, update };
}

/** The control for one of the Scene's settings. @param {Bench} bench @param {string} name @param {Node[]} extras @returns {Part} */
export function setting(bench, name, ...extras) {
  const control = bench.catalogue.controls[name];
  const value = () => /** @type {any} */ (bench.scene.settings[name]);
  /** @type {(value: Value, gesture?: unknown) => void} */
  const onChange = (now, gesture) => now !== value() && bench.change({ [name]: now }, gesture);
  const options = /** @type {[string, string][]} */ (control.options);
  const part = control.range
    ? slider(bench, control, value, onChange, ...extras)
    : control.is_list
      ? dropdown(control.label, () => options, value, onChange)
      : (options ? segments : toggle)(control, value, onChange);
  const applies = () =>
    (control.when ?? [{}]).some((needs) =>
      Object.entries(needs).every(([other, values]) =>
        values.includes(bench.scene.settings[other]),
      ),
    );
  return when(applies, part);
}
