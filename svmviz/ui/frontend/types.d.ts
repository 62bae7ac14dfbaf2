// The shapes of what Python sends. Each is named after its Python class.

declare const SITE: Site;
type Site = { page: string; code: string; plotly: string };
type Component = {
  data: Uint8Array;
  parentElement: HTMLElement;
  setStateValue(name: string, value: unknown): void;
  setTriggerValue(name: string, value: unknown): void;
};

type Pair = [number, number];
/** The id never leaves the browser. It lets marks follow a point that has since moved. */
type Point = [x: number, y: number, label: number, id: number];
type Value = string | number | boolean;
type View = { centre: Pair; reach: Pair; aspect: number };
type Scene = {
  points: Point[];
  settings: Record<string, Value>;
  source: {
    preset: string;
    size: number;
    noise: number;
    seed: number;
    columns: Pair;
    note: string;
    is_private: boolean;
  };
  classes: string[];
  axes: [string, string];
  scaling: { shift: Pair; scale: Pair } | null;
  view: View;
  pair: Pair | null;
  hidden: string[];
  camera: number[] | null;
  is_projected: boolean;
  split: { share: number; seed: number; rows: number[]; is_fixed: boolean };
  order: number[];
  overlays: Record<string, Pair[]>;
  title: string;
  note: string;
  step: string;
  is_revealed: boolean;
  pinned: Scene | null;
};
type Command = { do: string; [argument: string]: unknown };

type Control = {
  label: string;
  hint: string;
  range: Pair | null;
  is_whole: boolean;
  slide?: Pair;
  log?: boolean;
  step?: number;
  options?: [Value, string][];
  is_list?: boolean;
  when?: Record<string, Value[]>[];
};
type Catalogue = {
  controls: Record<string, Control>;
  presets: { name: string; label: string; group: string; note: string; is_random: boolean }[];
  pages: Record<string, string>;
  address: string | null;
  classics: Record<string, [preset: string, settings: Record<string, Value>]>;
  lessons: { title: string; steps: Step[] }[];
  limits: {
    name: number;
    note: number;
    points: number;
    classes: number;
    coordinate: number;
    bytes: number;
    table_page: number;
  };
};

type PlotWindow = [left: number, right: number, bottom: number, top: number];
type Family = "classes" | "regression" | "novelty";
type Picture = {
  window: PlotWindow;
  family: Family;
  unit: number;
  regions: { label: number; outline: Float32Array | null; core: Float32Array }[];
  curves: { label: number | null; points: Float32Array }[];
};
type Marks = {
  roles: Uint8Array;
  slack_rows: Uint16Array;
  slack: Float32Array;
  feet: Float32Array | null;
};
type Status = { sentence: string; tone: "plain" | "warning" };
type Readout = [label: string, value: string, detail: string];
type Tip = [label: number | null, heading: string, rows: [string, string][]];
type PlotView = {
  status: Status;
  kernel: string;
  classes: number[];
  picture: Picture | null;
  marks: Marks | null;
  ghost: Picture | null;
  is_unfinished: boolean;
  readouts: Readout[];
  formulas: string[];
  figures: (string[] | null)[];
};
/** What Python made of `scene` when asked `ask`. `fitted` are its points, or a sample of them. */
type Shown = {
  plot: PlotView;
  extra: any;
  exhibits: Record<string, Exhibit | null>;
  story?: Story | null;
  is_misfit?: boolean;
  columns: string[];
  scene: Scene;
  fitted: Point[];
  ask: Ask;
};
type Ask = { window: PlotWindow; [more: string]: unknown };
type Probe = { x: number; y: number; row: number | null };

type Still = {
  step: number;
  is_jump: boolean;
  picture: Picture;
  roles: Uint8Array;
  alphas: Uint8Array;
  box: { rows: Pair; bounds: (number | null)[]; start: Pair; unclipped: Pair; end: Pair } | null;
  dual: number;
  primal: number | null;
  violation: number;
  sentence: string;
};
type Replay = {
  rows: Uint16Array;
  stills: Still[];
  largest_alpha: number;
  tolerance: number;
  step_counts: Record<string, number | null>;
  step_budget: number;
  bound_name: string;
};

