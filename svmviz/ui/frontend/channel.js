// The browser's half of the conversation. `views/desk.py` is the other.

import { withoutIds } from "./store.js";

const PATIENCE_MS = 4000;
const SLOW_BYTES_A_MS = 100;
export const UNNOTICED_MS = 45;
const ARRAYS = {
  float32: Float32Array,
  float64: Float64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
};
const PREFIX = Math.random().toString(36).slice(2);

/** @param {string} _key @param {any} value */
function revive(_key, value) {
  if (!value?.dtype) return value;
  const text = atob(value.base64);
  const bytes = new Uint8Array(text.length);
  for (let k = 0; k < text.length; k++) bytes[k] = text.charCodeAt(k);
  const flat = new ARRAYS[/** @type {keyof typeof ARRAYS} */ (value.dtype)](bytes.buffer);
  // The plot takes its float32 positions flat. Plotly takes float64 tables by row.
  const [length, width] = value.shape;
  if (value.dtype !== "float64" || width === undefined) return flat;
  return Array.from({ length }, (_, row) => flat.subarray(row * width, (row + 1) * width));
}

/** What turns `before` into `after`. @param {Scene | undefined} before @param {Scene} after */
function difference(before, after) {
  const changes = Object.fromEntries(
    Object.entries(after).filter(
      ([name, value]) => name !== "points" && value !== before?.[/** @type {keyof Scene} */ (name)],
    ),
  );
  const old = before?.points ?? [];
  const now = after.points;
  if (old === now) return { changes };
  const most = Math.min(old.length, now.length);
  let start = 0;
  let kept = 0;
  while (start < most && old[start] === now[start]) start++;
  while (start + kept < most && old.at(-1 - kept) === now.at(-1 - kept)) kept++;
  const points = withoutIds(now.slice(start, now.length - kept));
  return { changes, splice: { start, stop: old.length - kept, points } };
}

/**
 * @typedef {{scene: Scene | null, command?: Command | null, ask?: Ask | null, probe?: Probe | null,
 *   is_opening?: boolean, link?: string | null, task?: Command, wants_link?: boolean}} Errand
 */

export class Channel {
  /** The last Scene that the server accepted. @type {{revision: string, scene: Scene} | null} */
  accepted = null;
  /** @type {{id: string, errand: Errand} | null} */ #flight = null;
  /** @type {Component | null} */ #component = null;
  #count = 0;
  #sentAt = 0;
  #lastWait = Infinity;
  #timer = 0;
  #patience = PATIENCE_MS;

  /**
   * @param {() => Errand | null} nextErrand
   * @param {(reply: any, errand: Errand) => void} onReply
   * @param {() => void} onSilence
   */
  constructor(nextErrand, onReply, onSilence) {
    this.nextErrand = nextErrand;
    this.onReply = onReply;
    this.onSilence = onSilence;
  }

  /** Streamlit calls the component again with each reply. @param {Component} component */
  hear(component) {
    this.#component = component;
    const reply = JSON.parse(new TextDecoder().decode(component.data), revive);
    if (this.#flight && reply?.id === this.#flight.id) {
      const { errand } = this.#flight;
      this.#land();
      this.#patience = PATIENCE_MS;
      this.#lastWait = performance.now() - this.#sentAt;
      if (reply.is_lost) this.accepted = null;
      else {
        const scene = errand.scene;
        if (reply.revision && scene) this.accepted = { revision: reply.revision, scene };
        this.onReply(reply, errand);
      }
    }
    this.pump();
  }

  /** Whether a picture is likely to arrive too soon for anyone to see the wait. */
  get isPictureNear() {
    const waited = performance.now() - this.#sentAt;
    return Boolean(this.#flight?.errand.ask) && Math.max(waited, this.#lastWait) < UNNOTICED_MS;
  }

  /** Forget the request in flight, and send the whole Scene next. */
  restart() {
    this.#land();
    this.accepted = null;
  }

  /** Send what is due. Only a request that changes and draws nothing may be overtaken. */
  pump() {
    const isUrgent = (/** @type {Errand} */ errand) =>
      errand.command || errand.ask || errand.task || errand.is_opening;
    if (!this.#component || (this.#flight && isUrgent(this.#flight.errand))) return;
    const errand = this.nextErrand();
    if (!errand || (this.#flight && !isUrgent(errand))) return;
    this.#land();
    const { scene, ...rest } = errand;
    const id = `${PREFIX}${++this.#count}`;
    this.#flight = { id, errand };
    this.#sentAt = performance.now();
    const edits = scene && difference(this.accepted?.scene, scene);
    const base = this.accepted?.revision ?? null;
    this.#component.setStateValue("request", { id, base, ...edits, ...rest });
    const upload = String(errand.task?.content ?? "").length / SLOW_BYTES_A_MS;
    this.#timer = setTimeout(() => this.#retry(), this.#patience + upload);
  }

  #retry() {
    // Waiting longer each time lets a slow reply arrive in the end.
    this.#patience = Math.min(2 * this.#patience, 60_000);
    this.restart();
    this.onSilence();
    this.pump();
  }

  #land() {
    clearTimeout(this.#timer);
    this.#flight = null;
  }
}
