// Work stays in this tab's storage alone. Only the theme outlasts the tab.

const WORK = "svmviz.work";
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

export const recallTheme = () => attempt(() => localStorage.getItem(THEME));

/** @param {boolean} isDark */
export function keepTheme(isDark) {
  attempt(() => localStorage.setItem(THEME, isDark ? "dark" : "light"));
}
