// Putting a plot's layers in order.

import { grid, labels } from "./axes.js";
import { boundary, cuts, edges, graph, lineStyles, regions } from "./model.js";
import { handleItems, handlesOf, overlayItems } from "./overlays.js";
import { badges, IDLE, markers, placesNow, slack } from "./points.js";

/**
 * What a plot shows. `fitted` are the points that `marks` describes; `shown` has the overlays.
 * @typedef {{picture?: Picture | null, marks?: Marks | null, ghost?: Picture | null,
 *   fitted?: Point[], caption?: string, isStale?: boolean, isSample?: boolean, shown?: Shown | null,
 *   over?: (frame: Frame, places: Float64Array) => Item[]}} Content
 */

/** The fit that Python last sent. @param {Bench} bench @returns {Content} */
export function latestFit({ shown, busy }) {
  if (!shown) return {};
  const { picture, marks, ghost, is_unfinished } = shown.plot;
  const [used, all] = [shown.fitted, shown.scene.points].map(({ length }) =>
    length.toLocaleString("en"),
  );
  const isSample = used !== all;
  const cautions = [
    is_unfinished && "Unfinished fit",
    isSample && `Sample: ${used} of ${all} points`,
  ];
  const caption = busy ? "Out of date" : cautions.filter(Boolean).join(". ");
  return {
    picture,
    marks,
    ghost,
    shown,
    fitted: shown.fitted,
    isSample,
    caption,
    isStale: Boolean(busy),
  };
}

/** @param {Frame} frame @param {Theme} theme @param {Scene} scene @param {Content} content @returns {Item[]} */
export function layers(frame, theme, scene, content) {
  const { ghost, caption, shown, fitted = scene.points } = content;
  const { picture, marks } = scene.hidden.includes("fit") ? {} : content;
  const places = frame.places(scene.points);
  const fittedPlaces = placesNow(fitted, scene.points, places);
  const styles = lineStyles(theme, frame.zoom);
  const hasMargin = !scene.hidden.includes("margin");
  const idle = new Set(content.isSample ? scene.points.map((point) => point[3]) : []);
  fitted.forEach(([, , , id], row) =>
    marks && marks.roles[row] & IDLE ? idle.add(id) : idle.delete(id),
  );
  /** @type {(...items: (Item | false | null | undefined)[]) => Item} */
  const ofFit = (...items) => ({
    kind: "group",
    items: items.filter((item) => !!item),
    alpha: content.isStale ? 0.35 : 1,
  });
  const hasSlack = picture && marks && !scene.hidden.includes("slack");
  return [
    ofFit(picture && regions(frame, theme, picture, hasMargin)),
    ofFit(...(shown ? overlayItems(frame, theme, shown, true) : [])),
    ...grid(frame, theme),
    ofFit(
      ...(hasSlack ? slack(frame, theme, fitted, fittedPlaces, marks, picture) : []),
      ghost && boundary(frame, ghost, styles.ghost),
      ghost && frame.isLine && graph(frame, theme, ghost, styles.ghost),
    ),
    ...markers(frame, theme, scene, places, idle),
    ofFit(
      ...(marks ? badges(frame, theme, marks.roles, fittedPlaces, scene.hidden) : []),
      picture && hasMargin && edges(frame, theme, picture),
      picture && boundary(frame, picture, styles.boundary),
      picture && frame.isLine && graph(frame, theme, picture, styles.boundary),
      ...(picture && frame.isLine ? cuts(frame, theme, picture, hasMargin) : []),
    ),
    ...(content.over?.(frame, fittedPlaces) ?? []),
    ofFit(...(shown ? overlayItems(frame, theme, shown, false) : [])),
    ...labels(frame, theme, scene, picture?.unit ?? 1),
    ...handleItems(frame, theme, handlesOf(frame, scene, shown?.exhibits ?? {})),
    ...(caption ? [captionItem(frame, theme, caption)] : []),
  ];
}

/** @param {Frame} frame @param {Theme} theme @param {string} text @returns {TextItem} */
function captionItem({ width, zoom }, theme, text) {
  const style = { size: 16 * zoom, fill: theme.warning, halo: theme.paper, isBold: true };
  return { kind: "text", text, x: width / 2, y: 40 * zoom, align: "center", ...style };
}
