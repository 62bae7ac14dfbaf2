// What the browser needs of Streamlit beyond its documented API.
// `tests/browser/test_internals.py` checks each, and requirements.txt bounds the version.

const APP = "[data-testid=stApp]";
const CONNECTION = "data-test-connection-state";
const DIALOG_CLOSER = "[data-testid=stDialog] button[aria-label=Close]";
// They would rerun the script, or offer to clear its caches.
const HOTKEYS = ["r", "c"];
// Community Cloud shows the app from this path, in a frame.
export const FRAME_PATH = "/~/+";

/** Whether Streamlit's own theme is dark. */
export function isStreamlitDark() {
  const { color } = getComputedStyle(document.querySelector(APP) ?? document.body);
  const [red, green, blue] = (color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 384;
}

/** @param {(isConnected: boolean) => void} onChange */
export function watchConnection(onChange) {
  const app = document.querySelector(APP);
  let wasConnected = true;
  const check = () => {
    const isConnected = app?.getAttribute(CONNECTION) === "CONNECTED";
    if (isConnected !== wasConnected) onChange((wasConnected = isConnected));
  };
  if (app) new MutationObserver(check).observe(app, { attributeFilter: [CONNECTION] });
}

/** Stop Streamlit from acting on what is ours: keys, messages about the connection, and the address. */
export function takeOverPage() {
  document.body.addEventListener(
    "keydown",
    (event) => HOTKEYS.includes(event.key) && event.stopPropagation(),
  );
  document.body.addEventListener(
    "keyup",
    (event) => HOTKEYS.includes(event.key) && event.stopPropagation(),
  );
  // Even hidden, its dialog would hold the focus.
  const dismiss = () =>
    /** @type {HTMLElement | null} */ (document.querySelector(DIALOG_CLOSER))?.click();
  new MutationObserver(() => setTimeout(dismiss)).observe(document.body, { childList: true });
  dismiss();
  // It never hears of a change of page, and would put its own back after a reconnection.
  addEventListener("popstate", (event) => event.stopImmediatePropagation(), { capture: true });
  history.pushState = history.replaceState = () => {};
}

/** The window whose address the user sees. */
export function outermostWindow() {
  return location.pathname.startsWith(FRAME_PATH) && frameElement ? parent : window;
}
