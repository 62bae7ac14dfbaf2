// Python's arrays as Plotly figures. Only titles that Python wrote go in: Plotly reads markup.

import { FONT } from "../draw/canvas.js";
import { AT_BOUND, SUPPORT } from "../generated/constants.js";

const SYMBOLS_3D = ["circle", "square", "x", "diamond", "cross"];
const SYMBOLS_2D = [
  "circle",
  "square",
  "triangle-up",
  "diamond",
  "cross",
  "triangle-down",
  "star",
  "pentagon",
  "bowtie",
  "hourglass",
];

/** @param {Theme} theme */
function baseLayout(theme) {
  const font = { family: FONT, color: theme.ink, size: 13 };
  return { font, paper_bgcolor: theme.paper, plot_bgcolor: theme.paper, showlegend: false };
}

/** @param {Theme} theme @param {string} text */
function axis(theme, text) {
  const tickfont = { color: theme.muted, size: 12 };
  return {
    title: { text, font: { size: 16 } },
    tickfont,
    gridcolor: theme.rule,
    zerolinecolor: theme.rule,
    nticks: 6,
  };
}

/** @param {Theme} theme */
export function emptyFigure(theme) {
  return {
    data: [],
    layout: { ...baseLayout(theme), xaxis: { visible: false }, yaxis: { visible: false } },
  };
}

/**
 * The lift, `t` of the way from the input to the new space.
 * @param {Py.Lift} lift @param {number} t @param {Theme} theme
 * @param {{labels: number[], roles: number[], classes: number[], inputAxes: string[]}} about
 */
export function liftFigure(lift, t, theme, { labels, roles, classes, inputAxes }) {
  const is3d = lift.axes.length === 3;
  const type = is3d ? "scatter3d" : "scatter";
  const between = (/** @type {Py.Morph} */ { start, end }) =>
    start.map((values, axis) =>
      Array.from(values, (value, k) => value + t * (end[axis][k] - value)),
    );
  const xyz = (/** @type {ArrayLike<number>[]} */ [x, y, z]) => (is3d ? { x, y, z } : { x, y });
  const places = between(lift.points);
  const size = (is3d ? 0.44 : 1.25) * Math.min(12, Math.max(4.5, 24 / labels.length ** 0.2));
  /** @type {(test: (k: number) => unknown, marker: object) => object} */
  const markers = (test, marker) => ({
    type,
    mode: "markers",
    marker,
    ...xyz(places.map((values) => values.filter((_, k) => test(k)))),
  });
  /** @type {(values: ArrayLike<number>[], color: string, width: number, dash?: string) => object} */
  const line = (values, color, width, dash) => ({
    type,
    mode: "lines",
    line: { color, width, dash },
    ...xyz(values),
  });
  const ring = { symbol: "circle-open", size: 1.8 * size };

  const data = [];
  if (lift.sheet && lift.sheet_side)
    data.push(surface(between(lift.sheet), lift.sheet.end[2], lift.sheet_side, theme, classes));
  else if (lift.sheet)
    data.push({
      ...line(between(lift.sheet), theme.muted, inputAxes.length === 1 ? 2.5 : 1.2),
      opacity: 0.6,
    });
  // The planes belong to the new space; on the way there they would cut in the wrong place.
  if (t === 1) {
    lift.planes.forEach((corners, level) => {
      const colour = [theme.classes[classes[0]], theme.ink, theme.classes[classes[1]]][level];
      const closed = corners.map((values) => [...values, ...values.slice(0, is3d ? 1 : 0)]);
      data.push(line(closed, colour, level === 1 ? 2.5 : 2, level === 1 ? undefined : "dash"));
      const fan = Array.from({ length: Math.max(corners[0].length - 2, 0) }, (_, k) => k + 1);
      if (!is3d || !fan.length) return;
      const triangles = { i: fan.map(() => 0), j: fan, k: fan.map((k) => k + 1) };
      const look = {
        color: colour,
        opacity: level === 1 ? 0.16 : 0.09,
        lighting: { ambient: 1, diffuse: 0, specular: 0 },
      };
      data.push({ type: "mesh3d", ...xyz(corners), ...triangles, ...look });
    });
  }
  const boundary = between(lift.boundary);
  const cuts = {
    type,
    mode: "markers",
    marker: { symbol: "diamond", color: theme.ink, size: 0.7 * size },
    ...xyz(boundary),
  };
  data.push(
    inputAxes.length === 1 ? cuts : line(boundary, theme.ink, is3d ? 6 : 2.5),
    ...classes.map((label) => {
      const symbol = is3d ? SYMBOLS_3D[label % SYMBOLS_3D.length] : SYMBOLS_2D[label];
      return markers((k) => labels[k] === label, {
        symbol,
        size: symbol === "x" ? size / 2 : size,
        color: theme.classes[label],
      });
    }),
    markers((k) => roles[k] & AT_BOUND, { ...ring, color: theme.muted, line: { width: 1 } }),
    markers((k) => (roles[k] & (SUPPORT | AT_BOUND)) === SUPPORT, {
      ...ring,
      color: theme.ink,
      line: { width: 2.5 },
    }),
  );

  const ranges = between(lift.box);
  const axes = lift.axes.map((name, k) => {
    const from = inputAxes[k] ?? "0";
    const title =
      t === 1 || from === name ? name : t === 0 ? (inputAxes[k] ?? "") : `${from} → ${name}`;
    return { ...axis(theme, title), range: ranges[k], showspikes: false };
  });
  const layout = is3d ? spaceLayout(lift, t, axes) : planeLayout(lift, axes);
  return {
    data: data.map((trace) => ({ ...trace, hoverinfo: "skip" })),
    layout: { ...baseLayout(theme), hovermode: false, ...layout },
  };
}

