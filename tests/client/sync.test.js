import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, order, undo } from "../../svmviz/ui/frontend/client/actions.js";
import { applied } from "../../svmviz/ui/frontend/client/difference.js";
import { goTo } from "../../svmviz/ui/frontend/client/places.js";
import { OFFLINE, sceneOf, waitOf } from "../../svmviz/ui/frontend/client/state.js";
import { Store } from "../../svmviz/ui/frontend/client/store.js";
import { Refusal, Sync } from "../../svmviz/ui/frontend/client/sync.js";
import { previewOf } from "../../svmviz/ui/frontend/client/upload.js";
import { UPLOAD_PIECE } from "../../svmviz/ui/frontend/generated/constants.js";
import { add, BLANK, fresh, shownXs, xsOf } from "./fixtures.js";

const SHOWN = {
  type: "Shown",
  view: { page: "playground", plot: {}, exhibits: {} },
  link: { text: "1.x" },
};
const SCALING = { shift: [1, 1], scale: [2, 2] };

/** A client with one point, already fitted, and a server that answers only when told to. */
function connect(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const calls = [];
  const [store, sync] = [new Store(fresh(1)), new Sync((call) => calls.push(call))];
  const server = { scene: BLANK };
  const answer = (reply) => {
    const { id, edit } = calls.at(-1);
    if (reply.type !== "Lost") server.scene = applied(edit.base ? server.scene : BLANK, edit);
    const made = reply.changes && {
      type: "NewScene",
      scene: (server.scene = { ...server.scene, ...reply.changes }),
      remark: "",
    };
    sync.hear({
      id,
      reply: made || reply,
      revision: ["Lost", "Invalid"].includes(reply.type) ? null : id,
    });
  };
  const act = async (...actions) => store.dispatch(...actions);
  sync.follow(store);
  answer(SHOWN);
  return { calls, store, sync, server, answer, act, tick: (ms) => context.mock.timers.tick(ms) };
}

test("one call is in flight, and edits made meanwhile join the next", async (context) => {
  const { calls, sync, server, answer, act } = connect(context);
  for (const x of [2, 3, 4]) await act(add(x));
  assert.deepEqual([calls.length, sync.isSettled], [2, false]);
  answer(SHOWN);
  assert.deepEqual(calls[2].edit, {
    base: calls[1].id,
    changes: {},
    splice: {
      start: 2,
      stop: 2,
      points: [
        [3, 0, 0],
        [4, 0, 0],
      ],
    },
  });
  answer(SHOWN);
  assert.deepEqual([xsOf(server.scene), sync.isSettled, calls.length], [[1, 2, 3, 4], true, 3]);
});

test("a server that has lost the Scene gets all of it", async (context) => {
  const { calls, answer, act } = connect(context);
  await act(add(2));
  answer({ type: "Lost" });
  assert.deepEqual([calls.at(-1).edit.base, calls.at(-1).edit.splice.points.length], [null, 2]);
});

test("an edit never waits for a command, and the command never erases it", async (context) => {
  const { store, answer, act } = connect(context);
  await act(order({ do: "standardise", is_on: true }));
  await act(add(2));
  assert.deepEqual(shownXs(store.state), [1, 2]);
  answer({ changes: { scaling: SCALING } });
  answer({ changes: { scaling: SCALING } });
  assert.deepEqual([shownXs(store.state), sceneOf(store.state).scaling], [[1, 2], SCALING]);
});

test("Undo takes back a command that is still on its way", async (context) => {
  const { store, answer, act } = connect(context);
  await act(order({ do: "standardise", is_on: true }));
  await act(undo);
  answer({ changes: { scaling: SCALING } });
  assert.equal(sceneOf(store.state).scaling, null);
});

test("offline, edits are kept and tasks fail at once; the call follows the reconnection", async (context) => {
  const { calls, store, sync, server, answer, act, tick } = connect(context);
  sync.setConnected(false);
  await act(add(2));
  tick(600_000);
  await assert.rejects(sync.perform({ type: "Share" }), Refusal);
  assert.deepEqual([calls.length, waitOf(store.state)], [1, OFFLINE]);
  sync.setConnected(true);
  assert.equal(calls.length, 2);
  tick(500);
  assert.equal(calls.length, 3);
  answer(SHOWN);
  assert.deepEqual([xsOf(server.scene), waitOf(store.state)], [[1, 2], ""]);
});

test("a busy server is left alone for as long as it asks, but hears of an edit at once", async (context) => {
  const { calls, store, answer, act, tick } = connect(context);
  const busy = { type: "Busy", sentence: "Working…", retry_ms: 1000, share: 0.5, view: null };
  await act(add(2));
  answer(busy);
  answer({ type: "Link", text: "1.y" });
  const shows = () => calls.filter(({ request }) => request.type === "Show").length;
  tick(999);
  assert.deepEqual([shows(), waitOf(store.state)], [2, "Working… 50% of the way."]);
  tick(1);
  answer(busy);
  await act(add(3));
  assert.equal(shows(), 4);
});

test("an edit overtakes a tooltip, whose late answer is ignored", async (context) => {
  const { calls, store, sync, act } = connect(context);
  await act(choose({ probe: { x: 0, y: 0, row: null } }));
  await act(add(2));
  assert.deepEqual(
    calls.slice(1).map(({ request }) => request.type),
    ["Probe", "Show"],
  );
  sync.hear({ id: calls[1].id, reply: { type: "Probed", tip: [] }, revision: calls[0].id });
  assert.equal(store.state.probed, null);
});

test("a Scene that Python rejects is stepped back from, and Redo has it", async (context) => {
  const { store, answer, act } = connect(context);
  await act(add(1e99));
  answer({ type: "Invalid", sentence: "No." });
  const { future } = store.state.own.history;
  assert.deepEqual(
    [shownXs(store.state), xsOf(future[0].scene), store.state.notice],
    [[1], [1, 1e99], "No."],
  );
});

test("a refused query is not asked again, and one Scene's fit is not shown on another", async (context) => {
  const { calls, store, answer, act } = connect(context);
  await act(add(2));
  answer({ type: "Refused", sentence: "No." });
  assert.equal(calls.at(-1).request.type, "MakeLink");
  await act(add(3));
  await act(goTo("lessons", true));
  answer(SHOWN);
  assert.equal(store.state.shown, null);
});

test("a file is sent from wherever the server's copy ends", async () => {
  const size = UPLOAD_PIECE + 3;
  const received = [0, UPLOAD_PIECE, 0, UPLOAD_PIECE];
  const pieces = [];
  const perform = async ({ piece }) => {
    pieces.push(piece && [piece.start, atob(piece.content).length]);
    return received.length ? { received: received.shift() } : { preview: "read" };
  };
  assert.equal(await previewOf(perform, { content: new Blob([new Uint8Array(size)]) }), "read");
  const whole = [
    [0, UPLOAD_PIECE],
    [UPLOAD_PIECE, 3],
  ];
  assert.deepEqual(pieces, [null, ...whole, ...whole]);
});
