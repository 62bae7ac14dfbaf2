// A lift as items to paint.

import { rectangle } from "../draw/shapes.js";
import { arrowhead } from "../draw/strokes.js";
import { opacities } from "../plot/crowding.js";
import { lineStyles } from "../plot/model.js";
import { badges, markerStyles } from "../plot/points.js";
import { Camera } from "./camera.js";
import { Labels } from "./labels.js";
import { momentOf } from "./morph.js";

const LEVELS = [-1, 0, 1];
const LEVEL_NAMES = ["f = −1", "f = 0", "f = +1"];

/**
 * `labels` and `roles` are of the lift's points, and `classes` are the labels for −1 and +1.
 * `letter` is what the inputs are called. `zoom` enlarges type and lines.
 * @typedef {{lift: Py.Lift, labels: number[], roles: Uint8Array, classes: readonly number[],
 *   letter: string, hidden: Scene["hidden"], theme: Theme, zoom: number,
 *   orbit: Py.Orbit | Py.Lift["eye"], progress: number}} LiftData
 */

/** @param {number[][]} seen */
const pixels = (seen) => seen.flatMap((place) => place.slice(0, 2));

/** @param {number} alpha @param {Item[]} items @returns {Item[]} */
const faded = (alpha, items) => (alpha > 0.01 ? [{ kind: "group", alpha, items }] : []);

export class LiftFigure {
  /** @param {LiftData} data @param {Size} room */
  constructor(data, room) {
    const { lift, zoom, theme } = data;
    const { width, height } = room;
    this.data = data;
    this.room = room;
    this.isLine = lift.input_axes.length === 1;
    this.moment = momentOf(lift, data.progress);
    this.typeSize = Math.min(
      19 * zoom,
      Math.max(14, 0.037 * zoom ** 0.7 * Math.min(width, 1.4 * height)),
    );
    const [edge, top, bottom, names] = [0.5, 1.7, 1.7, 3.5].map((ems) => ems * this.typeSize);
    const right = edge + (names - edge) * this.moment.poses[2];
    /** @type {Box} */
    const box = [edge, top, Math.max(width - edge - right, 1), Math.max(height - top - bottom, 1)];
    this.camera = new Camera(lift, this.moment, data.orbit, box);
    this.points = this.camera.see(lift.points);
    const space = Math.min(1.25, Math.max(0.8, Math.sqrt(width * height) / 520));
    const crowd = this.points.length ** 0.2;
    this.markerSize = zoom ** 0.6 * space * Math.min(6.5, Math.max(1.6, 13 / crowd));
    this.colours = [theme.classes[data.classes[0]], theme.ink, theme.classes[data.classes[1]]];
    this.levels = data.hidden.includes("margin") ? [1] : [0, 1, 2];
    // The plane comes in from the right.
    this.shift = (1 - this.moment.slide) * width;
    this.rims = LEVELS.map((level) =>
      this.camera
        .seeLevel(lift.rim, level * lift.edge)
        .map(([x, ...rest]) => [x + this.shift, ...rest]),
    );
    this.planeAlpha = lift.edge && this.moment.slide ? this.moment.plane : 0;
  }

