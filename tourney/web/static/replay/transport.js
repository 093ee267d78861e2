// The controls under the picture that both pages have: play, the time line, the clock, sound and the player's health.
import { clock, notify, part, write } from "./page.js";

/** `current` gives the screening, if there is one. `reach` is how far into it one may seek. */
export function connectTransport(current, reach = () => Infinity) {
  const seek = (time) => current()?.seek(Math.min(time, reach()));
  part("play").onclick = () => current()?.togglePlay();
  part("scrub").oninput = ({ target }) => seek(target.valueAsNumber);
  onKeys({ Space: () => current()?.togglePlay(), ArrowLeft: () => nudge(-5), ArrowRight: () => nudge(5) });
  const nudge = (seconds) => current() && seek(current().time + seconds * current().heading.pace);

  return function refresh() {
    const { time, playing, ended, heading, subject, problem, loading, stage, speed } = current();
    write(part("play"), playing ? "Pause" : ended ? "Again" : "Play");
    Object.assign(part("scrub"), { max: heading.length, value: time });
    write(part("clock"), `${clock(time / heading.pace)} / ${clock(heading.length / heading.pace)}`);
    write(part("vitals"), subject ? `Health ${subject.health} · Armour ${subject.armour}` : loading ? "" : "Dead");
    notify(part("notice"), problem ?? (loading ? "Loading…" : null));
    stage.setVolume(speed > 2 ? 0 : part("volume").valueAsNumber);
  };
}

/** By key code. Keys are left alone where they already mean something. */
export function onKeys(actions) {
  addEventListener("keydown", (event) => {
    const { target, code } = event;
    const isBusy = target.matches(`textarea, select, input:not(#scrub)${code === "Space" ? ", form button" : ""}`);
    if (!actions[code] || isBusy || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[code]();
  });
}
