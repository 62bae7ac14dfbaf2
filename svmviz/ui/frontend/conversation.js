// What to ask Python next, and what to do with its replies.

import { Channel } from "./channel.js";
import { Address, isReload, keep, linkInAddress, recall } from "./sharing/address.js";
import { Store, withIds } from "./store.js";

// New points wait this long for their fit, so that the two appear together.
const HOLD_MS = 150;
// Up to this many points, working out the link costs too little to put off.
const CHEAP_LINK = 500;

/** @typedef {import("./channel.js").Errand} Errand */

/** Its message is a sentence for the user. */
export class Refusal extends Error {}

export class Conversation {
  address = new Address();
  /** Hears of the file that the server was started with. @type {(name: string, content: string) => void} */
  onLaunchFile = () => {};

  /** @type {{scene: Scene, ask: string} | null} */ #answered = null;
  /** @type {Scene | null} */ #linked = null;
  /** @type {{task: Command, resolve(result: any): void, reject(error: Error): void}[]} */ #tasks =
    [];
  #kept = recall();
  #link = linkInAddress();
  #keepTimer = 0;

  /** @param {Bench} bench */
  constructor(bench) {
    this.bench = bench;
    this.channel = new Channel(
      () => this.#nextErrand(),
      (reply, errand) => this.#take(reply, errand),
      () => bench.set({ busy: "Waiting for the server. Your points are safe here." }),
    );
    addEventListener("pagehide", () => bench.store && keep(bench));
    addEventListener("beforeunload", (event) => {
      const isOnlyCopy = bench.store && !keep(bench) && !linkInAddress();
      if (isOnlyCopy) event.preventDefault();
    });
  }

  /** Whether all that is shown answers the Scene and the page as they are now. */
  get isSettled() {
    return (
      !this.bench.store.command &&
      !this.#tasks.length &&
      (this.bench.isPlotless || this.#isAnswered)
    );
  }

  /** Have Python do something once. It fails with a sentence for the user. @param {Command} task @returns {Promise<any>} */
  perform(task) {
    this.bench.refresh();
    return new Promise((resolve, reject) => this.#tasks.push({ task, resolve, reject }));
  }

  /** A new page has other things to ask, and Streamlit has just given it a bare address. */
  turnPage() {
    this.channel.restart();
    this.#answered = null;
    const { shown } = this.bench;
    this.bench.set({
      plot: null,
      isPlotless: false,
      shown: shown && { ...shown, extra: null, exhibits: {} },
    });
  }

  get #ask() {
    return this.bench.isPlotless ? null : (this.bench.plot?.question ?? null);
  }

  get #isAnswered() {
    return (
      this.#answered?.scene === this.bench.scene && this.#answered.ask === JSON.stringify(this.#ask)
    );
  }

  /** @returns {Errand | null} */
  #nextErrand() {
    const { store, isHandling, probing } = this.bench;
    if (!store) {
      // After a reload the address can lag behind the Scene that this tab kept.
      const isKept = this.#kept && (isReload() || this.#link === this.#kept.link);
      const link = isKept ? null : this.#link;
      return { scene: link === null ? (this.#kept?.scene ?? null) : null, link, is_opening: true };
    }
    const { scene, command } = store;
    if (command) return { scene, command };
    if (this.#tasks.length) return { scene, task: this.#tasks[0].task };
    const ask = this.#ask;
    const wants_link = !isHandling || scene.points.length <= CHEAP_LINK;
    if (ask && !this.#isAnswered) return { scene, ask, wants_link };
    if ((ask || this.bench.isPlotless) && wants_link && this.#linked !== scene)
      return { scene, wants_link };
    return probing && { scene, probe: probing.probe };
  }

  /** @param {any} reply @param {Errand} errand */
  #take(reply, errand) {
    const { bench } = this;
    const made = reply.scene ? withIds(reply.scene) : null;
    if (made) this.channel.accepted = { revision: reply.revision, scene: made };
    const complaint = reply.refusal ?? reply.invalid ?? reply.failure;
    bench.busy = reply.busy ?? "";
    bench.holdUntil = made && errand.command ? performance.now() + HOLD_MS : 0;
    if (reply.busy) return bench.refresh();

    if (errand.wants_link) {
      this.#linked = errand.scene;
      this.address.follow(reply.link ?? null);
    }
    if (errand.is_opening) this.#open(reply, errand, made);
    else if (errand.command) bench.store.finishCommand(made);
    else if (errand.task) {
      const waiting = this.#tasks.shift();
      if (complaint) waiting?.reject(new Refusal(complaint));
      else waiting?.resolve(reply.result);
    } else if (errand.ask && errand.scene) {
      this.#answered = { scene: errand.scene, ask: JSON.stringify(errand.ask) };
      bench.shown = reply.view ? shownFrom(reply.view, errand.scene, errand.ask) : null;
      if (Object.values(bench.shown?.exhibits ?? {}).some((each) => each?.is_partial)) bench.turn++;
      if (reply.invalid && this.channel.accepted) bench.store.scene = this.channel.accepted.scene;
    } else {
      if (bench.probing && errand.probe === bench.probing.probe) {
        bench.probing.onTip(reply.tip ?? null);
        bench.probing = null;
      }
      return;
    }
    if (complaint && !errand.task) {
      bench.notify(
        errand.link && made ? `${complaint} Here is the opening example instead.` : complaint,
      );
    }
    bench.refresh();
  }

  /** @param {any} reply @param {Errand} errand @param {Scene | null} scene Null if the kept one was unusable. */
  #open(reply, errand, scene) {
    const { bench } = this;
    const earlier = errand.link === null ? null : this.#kept?.scene;
    const aside = earlier?.step === "" && scene?.step ? earlier : this.#kept?.aside;
    bench.aside = aside ? withIds(aside) : null;
    this.#kept = null;
    if (!scene) return;
    bench.catalogue = reply.catalogue;
    bench.store = new Store(scene, () => {
      clearTimeout(this.#keepTimer);
      this.#keepTimer = setTimeout(() => keep(bench), 500);
      bench.set({ notice: "", label: Math.min(bench.label, bench.scene.classes.length - 1) });
    });
    // A link opened over this tab's own work can be undone.
    if (earlier) bench.store.past.push({ scene: withIds(earlier), movesView: true });
    if (reply.file) this.onLaunchFile(reply.file.name, reply.file.content);
  }
}

/** @param {any} view @param {Scene} scene @param {Ask} ask @returns {Shown} */
function shownFrom(view, scene, ask) {
  const fitted = view.sample ? Array.from(view.sample, (row) => scene.points[row]) : scene.points;
  return { ...view, scene, fitted, ask };
}
