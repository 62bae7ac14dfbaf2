// Starting the app in an element: the state, its sync with Python, and the screen.

import { choose, notify } from "./client/actions.js";
import { archive } from "./client/archive.js";
import { arrive } from "./client/arrival.js";
import { placeOf, returnTo } from "./client/places.js";
import { sceneOf } from "./client/state.js";
import { Store } from "./client/store.js";
import { Refusal, Sync } from "./client/sync.js";
import { Screen } from "./screen.js";
import { openLaunchFile } from "./sharing/open.js";
import { themeOf } from "./theme.js";

const NOTICE_MS = 12_000;
const KEEP_MS = 500;
// Browsers give a tab between 2.5 and 5 million characters.
const ROOMS = [4_500_000, 2_300_000, 1_000_000, 0];

/** @param {HTMLElement} root @param {Host} host */
export async function start(root, host) {
  const sync = new Sync(host.send);
  /** @type {Store | undefined} */ let started;
  host.listen({
    onAnswer: (answer) => sync.hear(answer),
    onConnection: (isConnected) => sync.setConnected(isConnected),
    onPlace: (place) => started?.dispatch(returnTo(place)),
    onLeave: () => !started || keep(started.state, host) || Boolean(linkOf(started.state)),
  });
  const { state, launchFile } = await arrive(sync, host.readAddress(), host.recall());
  const store = (started = new Store(choose({ isDark: host.isDark() })(state)));

  /** @type {App} */
  const app = Object.freeze({
    root,
    host,
    catalogue: state.catalogue,
    get state() {
      return store.state;
    },
    get scene() {
      return sceneOf(store.state);
    },
    get theme() {
      return themeOf(store.state.isDark);
    },
    dispatch: (...actions) => store.dispatch(...actions),
    perform(request, options) {
      screen.redraw();
      return sync.perform(request, options).finally(() => screen.redraw());
    },
    redraw: () => screen.redraw(),
    keepUpdated: (part, signal) => screen.keepUpdated(part, signal),
  });
  const screen = new Screen(app, sync);
  store.subscribe(() => screen.redraw());
  followWithHost(store, host);
  expireNotices(store);
  addEventListener("unhandledrejection", (event) => {
    if (!(event.reason instanceof Refusal)) return;
    event.preventDefault();
    if (!store.state.isOffline) store.dispatch(notify(event.reason.message));
  });
  sync.follow(store);
  screen.redraw();
  if (launchFile) openLaunchFile(app, launchFile);
}

/** Keep as much of the history as there is room for. @param {AppState} state @param {Host} host */
function keep(state, host) {
  return ROOMS.some((room) => host.keep(archive(state, room)));
}

/** The address's link. It may lag by an answer, but never stands for a Scene that it cannot catch up with. @param {AppState} state */
function linkOf(state) {
  const isBehind = state.link?.scene !== sceneOf(state);
  return isBehind && state.isOffline ? null : (state.link?.text ?? null);
}

/** The address, the tab's storage and the theme follow the state. @param {Store} store @param {Host} host */
function followWithHost(store, host) {
  let timer = 0;
  const keepSoon = () => {
    if (timer) return;
    timer = setTimeout(() => {
      timer = 0;
      if (store.state.grip) keepSoon();
      else keep(store.state, host);
    }, KEEP_MS);
  };
  /** @param {AppState} state @param {string | null} link */
  const write = (state, link) => {
    const title =
      state.page === "playground" ? "svmviz" : `${state.catalogue.pages[state.page]} · svmviz`;
    host.writeAddress(placeOf(state), title, link);
  };
  write(store.state, host.readAddress().link);
  store.subscribe((state, before) => {
    const hasMoved = JSON.stringify(placeOf(state)) !== JSON.stringify(placeOf(before));
    if (hasMoved || state.link !== before.link || linkOf(state) !== linkOf(before))
      write(state, linkOf(state));
    if (state.own !== before.own || state.lesson !== before.lesson) keepSoon();
    if (state.isDark !== before.isDark) host.keepTheme(state.isDark);
  });
}

/** @param {Store} store */
function expireNotices(store) {
  let timer = 0;
  store.subscribe(({ notice }, before) => {
    if (notice === before.notice) return;
    clearTimeout(timer);
    if (notice) timer = setTimeout(() => store.dispatch(notify("")), NOTICE_MS);
  });
}
