import assert from "node:assert/strict";
import { test } from "node:test";
import { cancelGesture, edit, look, redo, undo } from "../../svmviz/ui/frontend/client/actions.js";
import { changePoints, clear, removeClass } from "../../svmviz/ui/frontend/client/edits.js";
import { begin, commit, MOST_VERSIONS } from "../../svmviz/ui/frontend/client/history.js";
import { sceneOf } from "../../svmviz/ui/frontend/client/state.js";
import { add, after, BLANK, fresh, sceneWith, shownXs, xsOf } from "./fixtures.js";

test("one gesture is one step to undo and redo", () => {
  const spray = {};
  const undone = after(fresh(), add(1), add(2, spray), add(3, spray), undo);
  assert.deepEqual(shownXs(undone), [1]);
  assert.deepEqual(shownXs(after(undone, redo)), [1, 2, 3]);
});

test("a cancelled gesture leaves nothing to redo", () => {
  const pinch = {};
  assert.deepEqual(shownXs(after(fresh(1), add(2, pinch), cancelGesture(pinch), redo)), [1]);
});

test("Undo goes back as usual, and then on to what had been undone", () => {
  let state = after(fresh(), add(1), add(2), add(3), undo, undo, add(4));
  const visited = [];
  while (state.own.history.past.length) visited.push(shownXs((state = after(state, undo))));
  assert.deepEqual(visited, [[1], [], [1, 2, 3], [1, 2]]);
  assert.match(state.notice, /had undone/);
});

test("looking around is not undone, but a view that came with an edit is", () => {
  const [near, far] = [1, 9].map((reach) => ({ ...BLANK.view, reach: [reach, reach] }));
  assert.equal(
    sceneOf(
      after(
        fresh(),
        add(1),
        look(() => ({ view: near })),
        undo,
      ),
    ).view,
    near,
  );
  assert.equal(
    sceneOf(
      after(
        fresh(),
        edit(() => ({ view: far })),
        undo,
      ),
    ).view,
    BLANK.view,
  );
});

test("past the bound, the oldest versions go first", () => {
  let history = begin(sceneWith(0));
  for (let k = 1; k <= MOST_VERSIONS + 7; k++) history = commit(history, sceneWith(k));
  assert.equal(history.past.length, MOST_VERSIONS);
  assert.deepEqual(xsOf(history.past[0].scene), [7]);
});

test("erasing moves no point across the split, and a moved point can still be found", () => {
  const start = after(
    fresh(1, 2, 3, 4),
    edit(() => ({ split: { share: 0.5, rows: [1, 3] } })),
  );
  const [first] = sceneOf(start).points;
  const end = after(
    start,
    changePoints([first], () => [9, 0, 0]),
    changePoints([first], () => null),
  );
  assert.deepEqual(
    [shownXs(end), sceneOf(end).split.rows],
    [
      [2, 3, 4],
      [0, 2],
    ],
  );
});

test("Clear leaves nothing of the data behind", () => {
  const iris = {
    classes: ["a", "b", "c"],
    axes: ["p", "q"],
    scaling: {},
    split: { share: 0.3, rows: [0] },
  };
  const { source, ...cleared } = sceneOf(
    after(
      fresh(1),
      edit(() => ({ ...iris, source: { is_private: true } })),
      clear,
    ),
  );
  assert.deepEqual({ ...cleared, source: BLANK.source }, BLANK);
  assert.equal(source.is_private, false);
});

test("a removed class takes its points along, and later classes keep theirs", () => {
  const points = [0, 1, 2].map((label) => [label, 0, label]);
  const scene = sceneOf(
    after(
      fresh(),
      edit(() => ({ points, classes: ["a", "b", "c"] })),
      removeClass(1),
    ),
  );
  assert.deepEqual(
    scene.points.map(([x, , label]) => [x, scene.classes[label]]),
    [
      [0, "a"],
      [2, "c"],
    ],
  );
});
