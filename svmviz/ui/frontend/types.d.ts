// The browser's own types. Python's are in `generated/protocol.d.ts`, under `Py`.

type Pair = [number, number];
type Size = { readonly width: number; readonly height: number };
type Scene = Py.Scene;
type Point = Scene["points"][number];
type Family = Py.Picture["family"];
type PageName = Py.AnyQuery["page"];
type SettingName = keyof Py.Settings;
type Value = string | number | boolean | null;
type UserFile = {
  id: string;
  name: string;
  content: Blob;
  choice: Py.Choice | null;
  /** The Scene that it last made. */
  opened?: Scene;
};

type AppState = import("./client/state.js").AppState;
type Shown = import("./client/state.js").Shown;
type Action = (state: AppState) => AppState;
type Frame = import("./plot/frame.js").Frame;
type Theme = import("./theme.js").Theme;

type Box = [left: number, top: number, width: number, height: number];
type Paint = { fill?: string; stroke?: string; width?: number; dash?: number[]; alpha?: number };
/** Positions are pixels, as x, y, x, y…; in a path, NaN lifts the pen. */
type Item =
  | ({ kind: "path"; points: ArrayLike<number> } & Paint)
  | ({ kind: "marks"; points: ArrayLike<number>; shape: string; size: number } & Paint)
  | TextItem
  /** Another library's drawing, for a canvas and as SVG. */
  | { kind: "image"; box: Box; source: HTMLImageElement; vector: Element }
  | GroupItem;
/** Its items, clip and mask are enlarged by `zoom`, with their origin `at` a place. */
type GroupItem = {
  kind: "group";
  items: Item[];
  clip?: Box;
  mask?: ArrayLike<number>;
  alpha?: number;
  at?: Pair;
  zoom?: number;
};
type TextItem = {
  kind: "text";
  text: string;
  x: number;
  y: number;
  size: number;
  fill: string;
  align?: "left" | "center" | "right";
  halo?: string;
  isBold?: boolean;
};

/** A part of the screen. `update` runs before each frame in which anything changed. */
type Part = { element: HTMLElement; update(): void };
type Page = Part & {
  /** It stands in for the sidebar. */
  side?: Part;
  close?(): void;
};

/** What a panel is given: it reads the state, and sends actions. */
type App = {
  readonly state: AppState;
  readonly scene: Scene;
  readonly catalogue: Py.Catalogue;
  readonly theme: Theme;
  readonly root: HTMLElement;
  readonly host: Host;
  dispatch(...actions: Action[]): void;
  perform: import("./client/sync.js").Sync["perform"];
  /** Ask for a frame, after a change to something that only one part knows. */
  redraw(): void;
  /** Update a part with each frame, until the signal ends it. */
  keepUpdated(part: Part, signal: AbortSignal): void;
};

/** All that depends on where the app is mounted. */
type Host = {
  send(call: Py.Call): void;
  listen(listeners: {
    onAnswer(answer: Py.Answer | null): void;
    onConnection(isConnected: boolean): void;
    /** The user has gone Back or Forward. */
    onPlace(place: import("./client/places.js").Place): void;
    /** The last chance to keep anything. It returns whether all is safe. */
    onLeave(): boolean;
  }): void;
  readAddress(): import("./client/arrival.js").Address;
  writeAddress(place: import("./client/places.js").Place, title: string, link: string | null): void;
  /** A page's address, ready for a link's text. `server` is one that others can reach. */
  linkPrefix(page: PageName, server: string | null): string;
  /** Whether the address asks for the picture alone, to go in another page. */
  readonly isEmbedded: boolean;
  recall(): string | null;
  /** False if there is no room. */
  keep(text: string): boolean;
  isDark(): boolean;
  keepTheme(isDark: boolean): void;
  loadPlotly(): Promise<Plotly>;
  loadLibrary<Name extends keyof Libraries>(name: Name): Promise<Libraries[Name]>;
  /** Where the shortcuts are heard. */
  readonly keyTarget: EventTarget;
};

/** Bundles that are fetched only when they are needed. */
type Libraries = {
  pdf: typeof import("./export/libraries/pdf.js");
  gif: typeof import("./export/libraries/gif.js");
};

type PlotlyFigure = { data: object[]; layout: object };
type Plotly = {
  react(element: HTMLElement, data: object[], layout: object, config: object): Promise<unknown>;
  toImage(
    figure: PlotlyFigure,
    options: Size & { format: "svg"; imageDataOnly: true },
  ): Promise<string>;
  purge(element: HTMLElement): void;
};

declare module "*.svg" {
  const address: string;
  export default address;
}
