// Work stays in this tab's storage alone. Only the theme outlasts the tab.

const WORK = "svmviz.work";
const PLACE = "svmviz.place";
const THEME = "svmviz.theme";

/** Storage can be full, or switched off. @template Result @param {() => Result} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export const recall = () => attempt(() => sessionStorage.getItem(WORK));

/** @param {string} text */
export const keep = (text) => attempt(() => sessionStorage.setItem(WORK, text)) !== null;

/** @returns {import("../../client/places.js").Place | null} */
export const recallPlace = () => attempt(() => JSON.parse(sessionStorage.getItem(PLACE) ?? "null"));

/** @param {import("../../client/places.js").Place | null} place */
export function keepPlace(place) {
  attempt(() => sessionStorage.setItem(PLACE, JSON.stringify(place)));
}

export const recallTheme = () => attempt(() => localStorage.getItem(THEME));

/** @param {boolean} isDark */
export function keepTheme(isDark) {
  attempt(() => localStorage.setItem(THEME, isDark ? "dark" : "light"));
}
