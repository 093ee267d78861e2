// The controls under the picture that both pages have: play, the time line, the clock, sound and the player's health.
import { onKeys } from "./shortcuts.js";
import { clock, notify, part, write } from "./page.js";

/** `current` gives the replayPlayer, if there is one. `reach` is how far into it one may seek. */
export function connectTransport(current, reach = () => Infinity) {
  const seek = (time) => current()?.seek(Math.min(time, reach()));
  part("play").onclick = () => current()?.togglePlay();
  part("scrub").oninput = ({ target }) => seek(target.valueAsNumber);
  onKeys({ Space: () => current()?.togglePlay(), ArrowLeft: () => nudge(-5), ArrowRight: () => nudge(5) });
  const nudge = (seconds) => current() && seek(current().time + seconds * current().heading.pace);

  return function refresh() {
    const { time, playing, ended, heading, subject, holdUp, loading, renderer, speed } = current();
    write(part("play"), playing ? "Pause" : ended ? "Again" : "Play");
    Object.assign(part("scrub"), { max: heading.length, value: time });
    write(part("clock"), `${clock(time / heading.pace)} / ${clock(heading.length / heading.pace)}`);
    write(part("vitals"), subject ? `Health ${subject.health} · Armour ${subject.armour}` : loading ? "" : "Dead");
    notify(part("notice"), holdUp);
    renderer.setVolume(speed > 2 ? 0 : part("volume").valueAsNumber);
  };
}
