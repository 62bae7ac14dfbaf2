import { effect, group, h, when } from "../dom.js";
import { exhibit } from "../panels/blocks.js";
import { button, segments, setting } from "../panels/controls.js";
import { openDialog } from "../panels/dialog.js";
import { explore } from "../panels/explore.js";
import { briefLegend, legend } from "../panels/legend.js";
import { calm, figures, formula, sentence } from "../panels/readouts.js";
import { table } from "../panels/table.js";
import { toolbar } from "../panels/toolbar.js";
import { Plot } from "../plot/plot.js";
import { Player } from "../replay/player.js";
import { transport } from "../replay/transport.js";
import { withoutIds } from "../store.js";

/** @param {Bench} bench @returns {Page} */
export function playground(bench) {
  const player = new Player(bench);
  const plot = new Plot(bench, () => player.content());
  plot.isProbeable = () => !player.still;
  /** The replay ends when the points or the settings change. @type {Scene | null} */ let replayed =
    null;
  const isReplaying = () =>
    bench.scene.points === replayed?.points && bench.scene.settings === replayed.settings;
  const points = table(plot);
  /** @type {Value} */ let tab = Object.keys(bench.scene.overlays).some((name) => name !== "ballot")
    ? "explore"
    : "fit";
  /** The dialog's content, while it is open. @type {Part | null} */ let working = null;
  plot.ask = () => ({
    table: tab === "table" ? points.first() : null,
    wants_extra: isReplaying(),
    wants_working: Boolean(working),
  });
  const showWorking = () => {
    working = group(
      h("div", { class: "stack" }),
      group(
        h("div", { class: "row" }),
        h("span", {}, "Write the multipliers as"),
        setting(bench, "multiplier"),
      ),
      exhibit(bench, "working"),
    );
    const dialog = openDialog("The working", working.element);
    dialog.classList.add("wide");
    dialog.addEventListener("close", () => {
      working = null;
      bench.refresh();
    });
    bench.refresh();
  };

  const tabs = segments(
    {
      label: "Panel",
      hint: "The fit's figures, the points as a table, or things to try",
      options: [
        ["fit", "Fit"],
        ["table", "Table"],
        ["explore", "Explore"],
      ],
    },
    () => tab,
    (chosen) => {
      tab = chosen;
      bench.refresh();
    },
  );
  const pin = button(
    "Pin this fit",
    {
      icon: "pin",
      hint: "Keep this boundary as a ghost to compare against",
      isEnabled: () => bench.shown?.plot.picture,
    },
    () =>
      bench.store.edit((scene) => ({
        pinned: {
          ...scene,
          points: withoutIds(scene.points),
          pinned: null,
          overlays: {},
          note: "",
        },
      })),
  );
  const unpin = button("Unpin", { icon: "close", isBare: true }, () =>
    bench.store.edit(() => ({ pinned: null })),
  );

  /** @returns {Status | undefined} */
  const status = () => {
    const own = bench.shown?.plot.status;
    if (player.still) return { sentence: player.still.sentence, tone: "plain" };
    if (bench.store.past.length || !bench.shown?.plot.picture || own?.tone !== "plain") return own;
    return { ...own, sentence: `${own.sentence} Click to add a point, or drag one.` };
  };
  const watch = button(
    "Play",
    {
      icon: "play",
      hint: "Watch SMO find this fit, step by step",
      isEnabled: () => bench.shown?.plot.picture,
    },
    () => {
      replayed = bench.scene;
      player.playWhenReady();
    },
  );
  const stop = button("Close the replay", { icon: "close", isBare: true }, () => {
    replayed = null;
    bench.refresh();
  });

  return group(
    h("main", { class: "page playground" }),
    group(
      h("div", { class: "stage" }),
      player,
      toolbar(plot),
      plot,
      calm(
        bench,
        group(
          h("div", { class: "strip" }),
          when(
            () => !player.still,
            group(
              h("div", { class: "row" }),
              formula(() => bench.shown?.plot.formulas),
              when(
                () => bench.scene.is_projected,
                group(h("div", { class: "headline" }), briefLegend(bench, ["support"])),
              ),
            ),
          ),
          when(
            () => player.still,
            group(h("div", { class: "row replaying" }), transport(player), stop),
          ),
          sentence(bench, status),
        ),
      ),
    ),
    group(
      h("div", { class: "panel stack" }),
      tabs,
      when(
        () => tab === "fit",
        group(
          h("div", { class: "stack fit" }),
          calm(
            bench,
            figures(bench, () => Boolean(player.still)),
          ),
          legend(bench),
          group(
            h("div", { class: "row outlined" }),
            watch,
            pin,
            when(() => bench.scene.pinned, unpin),
          ),
        ),
      ),
      when(() => tab === "table", points),
      when(() => tab === "explore", explore(bench, showWorking)),
      effect(() => working?.update()),
    ),
  );
}
