// Playing the stills that Python recorded. Nothing here asks the server for anything.

import { viewOf } from "../client/state.js";
import { h } from "../dom.js";
import { exportable } from "../export/sources.js";
import { BREAKS_KKT, IDLE } from "../generated/constants.js";
import { latestFit } from "../panels/plot-pane.js";
import { pick } from "../plot/points.js";

const STILLS_A_SECOND = 4;

export class Player {
  position = 0;
  speed = 1;
  isPlaying = false;
  wantsFocus = false;
  /** @type {Py.Replay | null} */ replay = null;
  /** A player shows nothing itself, but must be updated before the parts that read it. */
  element = h("span", { hidden: "" });
  /** @type {Scene | null} */ #scene = null;
  #isWaiting = false;
  #timer = 0;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    exportable(this.element, { kind: "replay", player: this });
  }

  get still() {
    return this.replay?.stills[this.position] ?? null;
  }

  /** What to say of the still. Where steps begin to be left out, that comes first. @returns {Py.Status | undefined} */
  get status() {
    const { still, replay } = this;
    if (!still || !replay) return undefined;
    const isFirstGap =
      still.step === this.position && replay.stills[this.position + 1]?.step > still.step + 1;
    return {
      sentence: isFirstGap ? `${replay.thinning} ${still.sentence}` : still.sentence,
      tone: "plain",
    };
  }

  get last() {
    return (this.replay?.stills.length ?? 1) - 1;
  }

  /** Play the next replay that arrives from its start. Any other opens at its end. */
  playWhenReady() {
    this.#isWaiting = true;
    this.app.redraw();
  }

  /** Play from a button elsewhere. The focus goes to Pause, so that the same key pauses. */
  playAndFocus() {
    this.wantsFocus = true;
    if (this.still) this.play();
    else this.playWhenReady();
  }

  update() {
    const { shown } = this.app.state;
    const replay = viewOf(this.app.state, "solver")?.replay ?? null;
    if (replay === this.replay) return;
    this.replay = replay;
    if (!replay || !shown) return;
    const isSameRun =
      shown.scene.points === this.#scene?.points && shown.scene.settings === this.#scene.settings;
    this.#scene = shown.scene;
    if (this.#isWaiting) this.play(0);
    else if (!isSameRun || this.position > this.last) this.seek(this.last);
    else if (this.isPlaying) this.play();
    this.#isWaiting = false;
  }

  play(from = this.position < this.last ? this.position : 0) {
    this.seek(from);
    this.isPlaying = from < this.last;
    if (!this.isPlaying) return;
    const advance = () => this.replay && this.element.isConnected && this.play(this.position + 1);
    this.#timer = setTimeout(advance, 1000 / (STILLS_A_SECOND * this.speed));
  }

  /** Stop at this still. @param {number} position */
  seek(position) {
    clearTimeout(this.#timer);
    this.isPlaying = false;
    this.position = Math.max(0, Math.min(position, this.last));
    this.app.redraw();
  }

  /** @returns {Partial<import("../plot/plot.js").PlotData>} */
  content(still = this.still) {
    const { app, replay } = this;
    const fit = latestFit(app.state);
    if (!replay || !still || !fit.fitted) return {};
    const roles = new Uint8Array(fit.fitted.length).fill(IDLE);
    replay.rows.forEach((row, k) => (roles[row] = still.roles[k]));
    const marks = { roles, slack_rows: new Uint16Array(), slack: new Float32Array(), feet: null };
    const progress = still.is_jump
      ? "Jump to the full solver's fit"
      : still.box
        ? "Not finished yet"
        : "";
    const sample = fit.isSample || fit.isStale ? fit.caption : "";
    const caption = [progress, sample].filter(Boolean).join(". ");
    return {
      exhibits: {},
      isProbeable: false,
      picture: still.picture,
      marks,
      caption,
      over: (frame, places) => this.#over(frame, places, still, roles),
    };
  }

  /** @param {Frame} frame @param {Float64Array} places @param {Py.Still} still @param {Uint8Array} roles @returns {Item[]} */
  #over(frame, places, still, roles) {
    const { theme } = this.app;
    const { breaksKkt, chosen } = replayStyles(theme, frame.markerSize);
    const flagged = pick(frame, places, (row) => roles[row] & BREAKS_KKT);
    const pair = (still.box?.rows ?? []).map((row) => [places[2 * row], places[2 * row + 1], row]);
    const points = pair.flatMap((place) => place.slice(0, 2));
    const offset = 1.25 * frame.markerSize;
    return [
      { ...breaksKkt, points: flagged.map((at, k) => at + (k % 2 ? -offset : offset)) },
      { kind: "path", points, stroke: theme.accent, width: 2 * frame.zoom },
      { ...chosen, points },
      ...pair.map(([x, y, row]) => ({
        kind: /** @type {const} */ ("text"),
        text: String(row + 1),
        x,
        y: y - chosen.size - 6,
        align: /** @type {const} */ ("center"),
        size: 16 * frame.zoom,
        fill: theme.accent,
        halo: theme.paper,
        isBold: true,
      })),
    ];
  }
}

/** @param {Theme} theme @param {number} size */
export function replayStyles(theme, size) {
  const marks = { kind: /** @type {const} */ ("marks"), shape: "circle" };
  return {
    breaksKkt: { ...marks, size: 0.48 * size, fill: theme.accent },
    chosen: { ...marks, size: Math.max(2.7 * size, 9), stroke: theme.accent, width: 3 },
  };
}
