// The replay page.
// The address remembers the round, the moment and the view, so a reload or a bookmark comes back to them.
import { ask } from "./asking.js";
import { make, notify, part, write } from "./page.js";
import { Screening } from "./screening.js";
import { Story } from "./story.js";
import { connectTransport, onKeys } from "./transport.js";

let screening = null;
let story = null;
const refreshTransport = connectTransport(() => screening);

async function open(key, place = new URLSearchParams()) {
  screening?.dispose();
  screening = story = null;
  part("round").value = key;
  for (const id of ["players", "votes", "marks", "feed", "subject", "vitals", "clock"]) part(id).replaceChildren();
  notify(part("notice"), "Loading…");
  const heading = await ask(`rounds/${key}`);
  if (part("round").value !== String(key) || screening) return;
  screening = new Screening(part("picture"), heading, (piece) => ask(`rounds/${key}/${piece}`));
  story = new Story(screening);
  screening.follow(story.seats.find((seat) => String(seat) === place.get("seat")) ?? story.seats[0]);
  screening.seek(Number(place.get("t")) || 0);
  screening.playing = !place.has("t");
  if (place.has("view")) part("view").value = place.get("view") === "first" ? "first" : "third";
  screening.onFrame = () => {
    Object.assign(screening, { speed: Number(part("speed").value), firstPerson: part("view").value === "first" });
    refreshTransport();
    story.refresh();
  };
}

function remember() {
  if (!screening) return;
  const place = {
    round: part("round").value,
    t: screening.time.toFixed(2),
    seat: screening.followed,
    view: part("view").value,
  };
  const hash = `#${new URLSearchParams(place)}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
}

function step(select, by) {
  select.selectedIndex = Math.min(select.length - 1, Math.max(0, select.selectedIndex + by));
}

const fail = (error) => notify(part("notice"), error.message);
const followNext = (by) =>
  screening?.follow(story.seats.at((story.seats.indexOf(screening.followed) + by) % story.seats.length));

async function start() {
  const { file, rehearsal, rounds } = await ask("rounds");
  document.title = `${file} · replay`;
  write(part("file"), file);
  part("rehearsal").hidden = !rehearsal;
  part("round").append(
    ...rounds.map(({ key, round, map, scored, finished }) =>
      make(
        "option",
        { value: key },
        `Round ${round} · ${map}${!scored ? " (not scored)" : finished ? "" : " (cut short)"}`,
      ),
    ),
  );
  const openAddress = () => {
    const place = new URLSearchParams(location.hash.slice(1));
    const playable = rounds.filter((round) => !round.problem);
    const chosen =
      rounds.find(({ key }) => String(key) === place.get("round")) ??
      playable.find((round) => round.scored) ??
      playable[0];
    open(chosen.key, place).catch(fail);
  };
  addEventListener("hashchange", openAddress);
  openAddress();
}

part("round").onchange = ({ target }) => open(target.value).catch(fail);
part("all-tags").onchange = () => story?.listVotes();
onKeys({
  ArrowUp: () => followNext(-1),
  ArrowDown: () => followNext(1),
  KeyV: () => (part("view").selectedIndex = 1 - part("view").selectedIndex),
  Comma: () => step(part("speed"), -1),
  Period: () => step(part("speed"), 1),
});
setInterval(remember, 1000);
start().catch(fail);
