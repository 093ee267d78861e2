// The controls under the picture that both pages have: play, the seek bar, the clock, sound and the player's health.

import { byId, clock, setMessage, setText } from "../dom.js";
import { onKeys } from "./shortcuts.js";

/** `current` gives the ReplayPlayer, if there is one. `reach` is how far into it one may seek. */
export function connectTransport(current, reach = () => Infinity) {
  const seek = (time) => current()?.seek(Math.min(time, reach()));
  byId("play").onclick = () => current()?.togglePlay();
  byId("scrub").oninput = ({ target }) => seek(target.valueAsNumber);
  onKeys({ Space: () => current()?.togglePlay(), ArrowLeft: () => nudge(-5), ArrowRight: () => nudge(5) });
  const nudge = (seconds) => current() && seek(current().time + seconds * current().info.pace);

  return function refresh() {
    const { time, playing, ended, info, subject, waitReason, loading, renderer, speed } = current();
    setText(byId("play"), playing ? "Pause" : ended ? "Again" : "Play");
    Object.assign(byId("scrub"), { max: info.length, value: time });
    setText(byId("clock"), `${clock(time / info.pace)} / ${clock(info.length / info.pace)}`);
    setText(byId("vitals"), subject ? `Health ${subject.health} · Armour ${subject.armour}` : loading ? "" : "Dead");
    setMessage(byId("notice"), waitReason);
    renderer.setVolume(speed > 2 ? 0 : byId("volume").valueAsNumber);
  };
}