  /** From the back to the front. @returns {Item[]} */
  items() {
    const { lift } = this.data;
    const faces = this.#faces();
    // The side of the plane that is away from the viewer comes first.
    const [far, near] = lift.edge * this.camera.elevation >= 0 ? [0, 1] : [1, 0];
    const isSolid = lift.dimensions === 3;
    return [
      ...faded(this.planeAlpha, [...(isSolid ? [] : this.#halves()), ...this.#rims(false)]),
      ...faces[far],
      ...faded(this.planeAlpha, isSolid ? [this.#plane()] : []),
      ...faces[near],
      ...this.#grid(),
      ...this.#arrows(),
      ...this.#curves(),
      ...faded(this.moment.cut, this.isLine ? [] : this.#cuts()),
      ...this.#markers(),
      ...faded(this.planeAlpha, isSolid ? this.#rims(true) : []),
      ...faded(this.moment.cut, this.isLine ? this.#cuts() : []),
      ...this.#words(),
    ];
  }

  /** The sheet where f is negative, and where it is positive. Like glass, it is densest edge on. @returns {Item[][]} */
  #faces() {
    const { lift, theme } = this.data;
    /** @type {Item[][]} */ const sides = [[], []];
    if (!lift.sheet) return sides;
    const { faces, bands, vertices, layers } = lift.sheet;
    const seen = this.camera.see(vertices);
    const { cut } = this.moment;
    const fills = [0, 2].map((level) => mixed(theme.muted, this.colours[level], cut));
    bands.forEach((band, face) => {
      const [a, b, c, d] = [0, 1, 2, 3].map((corner) => seen[faces[4 * face + corner]]);
      const [u, v] = [
        [c[0] - a[0], c[1] - a[1], c[2] - a[2]],
        [d[0] - b[0], d[1] - b[1], d[2] - b[2]],
      ];
      const area = u[0] * v[1] - u[1] * v[0];
      const facing =
        Math.abs(area) / Math.hypot(area, u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2]);
      const isInMargin = this.levels.length > 1 && (band === 1 || band === 2);
      const alpha =
        ((0.25 - 0.13 * facing) / layers ** 0.75) *
        (1 - cut * (isInMargin ? 0.5 : 0)) *
        (0.6 + 0.4 * cut);
      const points = [a[0], a[1], b[0], b[1], c[0], c[1], d[0], d[1]];
      if (area) sides[band >> 1].push({ kind: "path", points, fill: fills[band >> 1], alpha });
    });
    return sides;
  }

  /** @returns {Item[]} */
  #grid() {
    const { lift, theme, zoom } = this.data;
    if (!lift.sheet) return [];
    const points = pixels(this.camera.see(lift.sheet.grid));
    return [
      {
        kind: "path",
        points,
        stroke: theme.muted,
        width: 0.8 * zoom,
        alpha: 0.2 / lift.sheet.layers,
      },
    ];
  }

  /** @returns {Item} */
  #plane() {
    return { kind: "path", points: pixels(this.rims[1]), fill: this.data.theme.ink, alpha: 0.13 };
  }

  /** In two dimensions, the two sides of the line, shaded as in the flat plot. @returns {Item[]} */
  #halves() {
    const { lift } = this.data;
    return [0, 2].flatMap((side) =>
      [1, side]
        .filter((level) => this.levels.includes(level))
        .map((level) => {
          const y = this.rims[level][0]?.[1];
          const end = LEVELS[side] * lift.edge > 0 ? 0 : this.room.height;
          const points = rectangle([this.shift, y, this.room.width, end - y]);
          return { kind: "path", points, fill: this.colours[side], alpha: 0.09 };
        }),
    );
  }

  /** The near or the far half of the outlines of the plane and of the margin's edges. @param {boolean} isNear @returns {Item[]} */
  #rims(isNear) {
    const { lift, zoom } = this.data;
    return this.levels.map((level) => {
      const rim = this.rims[level];
      const middle = rim.slice(1).reduce((sum, place) => sum + place[2], 0) / (rim.length - 1);
      const isInHalf = (/** @type {number} */ k) => rim[k]?.[2] > middle === isNear;
      const half = rim.map((place, k) => (isInHalf(k) || isInHalf(k - 1) ? place : [NaN, NaN]));
      const style = this.#lineStyle(level);
      if (lift.dimensions === 2)
        return {
          kind: "path",
          points: pixels([rim[0] ?? [], rim[rim.length >> 1] ?? []]),
          ...style,
        };
      const width = (level === 1 ? 1.6 : 1.3) * zoom;
      const alpha = isNear ? 0.9 : level === 1 ? 0.4 : 0.25;
      return { kind: "path", points: pixels(half), ...style, width, alpha };
    });
  }

  /** @param {number} level @returns {Paint} */
  #lineStyle(level) {
    const { boundary, margin } = lineStyles(this.data.theme, this.data.zoom);
    return level === 1 ? boundary : { ...margin, stroke: this.colours[level] };
  }

  /** @returns {Item[]} */
  #curves() {
    const { lift, theme, zoom } = this.data;
    return lift.curves.map((curve, side) => ({
      kind: "path",
      points: pixels(this.camera.see(curve)),
      stroke: mixed(theme.muted, this.colours[2 * side], this.moment.cut),
      width: 3 * zoom,
      alpha: 0.6,
    }));
  }

