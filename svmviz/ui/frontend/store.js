// The Scene and its history. Scenes are never changed in place.

const HISTORY = 200;
let lastId = 0;

/** @param {number} x @param {number} y @param {number} label @returns {Point} */
export function newPoint(x, y, label) {
  return [x, y, label, ++lastId];
}

/** @param {Scene} scene @returns {Scene} */
export function withIds(scene) {
  return { ...scene, points: scene.points.map(([x, y, label]) => newPoint(x, y, label)) };
}

/** @param {Point[]} points @returns {any[]} */
export function withoutIds(points) {
  return points.map((point) => point.slice(0, 3));
}

/** @param {Scene} scene @returns {Family} */
export function familyOf({ settings: { model } }) {
  return String(model).endsWith("svr")
    ? "regression"
    : model === "one_class"
      ? "novelty"
      : "classes";
}

/** Whether the points lie on a number line. A regression needs the plane. @param {Scene} scene */
export function isLine(scene) {
  return scene.settings.dimensions === 1 && familyOf(scene) !== "regression";
}

/** @typedef {{command: Command | ((scene: Scene) => Command), gesture: unknown}} Order */

export class Store {
  /** @type {{scene: Scene, movesView: boolean}[]} */ past = [];
  /** @type {{scene: Scene, movesView: boolean}[]} */ future = [];
  /** Commands that Python must carry out, and the edits that came after them. @type {(Order | (() => void))[]} */
  #queue = [];
  /** @type {unknown} */ #gesture = null;

  /** @param {Scene} scene @param {() => void} onChange */
  constructor(scene, onChange) {
    this.scene = scene;
    this.onChange = onChange;
  }

  /**
   * Edits that share a `gesture` are undone together.
   * @param {(scene: Scene) => Partial<Scene> | null} change
   * @param {unknown} gesture
   */
  edit(change, gesture = {}) {
    this.#inTurn(() => {
      const changes = change(this.scene);
      if (changes) this.#commit({ ...this.scene, ...changes }, gesture);
    });
  }

  /** Looking around is not an edit to undo. @param {(scene: Scene) => Partial<Scene>} change */
  look(change) {
    this.#inTurn(() => (this.scene = { ...this.scene, ...change(this.scene) }));
  }

  /** Have Python change the Scene. @param {Order["command"]} command @param {unknown} gesture */
  order(command, gesture = {}) {
    const last = this.#queue.at(-1);
    // A slider's newest value replaces the one still waiting, but not the one being served.
    if (this.#queue.length > 1 && typeof last === "object" && last.gesture === gesture) {
      this.#queue.pop();
    }
    this.#queue.push({ command, gesture });
    this.onChange();
  }

  get command() {
    const [first] = this.#queue;
    if (typeof first !== "object") return null;
    return typeof first.command === "function" ? first.command(this.scene) : first.command;
  }

  /** @param {Scene | null} scene What the command made; null if it was refused. */
  finishCommand(scene) {
    const order = this.#queue.shift();
    if (scene && typeof order === "object") this.#commit(scene, order.gesture);
    while (typeof this.#queue[0] === "function") /** @type {() => void} */ (this.#queue.shift())();
    this.onChange();
  }

  undo() {
    this.#inTurn(() => this.#travel(this.past, this.future));
  }

  redo() {
    this.#inTurn(() => this.#travel(this.future, this.past));
  }

  /** Take back a gesture that turned out to be the start of a pinch. @param {unknown} gesture */
  cancel(gesture) {
    this.#inTurn(() => gesture === this.#gesture && this.#travel(this.past, []));
  }

  /** @param {() => unknown} action */
  #inTurn(action) {
    if (this.#queue.length) this.#queue.push(action);
    else action();
    this.onChange();
  }

  /** @param {Scene} scene @param {unknown} gesture */
  #commit(scene, gesture) {
    if (gesture !== this.#gesture) {
      this.past = [...this.past.slice(1 - HISTORY), { scene: this.scene, movesView: false }];
      this.future = [];
    }
    const movesView = JSON.stringify(scene.view) !== JSON.stringify(this.scene.view);
    this.past[this.past.length - 1].movesView ||= movesView;
    this.#gesture = gesture;
    this.scene = scene;
  }

  /** @param {Store["past"]} from @param {Store["past"]} to */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push({ scene: this.scene, movesView: step.movesView });
    const { view, camera, is_projected } = this.scene;
    this.scene = {
      ...step.scene,
      view: step.movesView ? step.scene.view : view,
      camera,
      is_projected,
    };
    this.#gesture = null;
  }
}
