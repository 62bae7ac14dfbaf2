import assert from "node:assert/strict";
import { test } from "node:test";
import { order, redo, undo } from "../../svmviz/ui/frontend/client/actions.js";
import { archive, unarchive } from "../../svmviz/ui/frontend/client/archive.js";
import { arrive } from "../../svmviz/ui/frontend/client/arrival.js";
import { changePoints } from "../../svmviz/ui/frontend/client/edits.js";
import {
  goTo,
  openScene,
  placeOf,
  returnTo,
  turn,
} from "../../svmviz/ui/frontend/client/places.js";
import { sceneOf } from "../../svmviz/ui/frontend/client/state.js";
import {
  add,
  after,
  BLANK,
  CATALOGUE,
  fresh,
  sceneWith,
  seeded,
  shownXs,
  xsOf,
} from "./fixtures.js";

const step = (slug, ...xs) => openScene("lessons", { ...sceneWith(...xs), step: slug });
const reloaded = (state, room = 1e9) => ({ ...state, ...unarchive(archive(state, room), BLANK) });

test("Back returns to the Scene before a link, and Forward to the link as it was left", () => {
  const mine = after(fresh(), add(1));
  const theirs = after(mine, openScene("solver", sceneWith(7)), add(8));
  const back = after(reloaded(theirs), returnTo(placeOf(mine)));
  assert.deepEqual([back.page, shownXs(back)], ["playground", [1]]);
  assert.deepEqual(shownXs(after(back, add(2), returnTo(placeOf(theirs)))), [7, 8]);
  assert.deepEqual(shownXs(after(theirs, undo, undo)), [1]);
});

test("Back between pages changes no Scene", () => {
  const start = fresh();
  assert.deepEqual(shownXs(after(start, goTo("tune"), add(1), returnTo(placeOf(start)))), [1]);
});

test("a lesson has a history of its own", () => {
  const inLesson = after(fresh(), add(1), add(2), step("one", 5), add(6));
  assert.deepEqual(shownXs(after(inLesson, undo, undo, undo)), [5]);
  const home = after(inLesson, goTo("playground"), undo);
  assert.deepEqual(shownXs(home), [1]);
  assert.deepEqual(shownXs(after(home, goTo("lessons"), turn(1))), [5, 6]);
});

test("quick presses of Next count from where the waiting commands will lead", () => {
  const { orders } = after(fresh(), step("one"), turn(1), turn(1), turn(1)).lesson;
  assert.deepEqual(
    orders.map(({ command }) => command.step ?? command.do),
    ["two", "reveal", "three"],
  );
});

test("when storage is short, the oldest versions go and the present ones never do", () => {
  const state = after(fresh(), ...[1, 2, 3, 4, 5, 6].map((x) => add(x)), step("one", 9));
  const whole = archive(state, 1e9).length;
  const lengths = reloaded(state, whole - 10).own.history.past.map(
    ({ scene }) => scene.points.length,
  );
  assert.deepEqual(lengths, [1, 2, 3, 4, 5]);
  const { own, lesson } = reloaded(state, 0);
  assert.deepEqual(
    [xsOf(own.history.scene), xsOf(lesson.history.scene)],
    [[1, 2, 3, 4, 5, 6], [9]],
  );
});

test("a version takes the room of its edit, not of its Scene", () => {
  const large = fresh(...Array.from({ length: 5000 }, (_, k) => k));
  const edited = after(large, ...Array.from({ length: 50 }, (_, k) => add(k)));
  assert.ok(archive(edited, 1e9).length < 1.3 * archive(large, 1e9).length);
});

test("a waiting command outlasts a reload, and unreadable storage is ignored", () => {
  const state = reloaded(after(fresh(), order({ do: "frame" })));
  assert.deepEqual(state.own.orders[0].command, { do: "frame" });
  for (const text of ["", "null", "[[]]", "{}"]) assert.equal(unarchive(text, BLANK), null);
});

test("an address is read only the first time that a tab is at it", async () => {
  const replies = {
    Hello: { catalogue: CATALOGUE, opening_scene: sceneWith(0) },
    OpenLink: { scene: sceneWith(7) },
  };
  const sync = { perform: async ({ type }) => replies[type] };
  const address = { page: "playground", link: "1.x", step: null, place: null };
  const { state: first } = await arrive(sync, address, null);
  assert.deepEqual([shownXs(first), first.own.history.past], [[7], []]);
  const kept = archive(after(first, add(8)), 1e9);
  assert.deepEqual(
    shownXs((await arrive(sync, { ...address, place: placeOf(first) }, kept)).state),
    [7, 8],
  );
  assert.deepEqual(shownXs(after((await arrive(sync, address, kept)).state, undo)), [7, 8]);
});

/** Every Scene that Undo and Redo lead to, in the user's own work and in the lessons'. */
function reachable(state) {
  const found = new Set();
  for (let now of [after(state, goTo("playground")), after(state, goTo("lessons", true))])
    for (const action of [undo, redo])
      for (let last = null; now !== last; [last, now] = [now, after(now, action)])
        found.add(String(shownXs(now)));
  return found;
}

for (const seed of [1, 2, 3, 4, 5])
  test(`no run of actions loses an edited Scene (seed ${seed})`, () => {
    const chance = seeded(seed * 7919);
    const any = (list) => list[Math.floor(chance() * list.length)];
    let state = fresh();
    const [edited, places] = [new Set(), [placeOf(state)]];
    for (let k = 0; k < 400; k++) {
      const edits = [add(k), changePoints(sceneOf(state).points.slice(0, 1), () => null)];
      const others = [undo, undo, redo, reloaded, goTo("tune"), returnTo(any(places))];
      const action = any([
        ...edits,
        ...others,
        openScene("lift", sceneWith(-k)),
        step("one", k + 0.5),
      ]);
      state = after(state, action);
      if (edits.includes(action)) edited.add(String(shownXs(state)));
      places.push(placeOf(state));
    }
    const found = reachable(state);
    assert.ok(edited.size > 20);
    assert.deepEqual(
      [...edited].filter((xs) => !found.has(xs)),
      [],
    );
  });