/** @param {Py.Lift} lift @param {number} t @param {object[]} axes */
function spaceLayout({ box, is_to_scale }, t, [xaxis, yaxis, zaxis]) {
  const shape = (/** @type {Float64Array[]} */ ranges) => {
    const spans = ranges.map(([low, high]) => high - low);
    return spans.map((span) => span / Math.max(...spans));
  };
  const [from, to] = [shape(box.start), is_to_scale ? shape(box.end) : [1, 1, 0.75]];
  const [x, y, z] = from.map((side, k) => 1.15 * (side + t * (to[k] - side)));
  const camera = { eye: { x: 1.05, y: -1.8, z: 0.6 }, center: { x: -0.05, y: 0, z: -0.12 } };
  const scene = {
    xaxis,
    yaxis,
    zaxis,
    aspectmode: "manual",
    aspectratio: { x, y, z },
    camera,
    dragmode: "turntable",
  };
  return { scene, margin: { l: 0, r: 0, t: 0, b: 0 } };
}

/** @param {Py.Lift} lift @param {object[]} axes */
function planeLayout({ is_to_scale }, [xaxis, yaxis]) {
  const fixed = { fixedrange: true, constrain: "domain" };
  const equal = is_to_scale ? { scaleanchor: "x" } : {};
  return {
    xaxis: { ...xaxis, ...fixed },
    yaxis: { ...yaxis, ...fixed, ...equal },
    margin: { l: 62, r: 14, t: 12, b: 48 },
  };
}

/** @param {number[][]} places @param {Float64Array} heights @param {number} side @param {Theme} theme @param {number[]} classes */
function surface(places, heights, side, theme, classes) {
  const rows = (/** @type {ArrayLike<number>} */ values) =>
    Array.from({ length: side }, (_, row) =>
      Array.prototype.slice.call(values, row * side, (row + 1) * side),
    );
  const [x, y, z] = places.map(rows);
  const colorscale = [
    [0, theme.classes[classes[0]]],
    [0.5, theme.paper],
    [1, theme.classes[classes[1]]],
  ];
  const look = {
    colorscale,
    cmin: -2,
    cmax: 2,
    showscale: false,
    opacity: 0.6,
    lighting: { ambient: 0.85, diffuse: 0.3, specular: 0 },
  };
  return { type: "surface", x, y, z, surfacecolor: rows(heights), ...look };
}

/** @param {Py.Spectrum} spectrum @param {Theme} theme @param {number[]} labels Of the matrix's rows. */
export function spectrumFigure({ rows, matrix, eigenvalues, ranks }, theme, labels) {
  const reach = Math.max(...matrix.map((row) => Math.max(...row.map(Math.abs)))) || 1;
  const isSigned = matrix.some((row) => row.some((value) => value < 0));
  const colorscale = isSigned
    ? [
        [0, theme.accent],
        [0.5, theme.paper],
        [1, theme.ink],
      ]
    : [
        [0, theme.paper],
        [1, theme.ink],
      ];
  const names = Array.from(rows, (row) => `${row + 1}`);
  const heatMap = {
    type: "heatmap",
    z: matrix,
    x: names,
    y: names,
    zmin: isSigned ? -reach : 0,
    zmax: reach,
    colorscale,
    colorbar: { len: 0.6, y: 0.69, thickness: 12, outlinewidth: 0, title: { text: "K" } },
    hovertemplate: "K(point %{y}, point %{x}) = %{z:.4g}<extra></extra>",
  };
  // A band of each class's colour, along the matrix's side.
  const shapes = [...new Set(labels)].map((label) => ({
    type: "line",
    x0: -0.5 - 0.02 * labels.length,
    x1: -0.5 - 0.02 * labels.length,
    y0: labels.indexOf(label) - 0.5,
    y1: labels.lastIndexOf(label) + 0.5,
    line: { color: theme.classes[label], width: 6 },
  }));
  const bars = {
    type: "bar",
    xaxis: "x2",
    yaxis: "y2",
    x: Array.from(ranks, String),
    y: eigenvalues.map(Math.abs),
    customdata: [...eigenvalues],
    marker: {
      color: Array.from(eigenvalues, (value) => (value < 0 ? theme.accent : theme.muted)),
      line: { width: 0 },
    },
    hovertemplate: "eigenvalue %{x}: %{customdata:.4g}<extra></extra>",
  };
  const hidden = { type: "category", visible: false, constrain: "domain", fixedrange: true };
  const title = `Eigenvalues beyond rounding, largest first${eigenvalues.some((value) => value < 0) ? "; negative in pink" : ""}`;
  const layout = {
    ...baseLayout(theme),
    shapes,
    margin: { l: 62, r: 10, t: 10, b: 48 },
    xaxis: hidden,
    yaxis: { ...hidden, domain: [0.38, 1], autorange: "reversed", scaleanchor: "x" },
    xaxis2: {
      ...axis(theme, ""),
      title: { text: title },
      type: "category",
      anchor: "y2",
      fixedrange: true,
    },
    yaxis2: {
      ...axis(theme, "|λ|"),
      type: "log",
      exponentformat: "power",
      nticks: 4,
      domain: [0, 0.33],
      anchor: "x2",
      fixedrange: true,
    },
  };
  return { data: [heatMap, bars], layout };
}
