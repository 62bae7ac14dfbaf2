// What each reply does to the state.

import { replaceScene, withWorkspace } from "./actions.js";
import { begin, undo } from "./history.js";
import { sceneOf, workspaceOf } from "./state.js";

/** What was sent: a request, the Scene that it is about, and the order that it carries out.
 * @typedef {{request: Py.AnyRequest, scene: Scene | null, isInStep?: boolean, order?: import("./state.js").Order}} Sent */

/** @param {Py.AnyReply} reply @param {Sent} sent @returns {Action} */
export const receive = (reply, sent) => (state) => {
  const { request, scene } = sent;
  // The user has since gone into a lesson, or out of one.
  if (!scene || sent.isInStep !== state.isInStep) return state;
  if (reply.type === "Invalid") return reject(state, scene, reply.sentence);
  if (reply.type === "Busy" && !reply.view)
    return request.type === "Show" ? { ...state, busy: reply } : state;
  if (sent.order) return finishOrder(state, sent.order, scene, reply);
  switch (request.type) {
    case "Show":
      return show({ ...state, busy: null }, scene, request.query, reply);
    case "MakeLink":
      return { ...state, link: { scene, text: reply.type === "Link" ? reply.text : null } };
    case "Probe": {
      const probe = { x: request.x, y: request.y, row: request.row ?? null };
      return {
        ...state,
        probed: { scene, probe, tip: reply.type === "Probed" ? reply.tip : null },
      };
    }
    default:
      return state;
  }
};

/** @param {AppState} state @param {Scene} scene @param {Py.AnyQuery} query @param {Py.AnyReply} reply @returns {AppState} */
function show(state, scene, query, reply) {
  if (reply.type === "Refused")
    return { ...state, shown: null, refused: { scene, query }, notice: reply.sentence };
  if (!("view" in reply && reply.view)) return state;
  const { view } = reply;
  const { sample } = view.plot;
  const fitted = sample ? Array.from(sample, (row) => scene.points[row]) : scene.points;
  const link = reply.type === "Shown" && reply.link ? { scene, text: reply.link.text } : state.link;
  return {
    ...state,
    link,
    refused: null,
    shown: { view, scene, query, fitted, isPartial: reply.type === "Busy" },
  };
}

/** @param {AppState} state @param {import("./state.js").Order} order @param {Scene} scene @param {Py.AnyReply} reply @returns {AppState} */
function finishOrder(state, order, scene, reply) {
  const [first, ...rest] = workspaceOf(state).orders;
  if (first !== order) return state;
  // Its result would erase the edits made meanwhile, so it is given again, on top of them.
  if (reply.type === "NewScene" && scene !== sceneOf(state))
    return withWorkspace(state, { orders: [{ ...order, wasOutrun: true }, ...rest] });
  const served = withWorkspace(state, { orders: rest });
  if (reply.type !== "NewScene")
    return { ...served, notice: "sentence" in reply ? reply.sentence : "" };
  const isFirstStep = state.isInStep && !scene.step;
  const changed = isFirstStep
    ? withWorkspace(served, { history: begin(reply.scene) })
    : replaceScene(reply.scene, order.gesture)(served);
  const { clock } = workspaceOf(changed).history;
  const orders = rest.map((each) => ({ ...each, clock }));
  return { ...withWorkspace(changed, { orders }), notice: reply.remark };
}

/** Step back from a Scene that Python cannot accept. Redo still has it. @param {AppState} state @param {Scene} scene @param {string} notice @returns {AppState} */
function reject(state, scene, notice) {
  const { history } = workspaceOf(state);
  if (scene !== history.scene) return state;
  const left = { scene, leftAt: history.clock, movesView: true };
  const earlier = history.past.length
    ? undo(history, true)
    : { ...history, scene: state.catalogue.blank, future: [...history.future, left] };
  return { ...withWorkspace(state, { history: earlier }), notice };
}

/** @param {boolean} isOffline @returns {Action} */
export const setOffline = (isOffline) => (state) =>
  state.isOffline === isOffline ? state : { ...state, isOffline, busy: null, notice: "" };
