// All the state that the parts of the screen share.

import { UNNOTICED_MS } from "./channel.js";
import { Conversation } from "./conversation.js";
import { themeOf } from "./theme.js";

const NOTICE_MS = 12_000;
// Up to this many points, a fit from scratch keeps up with a moving hand.
const COLD_POINTS = 2500;
// Up to this many, so does what a page shows besides the plot.
const LIVE_POINTS = 300;

export class Bench {
  /** Both are set before any part is built. */
  catalogue = /** @type {Catalogue} */ (/** @type {unknown} */ (null));
  store = /** @type {import("./store.js").Store} */ (/** @type {unknown} */ (null));
  /** @type {Shown | null} */ shown = null;
  /** Why `shown` is out of date, once that has lasted long enough to notice. */
  busy = "";
  notice = "";
  tool = "point";
  label = 0;
  /** Whether a hand is on a point or a slider. Pages put off heavy work until it lets go. */
  isHandling = false;
  theme = themeOf(false);
  /** The page's main plot. @type {import("./plot/plot.js").Plot | null} */ plot = null;
  /** @type {{probe: Probe, onTip: (tip: Tip | null) => void} | null} */ probing = null;
  /** The user's latest file, so that other columns can be chosen. @type {UserFile | null} */ file =
    null;
  /** Whether the page has no plot at present, and so nothing to ask. */
  isPlotless = false;
  /** The user's own Scene, while a lesson's is on screen. @type {Scene | null} */ aside = null;
  /** What the user last said of the search. @type {"auto" | "run" | "stop"} */ search = "auto";
  /** Changing this asks again, which takes a partial exhibit further. */
  turn = 0;
  /** Nothing is painted before this time. */
  holdUntil = 0;
  conversation = new Conversation(this);

  /** @type {Shown | null} */ #painted = null;
  #frame = 0;
  #paintedAt = 0;
  #noticeTimer = 0;

  /** @param {HTMLElement} root @param {() => void} render */
  constructor(root, render) {
    this.root = root;
    this.render = render;
  }

  get scene() {
    return this.store.scene;
  }

  /** What every page's plot asks for. */
  get wishes() {
    const is_moving = this.isHandling && this.scene.points.length > COLD_POINTS;
    return { is_moving, search: this.search, turn: this.turn };
  }

  /** Whether there is time for more than the plot. A moving hand has it only with few points. */
  hasTimeToSpare(mostPoints = LIVE_POINTS) {
    return !this.isHandling || this.scene.points.length <= mostPoints;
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
    queueMicrotask(() => this.conversation.channel.pump());
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      // On a slow machine, painting the hand's every move would delay the fit that follows it.
      const isMoving = performance.now() - this.#paintedAt < UNNOTICED_MS;
      const canWait =
        isMoving && this.shown === this.#painted && this.conversation.channel.isPictureNear;
      if (canWait || performance.now() < this.holdUntil) return this.refresh();
      this.#painted = this.shown;
      this.#paintedAt = performance.now();
      if (!this.store) return;
      this.render();
      this.root.dataset.settled = String(this.conversation.isSettled);
    });
  }
}
