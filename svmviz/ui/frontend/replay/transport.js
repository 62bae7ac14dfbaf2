// Play, pause, step, scrub and speed.

import { group, h, rebuilt, setAttribute, setEnabled, setText } from "../dom.js";
import { counted } from "../format.js";
import { icon } from "../icons.js";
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
    const [step, steps] = [still, replay.stills[player.last]].map((each) => counted(each.step));
    return still.is_jump ? "Jump" : `Step ${step} of ${steps}${replay.thinning ? ", thinned" : ""}`;
  };
  const place = h("span", { "data-testid": "step" });
  const speeds = [0.25, 0.5, 1, 2, 4, 8];
  return group(
    h("div", { class: "row transport" }),
    button(
      "Step back",
      {
        icon: "previous",
        isBare: true,
        repeats: true,
        isEnabled: () => player.still && player.position,
      },
      () => player.seek(player.position - 1),
    ),
    playOrPause(player),
    button(
      "Step forward",
      { icon: "next", isBare: true, repeats: true, isEnabled: () => player.position < player.last },
      () => player.seek(player.position + 1),
    ),
    scrubber,
    {
      element: place,
      update: () => {
        setText(place, counter());
        place.title = player.replay?.thinning ?? "";
      },
    },
    dropdown(
      "Speed",
      () => speeds.map((speed) => [speed, `${speed}×`]),
      () => player.speed,
      (speed) => (player.speed = speed),
    ),
  );
}

/** One button for both, so that it keeps the focus. @param {import("./player.js").Player} player @returns {Part} */
function playOrPause(player) {
  const click = () => (player.isPlaying ? player.seek(player.position) : player.play());
  const element = h("button", { type: "button", "data-repeats": "", click });
  const face = rebuilt(
    element,
    () => [player.isPlaying],
    (isPlaying) => [icon(isPlaying ? "pause" : "play")],
  );
  const update = () => {
    face.update();
    for (const name of ["title", "aria-label"])
      setAttribute(element, name, player.isPlaying ? "Pause" : "Play the steps");
    setEnabled(element, player.still);
    if (player.wantsFocus && player.still) {
      element.focus();
      player.wantsFocus = false;
    }
  };
  return { element, update };
}
