// Putting a plot's layers in order.

import { textWidth } from "../draw/canvas.js";
import { rectangle } from "../draw/shapes.js";
import { IDLE, SUPPORT, WRONG } from "../generated/constants.js";
import { annotationItems } from "./annotations.js";
import { grid, labels } from "./axes.js";
import { CROWD, opacities } from "./crowding.js";
import { boundary, cuts, edges, graph, lineStyles, regions } from "./model.js";
import { handleItems, handlesOf, overlayItems } from "./overlays.js";
import { badges, coincidences, markers, rowsNow, slack } from "./points.js";

/**
 * What a plot shows of a fit. `fitted` are the points that `marks` describes, and `exhibitWindow`
 * is the one that the exhibits' strokes were drawn for.
 * @typedef {{picture?: Py.Picture | null, marks?: Py.Marks | null, ghost?: Py.Picture | null,
 *   fitted?: Point[], caption?: string, isStale?: boolean, isSample?: boolean, isExported?: boolean,
 *   exhibits?: Py.AnyView["exhibits"], exhibitWindow?: Py.Window,
 *   over?: (frame: Frame, places: Float64Array) => Item[]}} Content
 */

/** @param {Frame} frame @param {{scene: Scene, theme: Theme} & Content} content @returns {Item[]} */
export function layers(frame, content) {
  const { scene, theme, ghost, caption, exhibits = {}, fitted = scene.points } = content;
  const overlays = (/** @type {boolean} */ isUnder) =>
    overlayItems(frame, theme, exhibits, content.exhibitWindow ?? frame.window, isUnder);
  const { picture, marks } = scene.hidden.includes("fit") ? {} : content;
  const places = frame.places(scene.points);
  const rows = rowsNow(fitted, scene.points);
  const fittedPlaces = Float64Array.from(
    { length: 2 * rows.length },
    (_, k) => places[2 * rows[k >> 1] + (k % 2)] ?? NaN,
  );
  const styles = lineStyles(theme, frame.zoom);
  const hasMargin = !scene.hidden.includes("margin");
  const idle = new Set(content.isSample ? scene.points.keys() : []);
  rows.forEach((row, k) => (marks && marks.roles[k] & IDLE ? idle.add(row) : idle.delete(row)));
  /** @type {(...items: (Item | false | null | undefined)[]) => Item} */
  const ofFit = (...items) => ({
    kind: "group",
    items: items.filter((item) => !!item),
    alpha: content.isStale ? 0.35 : 1,
  });
  const opacity = opacities(
    frame,
    fittedPlaces,
    (row) => marks && marks.roles[row] & (SUPPORT | WRONG),
  );
  const isFaded =
    opacity.includes(0) && !(scene.hidden.includes("support") && scene.hidden.includes("wrong"));
  const stacks = coincidences(frame, theme, scene.points);
  const isCrowded = frame.pointsInSight > CROWD;
  const hasSlack = picture && marks && !scene.hidden.includes("slack");
  return [
    ofFit(picture && regions(frame, theme, picture, hasMargin)),
    ofFit(...overlays(true)),
    ...grid(frame, theme),
    ofFit(
      ...(hasSlack ? slack(frame, theme, fitted, fittedPlaces, marks, picture, opacity) : []),
      ghost && boundary(frame, ghost, styles.ghost),
      ghost && frame.isLine && graph(frame, theme, ghost, styles.ghost),
    ),
    ...markers(frame, theme, scene, places, idle),
    ...(idle.size ? [] : stacks.tops),
    ofFit(
      ...(marks ? badges(frame, theme, marks.roles, fittedPlaces, scene.hidden, opacity) : []),
      picture && hasMargin && isCrowded && edges(frame, theme, picture, styles.casing),
      picture && hasMargin && edges(frame, theme, picture),
      picture && isCrowded && boundary(frame, picture, styles.casing),
      picture && boundary(frame, picture, styles.boundary),
      picture && frame.isLine && graph(frame, theme, picture, styles.boundary),
      ...(picture && frame.isLine ? cuts(frame, theme, picture, hasMargin) : []),
    ),
    ...stacks.counts,
    ...(content.over?.(frame, fittedPlaces) ?? []),
    ofFit(...overlays(false)),
    ...labels(frame, theme, scene, picture),
    ...(isFaded ? crowdNote(frame, theme, content.isExported) : []),
    ...annotationItems(frame, theme, scene),
    ...handleItems(frame, theme, handlesOf(frame, scene, exhibits)),
    ...(caption ? [captionItem(frame, theme, caption)] : []),
  ];
}

/** @param {Frame} frame @param {Theme} theme @param {string} text @returns {TextItem} */
function captionItem({ width, zoom }, theme, text) {
  const style = { size: 16 * zoom, fill: theme.warning, halo: theme.paper, isBold: true };
  return { kind: "text", text, x: width / 2, y: 40 * zoom, align: "center", ...style };
}

/** @param {Frame} frame @param {Theme} theme @returns {Item[]} */
function crowdNote({ height, zoom, isLine, graphBottom }, theme, isExported = false) {
  const text = isExported ? "The crowd's rings and crosses are left out" : "Zoom in for all marks";
  const size = 13 * zoom;
  const [left, top] = [32 * zoom, (isLine ? graphBottom : height) - 44 * zoom];
  const card = rectangle([left, top, textWidth(text, size) + size, 1.6 * size]);
  return [
    { kind: "path", points: card, fill: theme.paper, alpha: 0.9 },
    { kind: "text", text, x: left + size / 2, y: top + 1.13 * size, size, fill: theme.muted },
  ];
}

/** @param {Pair} pixel @param {Theme} theme @returns {Item} */
export function crosshairItem([x, y], theme) {
  const arm = (/** @type {number} */ a, /** @type {number} */ b) => [
    x + 5 * a,
    y + 5 * b,
    x + 18 * a,
    y + 18 * b,
    NaN,
    NaN,
  ];
  return {
    kind: "path",
    points: [arm(1, 0), arm(-1, 0), arm(0, 1), arm(0, -1)].flat(),
    stroke: theme.ink,
    width: 2,
  };
}
