// Controls, built from the declarations in `scene/settings.py`.

import { changeSettings, grip } from "../client/actions.js";
import { isSettingInUse } from "../client/state.js";
import { group, h, setAttribute, setEnabled, when } from "../dom.js";
import { plain } from "../format.js";
import { icon } from "../icons.js";
import { numberIn } from "./complaint.js";

/** @template Choice @typedef {[value: Choice, text: string, heading?: string]} Option */

/**
 * A text box that shows a value, except while it is being typed in.
 * @param {Record<string, unknown>} attributes @param {() => string} text @param {(text: string) => void} onEnter
 */
export function textBox(attributes, text, onEnter) {
  const element = h("input", {
    type: "text",
    autocomplete: "off",
    spellcheck: false,
    ...attributes,
  });
  // Undo belongs to the box only until it is committed.
  const setTyping = (/** @type {boolean} */ isTyping) =>
    element.toggleAttribute("data-committed", !isTyping);
  const update = () => {
    if (element.hasAttribute("data-committed") && element.value !== text()) element.value = text();
  };
  setTyping(false);
  element.addEventListener("input", () => setTyping(true));
  element.addEventListener("blur", () => setTyping(false));
  element.addEventListener("change", () => {
    setTyping(false);
    onEnter(element.value.toWellFormed());
    update();
  });
  return { element, update };
}

/**
 * @param {string} label
 * @param {{icon?: string, hint?: string, isBare?: boolean, isSolid?: boolean, repeats?: boolean, isOn?(): unknown, isEnabled?(): unknown}} options
 *   With `repeats`, a double click presses it twice.
 * @param {() => void} click
 * @returns {Part}
 */
export function button(label, options, click) {
  const attributes = {
    type: "button",
    class: options.isSolid ? "solid" : null,
    title: options.hint ?? label,
    "aria-label": label,
    "data-repeats": options.repeats ? "" : null,
    click,
  };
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
 * @param {App} app @param {Py.Control} control @param {() => number} value
 * @param {(value: number, gesture: unknown) => void} onChange @param {Part[]} extras
 * @returns {Part}
 */
export function slider(app, control, value, onChange, ...extras) {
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
  track.addEventListener("pointerdown", () => app.dispatch(grip(true)));
  for (const type of ["pointerup", "pointercancel"]) {
    track.addEventListener(type, () => app.dispatch(grip(false)));
  }
  const box = textBox(
    { "aria-label": `${label}, exact value` },
    () => plain(value()),
    () => {
      const typed = numberIn(box.element, label, range, is_whole);
      if (typed !== null) onChange(typed, {});
    },
  );
  const thumb = () => {
    // A typed value may lie beyond the track, as zero does on a logarithmic one.
    if (trackValue() !== value())
      track.valueAsNumber = Math.max(min, Math.min(toTrack(value()), max));
    setAttribute(track, "aria-valuetext", value());
  };
  return group(h("div", { class: "slider", title: hint }), h("span", {}, label), ...extras, box, {
    element: track,
    update: thumb,
  });
}

/** @param {Pick<Py.Control, "label" | "hint">} control @param {() => boolean} value @param {(value: boolean) => void} onChange @returns {Part} */
export function toggle({ label, hint }, value, onChange) {
  const box = h("input", { type: "checkbox", change: () => onChange(box.checked) });
  const element = h("label", { class: "toggle", title: hint }, box, label);
  return { element, update: () => (box.checked = value()) };
}

/** @template Choice @param {{label: string, hint: string, options: Option<Choice>[]}} control @param {() => Choice} value @param {(value: Choice) => void} onChange @returns {Part} */
export function segments({ label, hint, options }, value, onChange) {
  const buttons = options.map(([option, text]) =>
    button(text, { hint, isOn: () => value() === option }, () => onChange(option)),
  );
  return group(h("div", { class: "segments", role: "group", "aria-label": label }), ...buttons);
}

/**
 * @template Choice
 * @param {string} label @param {() => Option<Choice>[]} options
 * @param {() => NoInfer<Choice>} value @param {(value: Choice) => void} onChange
 * @returns {Part}
 */
export function dropdown(label, options, value, onChange) {
  /** @type {Option<Choice>[]} */ let listed = [];
  const element = h("select", {
    "aria-label": label,
    change: () => onChange(listed[element.selectedIndex][0]),
  });
  const update = () => {
    const now = options();
    if (JSON.stringify(now) !== JSON.stringify(listed)) {
      element.replaceChildren();
      for (const [option, text, heading] of now) {
        if (heading && element.lastElementChild?.getAttribute("label") !== heading) {
          element.append(h("optgroup", { label: heading }));
        }
        (heading ? element.lastElementChild : element)?.append(
          h("option", { value: String(option) }, text),
        );
      }
    }
    listed = now;
    if (element.value !== String(value())) element.value = String(value());
  };
  return { element, update };
}

/** The control for one of the Scene's settings. @param {App} app @param {SettingName} name @param {Part[]} extras @returns {Part} */
export function setting(app, name, ...extras) {
  const control = app.catalogue.controls[name];
  const { range, options, label } = control;
  const value = () => app.scene.settings[name];
  /** @type {(value: Value, gesture?: unknown) => void} */
  const onChange = (now, gesture) =>
    now !== value() && app.dispatch(changeSettings({ [name]: now }, gesture));
  const build = () => {
    if (range) return slider(app, control, () => Number(value()), onChange, ...extras);
    if (!options) return toggle(control, () => Boolean(value()), onChange);
    return control.is_list
      ? dropdown(label, () => options, value, onChange)
      : segments({ ...control, options }, value, onChange);
  };
  return when(() => isSettingInUse(app.state, name), build());
}
