import { group, h, when } from "../dom.js";
import { button, segments } from "../panels/controls.js";
import { legend } from "../panels/legend.js";
import { calm, figures, formula, sentence } from "../panels/readouts.js";
import { table } from "../panels/table.js";
import { toolbar } from "../panels/toolbar.js";
import { Plot } from "../plot/plot.js";
import { withoutIds } from "../store.js";

/** @param {Bench} bench @returns {Page} */
export function playground(bench) {
  const plot = new Plot(bench);
  const points = table(plot);
  /** @type {Value} */ let tab = "fit";
  plot.ask = () => ({ table: tab === "table" ? points.first() : null });

  const tabs = segments(
    {
      label: "Panel",
      hint: "The fit's figures, or the points as a table",
      options: [
        ["fit", "Fit"],
        ["table", "Table"],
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
        pinned: { ...scene, points: withoutIds(scene.points), pinned: null },
      })),
  );
  const unpin = button("Unpin", { icon: "close", isBare: true }, () =>
    bench.store.edit(() => ({ pinned: null })),
  );

  const invitation = () =>
    bench.store.past.length || !bench.shown?.plot.picture
      ? undefined
      : `${bench.shown.plot.status.sentence} Click to add a point, or drag one.`;

  return group(
    h("main", { class: "page playground" }),
    group(
      h("div", { class: "stage" }),
      toolbar(plot),
      plot,
      calm(
        bench,
        group(
          h("div", { class: "strip" }),
          formula(() => bench.shown?.plot.formulas),
          sentence(bench, invitation),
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
          calm(bench, figures(bench)),
          legend(bench),
          group(
            h("div", { class: "row outlined" }),
            pin,
            when(() => bench.scene.pinned, unpin),
          ),
        ),
      ),
      when(() => tab === "table", points),
    ),
  );
}
