import { svg } from "./dom.js";

/** Outlines on a 20 × 20 grid. @type {Record<string, string>} */
const ICONS = {
  pointer: "M5 3l10.5 7.5-4.8 1.2L8.2 16.5z",
  point: "M10 2.5v3M10 14.5v3M2.5 10h3M14.5 10h3M10 8.3a1.7 1.7 0 100 3.4 1.7 1.7 0 000-3.4",
  pen: "M3.5 16.5l1-4L13.5 3.5l3 3-9 9zM11.5 5.5l3 3",
  arrow: "M4 16 16 4M8.5 4H16v7.5",
  text: "M4.5 6.5V4h11v2.5M10 4v12M7.5 16h5",
  spray: "M10 4v.1M5.5 6.5v.1M14.5 6v.1M10 9.5v.1M4 12v.1M15.5 11.5v.1M8 15v.1M12.5 15.5v.1",
  erase: "M8 16 3.5 11.5 11 4l6 6-6 6zM7 8l6 6M8 16h9",
  flip: "M4 7h12l-3-3M16 13H4l3 3",
  pan: "M10 2.5v15M2.5 10h15M8 4.5l2-2 2 2M8 15.5l2 2 2-2M4.5 8l-2 2 2 2M15.5 8l2 2-2 2",
  undo: "M7.5 4 4 7.5 7.5 11M4 7.5h8a4.25 4.25 0 010 8.5H8",
  redo: "M12.5 4 16 7.5 12.5 11M16 7.5H8A4.25 4.25 0 008 16h4",
  clear: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6",
  frame: "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4",
  level: "M2.5 10h15M6 5.5v.1M10 4v.1M14 6v.1M7 14.5v.1M12.5 15v.1",
  plus: "M10 4.5v11M4.5 10h11",
  minus: "M4.5 10h11",
  close: "M5.5 5.5l9 9M14.5 5.5l-9 9",
  pin: "M7 3h6M8 3v5l-3 4h10l-3-4V3M10 12v5.5",
  play: "M6.5 4l9 6-9 6z",
  pause: "M7 4.5v11M13 4.5v11",
  copy: "M7 7h9.5v9.5H7zM13 7V3.5H3.5V13H7",
  open: "M10 13V3.5M6.5 7 10 3.5 13.5 7M3.5 12.5v4h13v-4",
  export: "M10 3.5V13M6.5 9.5 10 13l3.5-3.5M3.5 12.5v4h13v-4",
  share: "M8.5 11.5l3-3M9 6l1.6-1.6a3.5 3.5 0 015 5L14 11M11 14l-1.6 1.6a3.5 3.5 0 01-5-5L6 9",
  projector: "M2.5 3.5h15M4 3.5v9h12v-9M10 12.5V14l-3 3M10 14l3 3",
  previous: "M12 5l-5 5 5 5",
  next: "M8 5l5 5-5 5",
  theme: "M16.5 11.5A6.8 6.8 0 018.5 3.5a6.8 6.8 0 108 8z",
  help: "M7 7.5a3 3 0 114.5 2.6c-1 .6-1.5 1-1.5 2.2M10 15.5v.1",
};

/** @param {string} name */
export function icon(name) {
  const attributes = { viewBox: "0 0 20 20", class: `icon ${name}`, "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}
