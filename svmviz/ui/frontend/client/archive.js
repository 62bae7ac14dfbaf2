// The workspaces as text, for the tab to keep across a reload.
// Each Scene is written as its difference from the one before, newest first, until room runs out.

import { applied, difference } from "./difference.js";

const NAMES = /** @type {const} */ (["own", "lesson"]);

/**
 * @typedef {import("./state.js").Workspace} Workspace
 * @typedef {Pick<AppState, "own" | "lesson">} Workspaces
 * @typedef {{list: "present"} | {list: "parked", place: number, opening: string}
 *   | {list: "past" | "future", place: number} & Omit<import("./history.js").Version, "scene">} Slot
 * @typedef {[name: keyof Workspaces, slot: Slot, change: import("./difference.js").Difference]} Line
 * @typedef {{clock: number, opening: string, commands: Py.SceneCommand[]}} Head
 */

/** @param {Workspace} workspace @returns {[Slot, Scene][]} */
function newestFirst({ history, parked }) {
  const versions = /** @type {const} */ (["past", "future"])
    .flatMap((list) =>
      history[list].map(({ scene, ...about }, place) => ({
        slot: { list, place, ...about },
        scene,
      })),
    )
    .sort((a, b) => b.slot.leftAt - a.slot.leftAt);
  /** @type {[Slot, Scene][]} */
  const slots = versions.map(({ slot, scene }) => [slot, scene]);
  parked.forEach(([opening, scene], place) => {
    // Beside its twin in the history, it takes no room.
    const twin = slots.findIndex(([, other]) => other.points === scene.points);
    slots.splice(twin < 0 ? slots.length : twin, 0, [{ list: "parked", place, opening }, scene]);
  });
  return [[{ list: "present" }, history.scene], ...slots];
}

/** The present Scenes are written whatever their length. @param {Workspaces} workspaces @param {number} mostCharacters */
export function archive(workspaces, mostCharacters) {
  const heads = NAMES.map((name) => {
    const { history, opening, orders } = workspaces[name];
    return { clock: history.clock, opening, commands: orders.map(({ command }) => command) };
  });
  const lines = [JSON.stringify(heads)];
  let length = lines[0].length;
  const entries = NAMES.flatMap((name) =>
    newestFirst(workspaces[name]).map(([slot, scene], rank, all) => ({
      name,
      slot,
      scene,
      rank,
      before: all[rank - 1]?.[1],
    })),
  );
  for (const { name, slot, scene, rank, before } of entries.sort((a, b) => a.rank - b.rank)) {
    const line = JSON.stringify([name, slot, difference(before ?? null, scene)]);
    length += line.length + 2;
    if (rank && length > mostCharacters) break;
    lines.push(line);
  }
  return `[${lines.join()}]`;
}

/** @param {string} text @param {Scene} blank It supplies any field that is newer than the text. @returns {Workspaces | null} Null if it is unreadable. */
export function unarchive(text, blank) {
  try {
    /** @type {[Head[], ...Line[]]} */ const [heads, ...lines] = JSON.parse(text);
    const [own, lesson] = NAMES.map((name, k) =>
      workspaceFrom(
        heads[k],
        lines.filter((line) => line[0] === name),
        blank,
      ),
    );
    return { own, lesson };
  } catch {
    return null;
  }
}

/** @param {Head} head @param {Line[]} lines @param {Scene} blank @returns {Workspace} */
function workspaceFrom({ clock, opening, commands }, lines, blank) {
  let scene = blank;
  const read = lines.map(([, slot, change]) => {
    scene = applied(scene, change);
    if (change.changes?.settings)
      scene = { ...scene, settings: { ...blank.settings, ...scene.settings } };
    return { ...slot, scene };
  });
  const placed = read.filter((each) => each.list !== "present").sort((a, b) => a.place - b.place);
  const versions = (/** @type {string} */ wanted) =>
    placed
      .filter((each) => each.list !== "parked")
      .flatMap(({ list, place: _, ...version }) => (list === wanted ? [version] : []));
  return {
    history: {
      past: versions("past"),
      scene: read[0].scene,
      future: versions("future"),
      clock,
      gesture: null,
    },
    orders: commands.map((command) => ({ command, gesture: {}, clock: -1 })),
    opening,
    parked: placed
      .filter((each) => each.list === "parked")
      .map((each) => [each.opening, each.scene]),
  };
}
