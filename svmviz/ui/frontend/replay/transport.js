// Play, pause, step, scrub and speed.

import { group, h, live, when } from "../dom.js";
import { button, dropdown } from "../panels/controls.js";

/** @param {import("./player.js").Player} player @returns {Part} */
export function transport(player) {
  const track = h("input", {
    type: "range",
    min: 0,
    step: 1,
    "aria-label": "Step",
    input: () => player.seek(track.valueAsNumber),
  });
  const scrubber = {
    element: track,
    update() {
      track.disabled = !player.replay;
      if (player.replay) Object.assign(track, { max: player.last, value: player.position });
    },
  };
  const counter = () => {
    const { still, replay } = player;
    if (!still || !replay) return "";
    const [step, steps] = [still, replay.stills[player.last]].map((each) =>
      each.step.toLocaleString("en"),
    );
    return still.is_jump ? "Jump" : `Step ${step} of ${steps}`;
  };
  const speeds = ["0.25", "0.5", "1", "2", "4", "8"];
  return group(
    h("div", { class: "row transport" }),
    button(
      "Step back",
      { icon: "previous", isBare: true, isEnabled: () => player.still && player.position },
      () => player.seek(player.position - 1),
    ),
    when(
      () => !player.isPlaying,
      button("Play the steps", { icon: "play", isBare: true, isEnabled: () => player.still }, () =>
        player.play(),
      ),
    ),
    when(
      () => player.isPlaying,
      button("Pause", { icon: "pause", isBare: true }, () => player.seek(player.position)),
    ),
    button(
      "Step forward",
      { icon: "next", isBare: true, isEnabled: () => player.position < player.last },
      () => player.seek(player.position + 1),
    ),
    scrubber,
    live(h("span", { "data-testid": "step" }), counter),
    dropdown(
      "Speed",
      () => speeds.map((speed) => [speed, `${speed}×`]),
      () => String(player.speed),
      (speed) => (player.speed = Number(speed)),
    ),
  );
}
