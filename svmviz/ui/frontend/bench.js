// All the state that the parts of the screen share.

import { Channel, UNNOTICED_MS } from "./channel.js";
import { Store, withIds } from "./store.js";
import { themeOf } from "./theme.js";

const KEPT_SCENE = "svmviz.scene";
const NOTICE_MS = 9000;
// New points wait this long for their fit, so that the two appear together.
const HOLD_MS = 150;

export class Bench {
  /** Both are set before any part is built. */
  catalogue = /** @type {Catalogue} */ (/** @type {unknown} */ (null));
  store = /** @type {Store} */ (/** @type {unknown} */ (null));
  /** @type {Shown | null} */ shown = null;
  /** Why `shown` is out of date, once that has lasted long enough to notice. */
  busy = "";
  notice = "";
  tool = "point";
  label = 0;
  /** Whether a hand is on a point or a slider. Pages put off heavy work until it lets go. */
  isHandling = false;
  theme = themeOf(false);
  /** @type {{probe: Probe, onTip: (tip: Tip | null) => void} | null} */ probing = null;
  /** @type {() => Ask | null} */ ask = () => null;

  /** @type {{scene: Scene, ask: string} | null} */ #answered = null;
  /** @type {Shown | null} */ #painted = null;
  #kept = keptScene();
  #frame = 0;
  #paintedAt = 0;
  #holdUntil = 0;
  #noticeTimer = 0;
  #keepTimer = 0;

  /** @param {HTMLElement} root @param {() => void} render */
  constructor(root, render) {
    this.root = root;
    this.render = render;
    this.channel = new Channel(
      () => this.#nextErrand(),
      (reply, errand) => this.#take(reply, errand),
      () => this.set({ busy: "Waiting for the server. Your points are safe here." }),
    );
    addEventListener("pagehide", () => this.#keep());
  }

  get scene() {
    return this.store.scene;
  }

  /** Whether `shown` answers the Scene and the page as they are now. */
  get isCurrent() {
    const answered = this.#answered;
    return (
      !this.store.command &&
      answered?.scene === this.scene &&
      answered.ask === JSON.stringify(this.ask())
    );
  }

  /** @param {Partial<Bench>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.refresh();
  }

  /** @param {string} notice */
  notify(notice) {
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => this.set({ notice: "" }), NOTICE_MS);
    this.set({ notice });
  }

  /** @param {Record<string, Value>} changes @param {unknown} [gesture] */
  change(changes, gesture) {
    this.store.edit(({ settings }) => ({ settings: { ...settings, ...changes } }), gesture);
  }

  /** Ask Python for whatever is out of date, and draw in the next frame. */
  refresh() {
    this.root.dataset.settled = "false";
    queueMicrotask(() => this.channel.pump());
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      // On a slow machine, painting the hand's every move would delay the fit that follows it.
      const isMoving = performance.now() - this.#paintedAt < UNNOTICED_MS;
      const canWait = isMoving && this.shown === this.#painted && this.channel.isPictureNear;
      if (canWait || performance.now() < this.#holdUntil) return this.refresh();
      this.#painted = this.shown;
      this.#paintedAt = performance.now();
      if (!this.store) return;
      this.render();
      this.root.dataset.settled = String(this.isCurrent);
    });
  }

  /** A new page has other things to ask. */
  turnPage() {
    this.channel.restart();
    this.#answered = null;
    if (this.shown) this.shown = { ...this.shown, extra: null };
  }

  /** @returns {import("./channel.js").Errand | null} */
  #nextErrand() {
    if (!this.store) return { scene: this.#kept, is_opening: true };
    const { scene, command } = this.store;
    if (command) return { scene, command };
    const ask = this.ask();
    if (ask && !this.isCurrent) return { scene, ask };
    return this.probing && { scene, probe: this.probing.probe };
  }

  /** @param {any} reply @param {import("./channel.js").Errand} errand */
  #take(reply, errand) {
    const made = reply.scene ? withIds(reply.scene) : null;
    if (made) this.channel.accepted = { revision: reply.revision, scene: made };
    const complaint = reply.refusal ?? reply.invalid ?? reply.failure;
    this.busy = reply.busy ?? "";
    this.#holdUntil = made && !errand.is_opening ? performance.now() + HOLD_MS : 0;

    if (errand.is_opening) this.#open(reply.catalogue, made);
    else if (errand.command) this.store.finishCommand(made);
    else if (errand.probe && this.probing && errand.probe === this.probing.probe) {
      this.probing.onTip(reply.tip ?? null);
      this.probing = null;
    } else if (errand.ask && errand.scene && !reply.busy) {
      this.#answered = { scene: errand.scene, ask: JSON.stringify(errand.ask) };
      this.shown = reply.view ? shownFrom(reply.view, errand.scene, errand.ask) : null;
      if (reply.invalid && this.channel.accepted) this.store.scene = this.channel.accepted.scene;
    }
    if (complaint) this.notify(complaint);
    if (!errand.probe) this.refresh();
  }

  /** @param {Catalogue} catalogue @param {Scene | null} scene Null if the kept one was unusable. */
  #open(catalogue, scene) {
    this.#kept = null;
    if (!scene) return;
    this.catalogue = catalogue;
    this.store = new Store(scene, () => {
      clearTimeout(this.#keepTimer);
      this.#keepTimer = setTimeout(() => this.#keep(), 500);
      this.set({ notice: "", label: Math.min(this.label, this.scene.classes.length - 1) });
    });
  }

  #keep() {
    try {
      if (this.store) sessionStorage.setItem(KEPT_SCENE, JSON.stringify(this.scene));
    } catch {
      // Storage can be switched off. Then only a reload forgets the Scene.
    }
  }
}

/** @param {any} view @param {Scene} scene @param {Ask} ask @returns {Shown} */
function shownFrom(view, scene, ask) {
  const fitted = view.sample ? Array.from(view.sample, (row) => scene.points[row]) : scene.points;
  return { ...view, scene, fitted, ask };
}

/** @returns {Scene | null} */
function keptScene() {
  try {
    return JSON.parse(sessionStorage.getItem(KEPT_SCENE) ?? "null");
  } catch {
    return null;
  }
}
