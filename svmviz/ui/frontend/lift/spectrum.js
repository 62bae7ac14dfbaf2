// The kernel matrix and its eigenvalues, as a Plotly figure.

import { FONT } from "../draw/canvas.js";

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
