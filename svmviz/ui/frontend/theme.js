// Colours and shapes. The canvas reads them here, and the style sheets get them as variables.

const LIGHT = {
  paper: "#ffffff",
  panel: "#f5f6f8",
  rule: "#dcdfe5",
  ink: "#1c2430",
  muted: "#596273",
  warning: "#9a3b00",
  accent: "#c2185b",
  success: "#0a6b45",
  classes: [
    "#e07800",
    "#1470c4",
    "#00966c",
    "#c8509a",
    "#6b4fd0",
    "#8a6a2c",
    "#2aa9d6",
    "#cc3333",
    "#667085",
    "#999400",
  ],
};

const DARK = {
  paper: "#11151c",
  panel: "#191f29",
  rule: "#323b4a",
  ink: "#eef1f6",
  muted: "#a3adbd",
  warning: "#ffbe7a",
  accent: "#ff7eb0",
  success: "#5fdcaa",
  classes: [
    "#f5a03c",
    "#5aaef5",
    "#3ccfa0",
    "#f08cc8",
    "#a995ff",
    "#c9a669",
    "#8be3f5",
    "#ff7070",
    "#aab2c2",
    "#dcd84a",
  ],
};

/** @typedef {typeof LIGHT} Theme */

/** Each class keeps its own shape, so that colour is never the only cue. */
export const CLASS_SHAPES = [
  "circle",
  "square",
  "triangle",
  "diamond",
  "plus",
  "wedge",
  "star",
  "pentagon",
  "bowtie",
  "hourglass",
];

/** The class whose colour points take when their labels do not count. */
export const UNLABELLED = 1;

/** @param {boolean} isDark */
export function themeOf(isDark) {
  return isDark ? DARK : LIGHT;
}

/** @param {HTMLElement} root @param {Theme} theme */
export function applyTheme(root, theme) {
  for (const [name, colour] of Object.entries(theme)) {
    if (typeof colour === "string") root.style.setProperty(`--${name}`, colour);
  }
  root.style.colorScheme = theme === DARK ? "dark" : "light";
}
