import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../../svmviz/ui/frontend/lift/camera.js";
import { Labels } from "../../svmviz/ui/frontend/lift/labels.js";

const AT_REST = { poses: [0, 0, 1], tilt: 1 };
const EDGE_ON = { azimuth: 0, elevation: 0, zoom: 1 };

function liftOf(height) {
  const extent = { across: 1, away: 1, low: -height / 2, high: height / 2 };
  return { dimensions: 3, extents: [extent, extent, extent], edge: 0.1, is_to_scale: true };
}

function seen(camera, ...places) {
  const level = Float32Array.from(places.flat());
  return camera.see({ flat: level, risen: level, level });
}

test("a figure of any shape fills most of its box, stretched by just the factor that is named", () => {
  for (const height of [0.001, 0.3, 1.5, 40])
    for (const box of [
      [0, 0, 400, 500],
      [0, 0, 600, 360],
    ]) {
      const camera = new Camera(liftOf(height), AT_REST, EDGE_ON, box);
      const [low, high] = seen(camera, [-1, 0, -height / 2], [1, 0, height / 2]);
      const [across, up] = [high[0] - low[0], low[1] - high[1]];
      assert.ok(Math.abs(up / height / (across / 2) / camera.stretch - 1) < 1e-6);
      for (const share of [across / box[2], up / box[3]]) assert.ok(share > 0.68 && share < 1.001);
    }
});

test("the camera looks from the side of the eye that it is given", () => {
  for (const eye of [
    [1, 2, 0.5],
    [-2, 0.3, -1],
    [0.1, -1, 3],
  ]) {
    const camera = new Camera(liftOf(0.3), AT_REST, eye, [0, 0, 500, 400]);
    const [middle, near] = seen(camera, [0, 0, 0], eye);
    assert.ok(Math.hypot(near[0] - middle[0], near[1] - middle[1]) < 1e-3);
    assert.ok(near[2] > middle[2]);
  }
});

test("labels that want the same corner stay apart and in sight", () => {
  const labels = new Labels({ width: 300, height: 200 }, 16, "white", []);
  for (const text of ["a", "b", "c"]) labels.putNear(text, [[298, 2, -1]], "black");
  for (const [k, { x, y }] of labels.items.entries()) {
    assert.ok(x < 292 && y > 12);
    for (const other of labels.items.slice(0, k))
      assert.ok(Math.abs(other.x - x) >= 8 || Math.abs(other.y - y) >= 16);
  }
  assert.equal(labels.items.length, 3);
});