  /** Where the plane and the margin's edges meet the sheet. @returns {Item[]} */
  #cuts() {
    const { lift, theme } = this.data;
    if (!lift.cuts.length) return [];
    const at = (/** @type {number} */ level) => pixels(this.camera.see(lift.cuts[level]));
    const diamond = { shape: "diamond", size: 0.8 * this.markerSize, fill: theme.ink };
    if (this.isLine) return [{ kind: "marks", points: at(1), ...diamond, stroke: theme.paper }];
    return this.levels.map((level) => ({
      kind: "path",
      points: at(level),
      ...this.#lineStyle(level),
      // On the plane's own level, the edges' rims already show the margin.
      alpha: level === 1 ? 1 : 1 - 0.55 * this.planeAlpha,
    }));
  }

  /** @returns {Item[]} */
  #markers() {
    const { labels, roles, classes, hidden, theme, zoom } = this.data;
    const { markerSize, room } = this;
    const { point } = markerStyles(theme, markerSize);
    // All that the plot's rings and crosses need of a frame.
    const frame = /** @type {Frame} */ ({ ...room, zoom, markerSize, pointsInSight: roles.length });
    const places = Float64Array.from(pixels(this.points));
    const opacity = opacities(frame, places, (k) => roles[k]);
    const styles = new Map(classes.map((label) => [label, point(label)]));
    const farFirst = [...labels.keys()].sort((a, b) => this.points[a][2] - this.points[b][2]);
    return [
      ...farFirst.map((k) => ({
        ...(styles.get(labels[k]) ?? point(labels[k])),
        points: this.points[k].slice(0, 2),
      })),
      ...faded(this.moment.cut, badges(frame, theme, roles, places, hidden, opacity)),
    ];
  }

  /** The axes of the input while it is flat, and those of the new space once it has risen. */
  #axes() {
    const { input_axes, axes } = this.data.lift;
    const [flatness] = this.moment.poses;
    const alpha = Math.max(0, 1 - 5 * Math.min(flatness, 1 - flatness));
    return { axes: flatness < 0.5 ? axes : input_axes, alpha };
  }

  /** @returns {Item[]} */
  #arrows() {
    const { theme, zoom } = this.data;
    const { axes, alpha } = this.#axes();
    const lines = axes.map(({ ends }) => pixels(this.camera.see(ends)));
    return faded(
      0.75 * alpha,
      lines.flatMap((points) => [
        { kind: "path", points, stroke: theme.muted, width: 1.1 * zoom },
        { kind: "path", points: arrowhead(points, 7 * zoom), fill: theme.muted },
      ]),
    );
  }

  /** @returns {Item[]} */
  #words() {
    const { lift, theme } = this.data;
    const { room, typeSize, moment } = this;
    const { axes, alpha } = this.#axes();
    const shafts = axes.map(({ ends }) => this.camera.see(ends));
    const dots = shafts.flatMap(([[x0, y0], [x1, y1]]) =>
      Array.from({ length: 19 }, (_, k) => [x0 + (k * (x1 - x0)) / 20, y0 + (k * (y1 - y0)) / 20]),
    );
    const obstacles = [...this.points, ...dots, ...(this.planeAlpha ? this.rims[1] : [])];
    const labels = new Labels(room, typeSize, theme.paper, obstacles);
    const small = 0.85 * typeSize;
    if (moment.words) labels.put(moment.words, 0.6 * typeSize, typeSize, theme.ink);
    const isAdrift = !lift.has_origin && lift.axes.length > 1;
    const cautions = [this.#scaleNote(), isAdrift && "Axes give direction only"].filter(Boolean);
    if (moment.poses[0] < 1)
      labels.put(
        cautions.join(". "),
        0.6 * typeSize,
        room.height - 0.9 * small,
        theme.muted,
        small,
      );
    const notes = labels.items.splice(0);
    // From high above, the three levels fall on one another.
    const isNamed = this.planeAlpha && moment.slide === 1 && this.camera.above[0] > 0.5;
    const levels = isNamed ? [...this.#nameLevels(labels), ...labels.items.splice(0)] : [];
    axes.forEach(({ name }, k) => {
      const [[x0, y0], [x, y]] = shafts[k];
      // The maps act on the standardised features, which the formula calls u.
      const text = name.replace(/(?<!f\()x/g, this.data.letter);
      labels.putNear(text, [[x, y, Math.atan2(y - y0, x - x0)]], theme.muted);
    });
    if (lift.has_origin && axes === lift.axes) {
      const [[x, y]] = shafts[0];
      labels.putNear("0", [[x, y, 0.75 * Math.PI]], theme.muted);
    }
    return [
      ...notes,
      ...faded(this.planeAlpha * moment.cut, levels),
      ...faded(alpha, labels.items),
    ];
  }

  #scaleNote() {
    const { stretch } = this.camera;
    if (!this.data.lift.is_to_scale || (stretch !== 1 && this.moment.poses[2] < 1))
      return "Not to scale";
    if (this.moment.poses[2] < 1) return "";
    if (stretch === 1) return "To scale";
    return `Heights ${stretch > 1 ? "stretched" : "shrunk"} ×${stretch}`;
  }

  /** Name each level at its right end, and the margin at its left. @param {Labels} labels @returns {Item[]} The lines that go with the names. */
  #nameLevels(labels) {
    const { theme, zoom } = this.data;
    const { typeSize, room } = this;
    /** @type {(sign: number) => number[][]} */
    const ends = (sign) =>
      this.rims.map((rim) =>
        rim.reduce((end, each) => (sign * (each[0] - end[0]) > 0 ? each : end)),
      );
    const [lefts, rights] = [ends(-1), ends(1)];
    const [x, middle] = rights[1];
    const left = Math.min(x + 0.55 * typeSize, room.width - 2.9 * typeSize);
    /** @type {Item[]} */
    const lines = this.levels.map((level) => {
      const rise = rights[level][1] - middle;
      const y = middle + Math.sign(rise) * Math.max(Math.abs(rise), 1.15 * typeSize);
      labels.put(LEVEL_NAMES[level], left, y, this.colours[level]);
      const points = x < left ? [x, middle + rise, left - 3, y] : [];
      return { kind: "path", points, stroke: this.colours[level], width: zoom, alpha: 0.6 };
    });
    if (this.levels.length === 1) return lines;
    const [[side, from], , [, to]] = lefts;
    const tick = 4 * zoom;
    const bar = (/** @type {number} */ y) => [side - tick, y, side + tick, y, NaN, NaN];
    const points = [...bar(from), ...bar(to), side, from, side, to];
    const beside = side + 1.4 * typeSize;
    const anchors = [
      [beside, Math.max(from, to) + 0.2 * typeSize, Math.PI / 2],
      [beside, Math.min(from, to) - 0.2 * typeSize, -Math.PI / 2],
    ];
    labels.putNear("margin", anchors, theme.ink);
    return [...lines, { kind: "path", points, stroke: theme.ink, width: 1.6 * zoom }];
  }
}

/** A colour this share of the way between two. @param {string} from @param {string} to @param {number} share */
function mixed(from, to, share) {
  const channel = (/** @type {number} */ at) => {
    const [a, b] = [from, to].map((hex) => Number.parseInt(hex.slice(at, at + 2), 16));
    return Math.round(a + share * (b - a))
      .toString(16)
      .padStart(2, "0");
  };
  return `#${[1, 3, 5].map(channel).join("")}`;
}
