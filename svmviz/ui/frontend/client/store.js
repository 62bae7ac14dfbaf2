// The one place where the state is replaced.

export class Store {
  #state;
  /** @type {Set<(state: AppState, before: AppState) => void>} */ #listeners = new Set();

  /** @param {AppState} state */
  constructor(state) {
    this.#state = Object.freeze(state);
  }

  get state() {
    return this.#state;
  }

  /** Apply the actions in order, and then tell the listeners once. @param {Action[]} actions */
  dispatch(...actions) {
    const before = this.#state;
    this.#state = Object.freeze(actions.reduce((state, action) => action(state), before));
    if (this.#state !== before)
      for (const listener of this.#listeners) listener(this.#state, before);
  }

  /** @param {(state: AppState, before: AppState) => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
  }
}
