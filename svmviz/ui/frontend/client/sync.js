// Keeping Python's replies in step with the state. `runtime/visitor.py` is the other half.
// One call is in flight at a time, and edits made meanwhile join the next.

import { difference, sharingParts } from "./difference.js";
import { hasPlot, isAnswered, queryOf } from "./queries.js";
import { receive, setOffline } from "./replies.js";
import { OFFLINE, sceneOf, workspaceOf } from "./state.js";

const PATIENCE_MS = 5000;
// A server that has just come back may not hear the first call.
const FIRST_PATIENCE_MS = 400;
const LONGEST_PATIENCE_MS = 20_000;
const SLOW_BYTES_A_MS = 50;
const UNNOTICED_MS = 45;
// New points wait this long for their fit, so that the two appear together.
const HOLD_MS = 150;
// Up to this many points, working out the link costs too little to put off.
const CHEAP_LINK = 500;

/** Its message is a sentence for the user. */
export class Refusal extends Error {}

/**
 * @typedef {{request: Py.AnyRequest, signal?: AbortSignal, onBusy?(busy: Py.Busy): void,
 *   resolve(reply: Py.AnyReply): void, reject(error: Error): void}} Task
 * @typedef {import("./replies.js").Sent & {task?: Task}} Due
 */

export class Sync {
  #send;
  /** @type {import("./store.js").Store | null} */ #store = null;
  /** The last Scene that the server accepted. @type {{revision: string, scene: Scene} | null} */
  #accepted = null;
  /** @type {Due & {id: string, sentAt: number} | null} */ #flight = null;
  /** What the server is busy with, and has asked to be left alone about. @type {Set<Due>} */
  #resting = new Set();
  /** @type {Task[]} */ #tasks = [];
  #prefix = Math.random().toString(36).slice(2);
  #count = 0;
  #isConnected = true;
  #patience = PATIENCE_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #timer;
  #lastWait = Infinity;
  #holdUntil = 0;

