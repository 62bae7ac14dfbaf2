// Written by `python -m scripts.frontend` from the Python types. Do not edit.

declare namespace Py {
  type AnyRequest = Hello | OpenLink | RunCommand | Show | MakeLink | Probe | Share | ExportCsv | FindDispensable | ReadFile | ForgetFile;
  type AnyReply = Welcome | NewScene | Shown | Link | Probed | Shared | Csv | Dispensable | FilePreview | Done | Busy | Lost | Refused | Invalid;
  type SceneCommand = Load | Resample | HoldOut | Columns | Standardise | Gamma | Width | Frame | Visit | Reveal;
  type AnyQuery = PlaygroundQuery | SolverQuery | LiftQuery | CompareQuery | MulticlassQuery | TuneQuery | LessonsQuery;
  type AnyView = PlaygroundView | SolverView | LiftView | CompareView | MulticlassView | TuneView | LessonsView | MisfitView;
  type ReplyTo = {
    Hello: Welcome;
    OpenLink: NewScene;
    RunCommand: NewScene;
    Show: Shown;
    MakeLink: Link;
    Probe: Probed;
    Share: Shared;
    ExportCsv: Csv;
    FindDispensable: Dispensable;
    ReadFile: FilePreview;
    ForgetFile: Done;
  };
  type Action = {
    readonly kind: "action";
    readonly label: string;
    readonly change: Partial<Settings>;
  };
  type Annotation = {
    readonly kind: "pen" | "arrow" | "text";
    readonly spots: Array<[number, number]>;
    readonly text: string;
    readonly is_on_line: boolean;
  };
  type Answer = {
    readonly id: string;
    readonly reply: Welcome | NewScene | Shown | Link | Probed | Shared | Csv | Dispensable | FilePreview | Done | Busy | Lost | Refused | Invalid;
    readonly revision: string | null;
  };
  type Arrow = {
    readonly name: string;
    readonly ends: Morph;
  };
  type Busy = {
    readonly type: "Busy";
    readonly sentence: string;
    readonly retry_ms: number;
    readonly share: number | null;
    readonly view: PlaygroundView | SolverView | LiftView | CompareView | MulticlassView | TuneView | LessonsView | MisfitView | null;
  };
  type Call = {
    readonly id: string;
    readonly request: Hello | OpenLink | RunCommand | Show | MakeLink | Probe | Share | ExportCsv | FindDispensable | ReadFile | ForgetFile;
    readonly edit?: Edit | null;
  };
  type Catalogue = {
    readonly controls: Record<string, Control>;
    readonly kernel_settings: Array<KernelSetting>;
    readonly families: Record<"svc" | "nu_svc" | "svr" | "nu_svr" | "one_class", "classes" | "regression" | "novelty">;
    readonly presets: Array<Example>;
    readonly overlays: Record<string, [string, string]>;
    readonly pages: Record<"playground" | "solver" | "lift" | "compare" | "multiclass" | "tune" | "lessons", string>;
    readonly classics: Record<string, [string, Partial<Settings>]>;
    readonly lessons: Array<LessonOutline>;
    readonly openings: Record<"playground" | "solver" | "lift" | "compare" | "multiclass" | "tune" | "lessons", Scene>;
    readonly address: string | null;
    readonly blank: Scene;
    readonly limits: InputLimits;
  };
  type Cell = {
    readonly text: string;
    readonly shade?: number;
    readonly label?: number | null;
    readonly change?: Partial<Settings> | null;
    readonly hint?: string;
    readonly is_strong?: boolean;
    readonly is_chosen?: boolean;
  };
  type Chart = {
    readonly kind: "chart";
    readonly title: string;
    readonly x: Scale;
    readonly y: Scale;
    readonly strokes: Array<Stroke>;
    readonly is_square: boolean;
  };
  type Choice = {
    readonly sheet: string | null;
    readonly header_row: number | null;
    readonly decimal_mark: "." | "," | null;
    readonly label: number | null;
    readonly features: Array<number> | null;
    readonly family: "regression" | "novelty" | null;
    readonly uses_components: boolean;
    readonly standardises: boolean;
    readonly may_sample: boolean;
    readonly held_out: number | null;
  };
  type Choices = {
    readonly columns: Array<string>;
    readonly overlays: Array<string>;
    readonly pairs: Array<[number, number] | null>;
    readonly strategies: Array<string>;
    readonly strategy: "ovo" | "tournament" | "ova" | "crammer-singer" | "weston-watkins";
    readonly order: Array<number>;
    readonly sigma: number;
  };
  type Columns = {
    readonly do: "columns";
    readonly columns: [number, number];
  };
  type CompareQuery = {
    readonly page: "compare";
    readonly window: Window;
    readonly is_moving?: boolean;
    readonly wants_reference?: boolean;
    readonly wants_code?: boolean;
    readonly table?: number | null;
  };
  type CompareView = {
    readonly page: "compare";
    readonly plot: PlotView;
    readonly exhibits: Record<string, Display | null>;
    readonly comparison: Comparison | null;
  };
  type Comparison = {
    readonly verdict: Status;
    readonly picture: Picture | null;
    readonly marks: Marks | null;
    readonly is_unfinished: boolean;
    readonly table: Array<[string, string, string]>;
    readonly alphas: Array<[string, string, string]>;
    readonly n_points: number;
    readonly code: string;
  };
  type Control = {
    readonly label: string;
    readonly hint: string;
    readonly caption?: string;
    readonly range?: [number, number] | null;
    readonly is_whole?: boolean;
    readonly slide?: [number, number] | null;
    readonly log?: boolean;
    readonly step?: number | null;
    readonly options?: Array<[boolean | number | string | null, string]> | null;
    readonly is_list?: boolean;
    readonly when?: Array<Record<string, Array<boolean | number | string | null>>> | null;
  };
  type Copy = {
    readonly kind: "copy";
    readonly label: string;
    readonly text: string;
  };
  type Csv = {
    readonly type: "Csv";
    readonly text: string;
  };
  type Curve = {
    readonly label: number | null;
    readonly points: Float32Array;
  };
  type Dispensable = {
    readonly type: "Dispensable";
    readonly rows: Array<number>;
    readonly remark: string;
  };
  type Display = {
    readonly blocks: Array<Words | Maths | Grid | Chart | Gallery | Action | Copy | Progress>;
    readonly strokes: Array<Stroke>;
    readonly handles: Array<Handle>;
  };
  type Done = {
    readonly type: "Done";
  };
  type Edit = {
    readonly base?: string | null;
    readonly changes?: Partial<Scene>;
    readonly splice?: Splice | null;
  };
  type Example = {
    readonly name: string;
    readonly label: string;
    readonly group: string;
    readonly note: string;
    readonly is_random: boolean;
  };
  type ExportCsv = {
    readonly type: "ExportCsv";
    readonly page: "playground" | "solver" | "lift" | "compare" | "multiclass" | "tune" | "lessons";
    readonly still?: number | null;
  };
  type Extent = {
    readonly across: number;
    readonly away: number;
    readonly low: number;
    readonly high: number;
  };
  type FilePreview = {
    readonly type: "FilePreview";
    readonly preview: Preview | null;
    readonly received: number;
  };
  type FindDispensable = {
    readonly type: "FindDispensable";
    readonly page: "playground" | "solver" | "lift" | "compare" | "multiclass" | "tune" | "lessons";
  };
  type ForgetFile = {
    readonly type: "ForgetFile";
  };
  type Frame = {
    readonly do: "frame";
  };
  type Gallery = {
    readonly kind: "gallery";
    readonly thumbnails: Array<Thumbnail>;
  };
  type Gamma = {
    readonly do: "gamma";
  };
  type Grid = {
    readonly kind: "grid";
    readonly caption: string;
    readonly head: Array<Cell | string>;
    readonly rows: Array<Array<Cell | string>>;
  };
  type Handle = [x: number, y: number, name: string];
  type Hello = {
    readonly type: "Hello";
  };
  type HoldOut = {
    readonly do: "holdout";
    readonly share: number;
    readonly seed?: number;
  };
  type InputLimits = {
    readonly points: number;
    readonly classes: number;
    readonly coordinate: number;
    readonly bytes: number;
    readonly name: number;
    readonly note: number;
    readonly table_page: number;
  };
  type Invalid = {
    readonly type: "Invalid";
    readonly sentence: string;
  };
  type KernelSetting = {
    readonly name: string;
    readonly kernel: string;
    readonly parameter: string;
  };
  type LegendEntry = {
    readonly sample: "class" | "held" | "ghost" | "boundary" | "margin" | "on_edge" | "at_bound" | "segment" | "halo" | "wrong";
    readonly text: string;
    readonly brief?: string;
    readonly layer?: "fit" | "margin" | "support" | "slack" | "wrong" | null;
    readonly label?: number | null;
  };
  type LessonOutline = {
    readonly title: string;
    readonly steps: Array<StepOutline>;
  };
  type LessonsQuery = {
    readonly page: "lessons";
    readonly window: Window;
    readonly is_moving?: boolean;
    readonly wants_figures?: boolean;
    readonly search?: "auto" | "run" | "stop";
  };
  type LessonsView = {
    readonly page: "lessons";
    readonly plot: PlotView;
    readonly exhibits: Record<string, Display | null>;
    readonly lifted: Lifted | null;
    readonly story: Story | null;
  };
  type Lift = {
    readonly dimensions: number;
    readonly points: Morph;
    readonly sheet: Sheet | null;
    readonly curves: Array<Morph>;
    readonly cuts: Array<Morph>;
    readonly axes: Array<Arrow>;
    readonly has_origin: boolean;
    readonly input_axes: Array<Arrow>;
    readonly extents: [Extent, Extent, Extent];
    readonly rim: Float32Array;
    readonly edge: number;
    readonly is_to_scale: boolean;
    readonly eye: [number, number, number] | null;
  };
  type LiftQuery = {
    readonly page: "lift";
    readonly window: Window;
    readonly is_moving?: boolean;
    readonly is_hurried?: boolean;
  };
  type LiftView = {
    readonly page: "lift";
    readonly plot: PlotView;
    readonly exhibits: Record<string, Display | null>;
    readonly lifted: Lifted | null;
  };
  type Lifted = {
    readonly name: string;
    readonly choices: Array<[string, string, string]>;
    readonly status: Status;
    readonly formulas: Array<string>;
    readonly lift: Lift | null;
    readonly spectrum: Spectrum | null;
    readonly rows: Uint16Array | null;
    readonly roles: Uint8Array | null;
    readonly facts: Record<string, number | string>;
  };
  type Link = {
    readonly type: "Link";
    readonly text: string | null;
  };
  type Load = {
    readonly do: "load";
    readonly preset: string;
    readonly settings?: Record<string, boolean | number | string | null>;
  };
  type Lost = {
    readonly type: "Lost";
  };
  type MakeLink = {
    readonly type: "MakeLink";
  };
  type Marks = {
    readonly roles: Uint8Array;
    readonly slack_rows: Uint16Array;
    readonly slack: Float32Array;
    readonly feet: Float32Array | null;
  };
  type Maths = {
    readonly kind: "maths";
    readonly pieces: Array<string>;
  };
  type MisfitView = {
    readonly page: "misfit";
    readonly plot: PlotView;
    readonly exhibits: Record<string, Display | null>;
  };
  type Morph = {
    readonly flat: Float32Array;
    readonly risen: Float32Array;
    readonly level: Float32Array;
  };
  type MulticlassQuery = {
    readonly page: "multiclass";
    readonly window: Window;
    readonly is_moving?: boolean;
    readonly wants_machines?: boolean;
  };
  type MulticlassView = {
    readonly page: "multiclass";
    readonly plot: PlotView;
    readonly exhibits: Record<string, Display | null>;
  };
  type NewScene = {
    readonly type: "NewScene";
    readonly scene: Scene;
    readonly remark: string;
  };
  type OpenLink = {
    readonly type: "OpenLink";
    readonly text: string;
  };
  type Orbit = {
    readonly azimuth: number;
    readonly elevation: number;
    readonly zoom: number;
  };
  type PairBox = {
    readonly rows: [number, number];
    readonly bounds: [number | null, number | null];
    readonly start: [number, number];
    readonly unclipped: [number, number];
    readonly end: [number, number];
  };
  type Picture = {
    readonly window: Window;
    readonly family: "classes" | "regression" | "novelty";
    readonly regions: Array<Region>;
    readonly curves: Array<Curve>;
    readonly unit: number;
    readonly curve_title: string;
    readonly tube: Float32Array | null;
  };
  type Piece = {
    readonly start: number;
    readonly content: string;
  };
  type PlaygroundQuery = {
    readonly page: "playground";
    readonly window: Window;
    readonly is_moving?: boolean;
    readonly table?: number | null;
    readonly wants_working?: boolean;
  };
  type PlaygroundView = {
    readonly page: "playground";
    readonly plot: PlotView;
    readonly exhibits: Record<string, Display | null>;
    readonly multiplier_name: string;
    readonly figures: Array<[string, string, string] | null>;
  };
  type PlotView = {
    readonly status: Status;
    readonly kernel: string;
    readonly choices: Choices;
    readonly legend: Array<LegendEntry>;
    readonly sample: Uint16Array | null;
    readonly ghost: Picture | null;
    readonly classes: Array<number>;
    readonly picture: Picture | null;
    readonly marks: Marks | null;
    readonly is_unfinished: boolean;
    readonly readouts: Array<Readout>;
    readonly formulas: Array<string>;
  };
  type Preview = {
    readonly choice: Choice;
    readonly scene: Scene | null;
    readonly summary: string;
    readonly problem: string;
    readonly offers_sample: boolean;
    readonly sheets: Array<string>;
    readonly columns: Array<PreviewColumn>;
    readonly top_rows: Array<PreviewRow>;
    readonly header_row: number | null;
    readonly decimal_mark: "." | "," | null;
    readonly families: Array<"regression" | "novelty">;
    readonly has_split: boolean;
  };
  type PreviewColumn = {
    readonly name: string;
    readonly is_numeric: boolean;
    readonly cells: Array<string>;
    readonly set_aside: string;
    readonly fault: string;
    readonly can_be_class: boolean;
  };
  type PreviewRow = {
    readonly line: number;
    readonly cells: Array<string>;
  };
  type Probe = {
    readonly type: "Probe";
    readonly page: "playground" | "solver" | "lift" | "compare" | "multiclass" | "tune" | "lessons";
    readonly x: number;
    readonly y: number;
    readonly row?: number | null;
  };
  type Probed = {
    readonly type: "Probed";
    readonly tip: Tip | null;
  };
  type Progress = {
    readonly kind: "progress";
    readonly share: number;
    readonly is_running: boolean;
  };
  type ReadFile = {
    readonly type: "ReadFile";
    readonly upload: string;
    readonly name: string;
    readonly size: number;
    readonly choice?: Choice | null;
    readonly piece?: Piece | null;
  };
  type Readout = [label: string, value: string, detail: string, is_folded: boolean];
  type Refused = {
    readonly type: "Refused";
    readonly sentence: string;
  };
  type Region = {
    readonly label: number;
    readonly outline: Float32Array | null;
    readonly core: Float32Array;
  };
  type Replay = {
    readonly rows: Uint16Array;
    readonly stills: Array<Still>;
    readonly largest_alpha: number;
    readonly tolerance: number;
    readonly step_counts: Record<string, number | null>;
    readonly step_budget: number;
    readonly bound_name: string;
    readonly thinning: string;
  };
  type Resample = {
    readonly do: "resample";
    readonly source: Source;
  };
  type Reveal = {
    readonly do: "reveal";
  };
  type RunCommand = {
    readonly type: "RunCommand";
    readonly command: Load | Resample | HoldOut | Columns | Standardise | Gamma | Width | Frame | Visit | Reveal;
  };
  type Scale = {
    readonly title: string;
    readonly low: number;
    readonly high: number;
    readonly is_log: boolean;
  };
  type Scaling = {
    readonly shift: [number, number];
    readonly scale: [number, number];
  };
  type Scene = {
    readonly points: Array<[number, number, number]>;
    readonly settings: Settings;
    readonly source: Source;
    readonly classes: Array<string>;
    readonly axes: [string, string];
    readonly scaling: Scaling | null;
    readonly view: View;
    readonly pair: [number, number] | null;
    readonly hidden: Array<"fit" | "margin" | "support" | "slack" | "wrong">;
    readonly camera: Array<number> | null;
    readonly orbit: Orbit | null;
    readonly is_projected: boolean;
    readonly split: Split;
    readonly order: Array<number>;
    readonly overlays: Record<string, Array<[number, number]>>;
    readonly title: string;
    readonly note: string;
    readonly step: string;
    readonly is_revealed: boolean;
    readonly pinned: Scene | null;
    readonly annotations: Array<Annotation>;
  };
  type Settings = {
    readonly dimensions: 1 | 2;
    readonly model: "svc" | "nu_svc" | "svr" | "nu_svr" | "one_class";
    readonly kernel: "linear" | "poly" | "rbf" | "sigmoid" | "laplacian";
    readonly is_kernel_chosen: boolean;
    readonly C: number;
    readonly is_hard: boolean;
    readonly nu: number;
    readonly epsilon: number;
    readonly rbf_gamma: number;
    readonly degree: number;
    readonly poly_gamma: number;
    readonly poly_coef0: number;
    readonly sigmoid_gamma: number;
    readonly sigmoid_coef0: number;
    readonly laplacian_gamma: number;
    readonly loss: "hinge" | "squared_hinge";
    readonly is_balanced: boolean;
    readonly multiclass: "ovo" | "tournament" | "ova" | "crammer-singer" | "weston-watkins";
    readonly folds: number;
    readonly ridge_penalty: number;
    readonly sample_round: number;
    readonly missing_share: number;
    readonly multiplier: "α" | "λ";
    readonly shows_strategies: boolean;
    readonly shows_scores: boolean;
    readonly positive_class: number | null;
    readonly pair_rule: "random" | "most_violating" | "second_order";
    readonly lift: "auto" | "surface" | "true" | "matrix" | "quadratic" | "bowl" | "off_centre" | "parabola" | "textbook" | "cubic" | "third";
    readonly third_column: number | null;
    readonly has_sheet: boolean;
    readonly is_overlaid: boolean;
  };
  type Share = {
    readonly type: "Share";
    readonly prefix: string;
  };
  type Shared = {
    readonly type: "Shared";
    readonly address: string | null;
    readonly qr: Array<string> | null;
  };
  type Sheet = {
    readonly vertices: Morph;
    readonly faces: Uint16Array;
    readonly bands: Uint8Array;
    readonly grid: Morph;
    readonly layers: number;
  };
  type Show = {
    readonly type: "Show";
    readonly query: PlaygroundQuery | SolverQuery | LiftQuery | CompareQuery | MulticlassQuery | TuneQuery | LessonsQuery;
    readonly wants_link?: boolean;
  };
  type Shown = {
    readonly type: "Shown";
    readonly view: PlaygroundView | SolverView | LiftView | CompareView | MulticlassView | TuneView | LessonsView | MisfitView;
    readonly link: Link | null;
  };
  type SolverQuery = {
    readonly page: "solver";
    readonly window: Window;
    readonly is_moving?: boolean;
    readonly wants_replay?: boolean;
  };
  type SolverView = {
    readonly page: "solver";
    readonly plot: PlotView;
    readonly exhibits: Record<string, Display | null>;
    readonly replay: Replay | null;
  };
  type Source = {
    readonly preset: string;
    readonly size: number;
    readonly noise: number;
    readonly seed: number;
    readonly columns: [number, number];
    readonly note: string;
    readonly is_private: boolean;
  };
  type Spectrum = {
    readonly rows: Uint16Array;
    readonly matrix: Array<Float64Array>;
    readonly eigenvalues: Float64Array;
    readonly ranks: Uint16Array;
  };
  type Splice = {
    readonly start: number;
    readonly stop: number;
    readonly points: Array<[number, number, number]>;
  };
  type Split = {
    readonly share: number;
    readonly seed: number;
    readonly rows: Array<number>;
    readonly is_fixed: boolean;
  };
  type Standardise = {
    readonly do: "standardise";
    readonly is_on: boolean;
  };
  type Status = {
    readonly sentence: string;
    readonly tone: "plain" | "warning";
  };
  type StepOutline = {
    readonly slug: string;
    readonly title: string;
    readonly controls: Array<string>;
    readonly beside: Array<string>;
    readonly below: Array<string>;
    readonly has_lift: boolean;
    readonly prompt: string;
    readonly is_challenge: boolean;
  };
  type Still = {
    readonly step: number;
    readonly is_jump: boolean;
    readonly picture: Picture;
    readonly roles: Uint8Array;
    readonly alphas: Uint8Array;
    readonly box: PairBox | null;
    readonly dual: number;
    readonly primal: number | null;
    readonly violation: number;
    readonly sentence: string;
  };
  type Story = {
    readonly slug: string;
    readonly text: string;
    readonly maths: Array<string>;
    readonly answer: string;
    readonly progress: string;
    readonly is_met: boolean;
  };
  type Stroke = {
    readonly kind: "line" | "dashes" | "arrow" | "area" | "hatch" | "dots" | "rings" | "text";
    readonly points: Float32Array;
    readonly ink: "ink" | "muted" | "accent" | "paper" | number;
    readonly size: number;
    readonly alpha: number;
    readonly text: string;
  };
  type Thumbnail = {
    readonly title: string;
    readonly caption: string;
    readonly strokes: Array<Stroke>;
    readonly change: Partial<Settings> | null;
    readonly is_chosen: boolean;
  };
  type Tip = [label: number | null, heading: string, rows: Array<[string, string]>];
  type TuneQuery = {
    readonly page: "tune";
    readonly window: Window;
    readonly is_moving?: boolean;
    readonly wants_scores?: boolean;
    readonly search?: "auto" | "run" | "stop";
  };
  type TuneView = {
    readonly page: "tune";
    readonly plot: PlotView;
    readonly exhibits: Record<string, Display | null>;
  };
  type View = {
    readonly centre: [number, number];
    readonly reach: [number, number];
    readonly aspect: number;
  };
  type Visit = {
    readonly do: "visit";
    readonly step: string;
  };
  type Welcome = {
    readonly type: "Welcome";
    readonly catalogue: Catalogue;
    readonly opening_scene: Scene;
    readonly launch_file: string | null;
  };
  type Width = {
    readonly do: "width";
    readonly sigma: number;
  };
  type Window = [left: number, right: number, bottom: number, top: number];
  type Words = {
    readonly kind: "words";
    readonly text: string;
    readonly is_warning: boolean;
  };
}