type Morph = { start: Float64Array[]; end: Float64Array[] };
type Lift = {
  axes: string[];
  points: Morph;
  sheet: Morph | null;
  sheet_side: number | null;
  boundary: Morph;
  box: Morph;
  is_to_scale: boolean;
  planes: Float64Array[][];
};
type Spectrum = {
  rows: Uint16Array;
  matrix: Float64Array[];
  eigenvalues: Float64Array;
  ranks: Uint16Array;
};
type LiftView = {
  name: string;
  choices: [string, string, string][];
  status: Status;
  formulas: string[];
  lift: Lift | null;
  spectrum: Spectrum | null;
  rows: Uint16Array | null;
  roles: Uint8Array | null;
  facts: { third_column?: number };
};

type Comparison = {
  verdict: Status;
  picture: Picture | null;
  marks: Marks | null;
  is_unfinished: boolean;
  table: [string, string, string][];
  alphas: [string, string, string][];
  n_points: number;
  code: string;
};

type Stroke = {
  kind: "line" | "dashes" | "arrow" | "area" | "hatch" | "dots" | "rings" | "text";
  points: Float32Array;
  ink: "ink" | "muted" | "accent" | "paper" | number;
  size: number;
  alpha: number;
  text: string;
};
type Change = Record<string, Value>;
type Cell = {
  text: string;
  shade?: number;
  label?: number;
  change?: Change;
  hint?: string;
  is_strong?: boolean;
  is_chosen?: boolean;
};
type Scale = { title: string; low: number; high: number; is_log: boolean };
type Chart = { title: string; x: Scale; y: Scale; strokes: Stroke[]; is_square: boolean };
type Thumbnail = {
  title: string;
  caption: string;
  strokes: Stroke[];
  change: Change | null;
  is_chosen: boolean;
};
type Block =
  | { kind: "words"; text: string; is_warning: boolean }
  | { kind: "maths"; pieces: string[] }
  | { kind: "grid"; caption: string; head: (Cell | string)[]; rows: (Cell | string)[][] }
  | ({ kind: "chart" } & Chart)
  | { kind: "gallery"; thumbnails: Thumbnail[] }
  | { kind: "action"; label: string; change: Change }
  | { kind: "copy"; label: string; text: string }
  | { kind: "progress"; share: number; is_running: boolean };
type Exhibit = {
  blocks: Block[];
  strokes: Stroke[];
  handles: [x: number, y: number, name: string][];
  is_partial: boolean;
};
type Handle = { overlay: string; index: number; name: string; pixel: Pair; spots: Pair[] };

type Step = {
  slug: string;
  title: string;
  controls: string[];
  beside: string[];
  below: string[];
  has_lift: boolean;
  prompt: string;
  is_challenge: boolean;
};
type Story = {
  slug: string;
  text: string;
  maths: string[];
  answer: string;
  progress: string;
  is_met: boolean;
};

type Choice = {
  sheet: string | null;
  label: number | null;
  features: number[] | null;
  uses_components: boolean;
  standardises: boolean;
  may_sample: boolean;
  held_out: number | null;
};
type Preview = {
  choice: Choice;
  scene: Scene | null;
  summary: string;
  problem: string;
  offers_sample: boolean;
  sheets: string[];
  columns: [name: string, isNumeric: boolean, cells: string[]][];
};
/** `content` is base64. */
type UserFile = { name: string; content: string; id: number; choice: Partial<Choice> };

type Box = [left: number, top: number, width: number, height: number];
type Paint = { fill?: string; stroke?: string; width?: number; dash?: number[]; alpha?: number };
/** Positions are pixels, as x, y, x, y…; in a path, NaN lifts the pen. */
type Item =
  | ({ kind: "path"; points: ArrayLike<number> } & Paint)
  | ({ kind: "marks"; points: ArrayLike<number>; shape: string; size: number } & Paint)
  | TextItem
  | { kind: "group"; items: Item[]; clip?: Box; mask?: ArrayLike<number>; alpha?: number };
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
  /** Of more than two classes, it shows one pair's machine, all of them, or what the user chose. */
  classes?: "pair" | "all";
  /** It stands in for the sidebar. */
  side?: Part;
  hasOwnKernel?(): unknown;
  close?(): void;
};
type Bench = import("./bench.js").Bench;
type Frame = import("./plot/frame.js").Frame;
type Theme = import("./theme.js").Theme;