  /** @param {(call: Py.Call) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** From now on, keep this store's Scene fitted. @param {import("./store.js").Store} store */
  follow(store) {
    this.#store = store;
    store.subscribe(() => queueMicrotask(() => this.#pump()));
    store.dispatch(setOffline(!this.#isConnected));
    this.#pump();
  }

  /**
   * Have Python do something once. It fails with a Refusal.
   * @template {Py.AnyRequest} Request
   * @param {Request} request @param {Pick<Task, "signal" | "onBusy">} options
   * @returns {Promise<Py.ReplyTo[Request["type"]]>}
   */
  perform(request, options = {}) {
    return new Promise((resolve, reject) => {
      if (this.#store && !this.#isConnected) return reject(new Refusal(OFFLINE));
      this.#tasks.push({
        request,
        ...options,
        resolve: /** @type {Task["resolve"]} */ (resolve),
        reject,
      });
      this.#pump();
    });
  }

  /** Whether all that is shown answers the Scene and the page as they are now. */
  get isSettled() {
    const state = this.#store?.state;
    if (!state || workspaceOf(state).orders.length || this.#tasks.length) return false;
    return !hasPlot(state) || isAnswered(state);
  }

  /** Whether a picture is likely to arrive too soon for anyone to see the wait. */
  get isPictureNear() {
    const flight = this.#flight;
    return (
      flight?.request.type === "Show" &&
      Math.max(performance.now() - flight.sentAt, this.#lastWait) < UNNOTICED_MS
    );
  }

  /** Whether Python has just made new points, whose fit is on its way. */
  get isFitAwaited() {
    return performance.now() < this.#holdUntil;
  }

  /** @param {boolean} isConnected */
  setConnected(isConnected) {
    this.#isConnected = isConnected;
    this.#patience = FIRST_PATIENCE_MS;
    this.#giveUp();
    // Until there is a state, there is nobody to tell, and its first requests wait.
    if (!isConnected && this.#store)
      for (const task of this.#tasks.splice(0)) task.reject(new Refusal(OFFLINE));
    if (!isConnected) this.#store?.dispatch(setOffline(true));
    this.#pump();
  }

  /** @param {Py.Answer | null} answer */
  hear(answer) {
    const sent = this.#flight;
    if (!sent || answer?.id !== sent.id) return;
    const { revision, reply: given } = answer;
    // Parts that a command left alone need not be sent or stored again.
    const reply =
      given.type === "NewScene" && sent.scene
        ? { ...given, scene: sharingParts(sent.scene, given.scene) }
        : given;
    this.#land();
    this.#patience = PATIENCE_MS;
    this.#lastWait = performance.now() - sent.sentAt;
    this.#holdUntil = reply.type === "NewScene" && sent.order ? performance.now() + HOLD_MS : 0;
    const scene = reply.type === "NewScene" ? reply.scene : sent.scene;
    if (reply.type === "Lost") this.#accepted = null;
    else if (revision && scene) this.#accepted = { revision, scene };
    if (reply.type === "Busy") this.#rest(sent, reply);
    else if (sent.task && reply.type !== "Lost") this.#finish(sent.task, reply);
    this.#store?.dispatch(
      setOffline(false),
      reply.type === "Lost" ? (state) => state : receive(reply, sent),
    );
    this.#pump();
  }

  /** @param {Task} task @param {Py.AnyReply} reply */
  #finish(task, reply) {
    this.#tasks = this.#tasks.filter((other) => other !== task);
    if (reply.type === "Refused" || reply.type === "Invalid")
      task.reject(new Refusal(reply.sentence));
    else task.resolve(reply);
  }

  /** @param {Due} due @param {Py.Busy} busy */
  #rest(due, busy) {
    due.task?.onBusy?.(busy);
    this.#resting.add(due);
    setTimeout(() => {
      this.#resting.delete(due);
      this.#pump();
    }, busy.retry_ms);
  }

  /** What needs Python, most urgent first. @returns {Generator<Due>} */
  *#due() {
    this.#tasks = this.#tasks.filter(({ signal }) => !signal?.aborted);
    const [task] = this.#tasks;
    const state = this.#store?.state;
    if (!state) return task && (yield { request: task.request, scene: null, task });
    const scene = sceneOf(state);
    const about = { scene, isInStep: state.isInStep };
    const [order] = workspaceOf(state).orders;
    // Under a moving hand it would be outrun again and again.
    if (order && !(order.wasOutrun && state.grip))
      return yield { ...about, request: { type: "RunCommand", command: order.command }, order };
    // A file takes its settings from the user's own Scene, even during a lesson.
    const subject = task?.request.type === "ReadFile" ? state.own.history.scene : scene;
    if (task) yield { ...about, scene: subject, request: task.request, task };
    const query = queryOf(state);
    // A click gets its link with its picture. A drag gets it on release.
    const isPressOnly = state.grip?.scene === scene && scene.points.length <= CHEAP_LINK;
    const wants_link = !state.grip || isPressOnly;
    if (query && !isAnswered(state))
      yield { ...about, request: { type: "Show", query, wants_link } };
    if (wants_link && state.link?.scene !== scene && (query || !hasPlot(state)))
      yield { ...about, request: { type: "MakeLink" } };
    const { probe, probed } = state;
    const isProbed =
      probed?.scene === scene && JSON.stringify(probed.probe) === JSON.stringify(probe);
    if (probe && !isProbed && !state.busy)
      yield { ...about, request: { type: "Probe", page: state.page, ...probe } };
  }

  /** Send what is due. Only a call that changes and draws nothing may be overtaken. */
  #pump() {
    const isUrgent = (/** @type {Due} */ { request }) =>
      request.type !== "Probe" && request.type !== "MakeLink";
    if (!this.#isConnected || (this.#flight && isUrgent(this.#flight))) return;
    const due = [...this.#due()].find((each) => !this.#isResting(each));
    if (!due || (this.#flight && !isUrgent(due))) return;
    this.#land();
    const { request, scene } = due;
    const id = `${this.#prefix}${++this.#count}`;
    const edit = scene && {
      base: this.#accepted?.revision ?? null,
      ...difference(this.#accepted?.scene ?? null, scene),
    };
    this.#flight = { ...due, id, sentAt: performance.now() };
    const piece = request.type === "ReadFile" ? request.piece?.content.length : 0;
    const bytes = (piece ?? 0) + 40 * (edit?.splice?.points.length ?? 0);
    this.#timer = setTimeout(() => this.#retry(), this.#patience + bytes / SLOW_BYTES_A_MS);
    this.#send({ id, request, edit });
  }

  /** @param {Due} due */
  #isResting({ scene, request }) {
    return [...this.#resting].some(
      (other) => other.scene === scene && JSON.stringify(other.request) === JSON.stringify(request),
    );
  }

  #retry() {
    if (this.#patience >= PATIENCE_MS) this.#store?.dispatch(setOffline(true));
    // Waiting longer each time lets a slow answer arrive in the end.
    this.#patience = Math.min(1.5 * this.#patience, LONGEST_PATIENCE_MS);
    this.#giveUp();
    this.#pump();
  }

  /** Forget the call in flight. The server may or may not have heard it, so it gets the whole Scene next. */
  #giveUp() {
    this.#land();
    this.#accepted = null;
  }

  #land() {
    clearTimeout(this.#timer);
    this.#flight = null;
  }
}
