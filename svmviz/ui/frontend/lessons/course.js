// Moving through the lessons. The learner's own Scene waits aside meanwhile.

/** Where the learner last was, for the contents to show. */
let lastSlug = "";

export class Course {
  /** @param {Bench} bench */
  constructor(bench) {
    this.bench = bench;
    this.steps = bench.catalogue.lessons.flatMap((lesson, number) =>
      lesson.steps.map((step, place) => ({ ...step, lesson, number, place })),
    );
  }

  get step() {
    const step = this.steps.find(({ slug }) => slug === this.bench.scene.step);
    lastSlug = step?.slug ?? lastSlug;
    return step;
  }

  get lastSlug() {
    return lastSlug;
  }

  /** @param {string} slug */
  visit(slug) {
    this.#order(() => ({ do: "visit", step: slug }));
  }

  /** Going forward first answers a question that is still open. @param {1 | -1} way */
  turn(way) {
    if (!this.step) return way > 0 ? this.visit(lastSlug || this.steps[0].slug) : undefined;
    if (!this.canTurn(way) && !this.bench.store.command) return this.leave();
    this.#order(({ step, is_revealed }) => {
      const at = this.steps.findIndex(({ slug }) => slug === step);
      const next = this.steps[at + way];
      const isAsking = way > 0 && this.steps[at]?.prompt && !is_revealed;
      return isAsking ? { do: "reveal" } : { do: "visit", step: next?.slug ?? step };
    });
  }

  /** @param {1 | -1} way */
  canTurn(way) {
    return this.step !== this.steps.at(way > 0 ? -1 : 0);
  }

  /** Bring back the learner's own Scene, or keep this one as theirs. */
  leave(keepsScene = false) {
    const { bench } = this;
    const { aside } = bench;
    bench.aside = null;
    const restore = () =>
      aside && bench.store.edit(({ is_projected }) => ({ ...aside, is_projected }));
    if (!bench.scene.step && !bench.store.command) return;
    const left = { ...bench.scene, step: "", is_revealed: false };
    // With both in the history, one undo swaps them.
    if (keepsScene) restore();
    if (keepsScene || !aside) bench.store.edit(() => left);
    else restore();
  }

  /** @param {(scene: Scene) => Command} command */
  #order(command) {
    const { bench } = this;
    if (!bench.scene.step) bench.aside = bench.scene;
    bench.set({ tool: "point", label: 0, search: "auto" });
    bench.store.order(command);
  }
}
