// The replay page.
// The address remembers the round, the moment and the settings, so a reload or a bookmark comes back to them.

import { byId, make, setMessage, setText } from "../dom.js";
import { load } from "./api.js";
import { ReplayPlayer } from "./player.js";
import { onKeys } from "./shortcuts.js";
import { Timeline } from "./timeline.js";
import { connectTransport } from "./transport.js";

let replayPlayer = null;
let timeline = null;
let opened = null; // the round, moment and seat that were last asked for
const refreshTransport = connectTransport(() => replayPlayer);
const onTrouble = (message) => setMessage(byId("notice"), message);

async function open(place) {
  replayPlayer?.dispose();
  replayPlayer = timeline = null;
  opened = place;
  byId("round").value = place.round;
  for (const id of ["players", "votes", "marks", "feed", "subject", "vitals", "clock"]) byId(id).replaceChildren();
  setMessage(byId("notice"), "Loading…");
  const path = `rounds/${place.round}`;
  const info = await load(path, { isWanted: () => opened === place, onTrouble });
  if (!info) return;
  replayPlayer = new ReplayPlayer(byId("picture"), info, path);
  timeline = new Timeline(replayPlayer);
  replayPlayer.follow(timeline.seats.find((seat) => String(seat) === place.seat) ?? timeline.seats[0]);
  replayPlayer.seek(Number(place.t) || 0);
  replayPlayer.playing = !place.t;
  replayPlayer.onFrame = () => {
    Object.assign(replayPlayer, { speed: Number(byId("speed").value), firstPerson: byId("view").value === "first" });
    refreshTransport();
    timeline.refresh();
  };
}

function remember() {
  if (!opened) return;
  const hash = `#${new URLSearchParams({
    ...opened,
    ...(replayPlayer && { t: replayPlayer.time.toFixed(2), seat: replayPlayer.followed }),
    view: byId("view").value,
    speed: byId("speed").value,
    tags: byId("all-tags").checked ? "all" : "votes",
  })}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
}

function choose(select, value) {
  if ([...select.options].some((option) => option.value === value)) select.value = value;
}

function step(select, by) {
  select.selectedIndex = Math.min(select.length - 1, Math.max(0, select.selectedIndex + by));
}

const fail = (error) => onTrouble(error.message);
const followNext = (by) =>
  replayPlayer?.follow(timeline.seats.at((timeline.seats.indexOf(replayPlayer.followed) + by) % timeline.seats.length));

async function start() {
  const { file, rehearsal, rounds } = await load("rounds", { onTrouble });
  document.title = `${file} · replay`;
  setText(byId("file"), file);
  byId("rehearsal").hidden = !rehearsal;
  byId("round").append(
    ...rounds.map(({ key, round, map, scored, finished }) =>
      make(
        "option",
        { value: key },
        `Round ${round} · ${map}${!scored ? " (not scored)" : finished ? "" : " (cut short)"}`,
      ),
    ),
  );
  const openAddress = () => {
    const { view, speed, tags, ...place } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    choose(byId("view"), view);
    choose(byId("speed"), speed);
    byId("all-tags").checked = tags === "all";
    const playable = rounds.filter((round) => !round.problem);
    const chosen =
      rounds.find(({ key }) => String(key) === place.round) ?? playable.find((round) => round.scored) ?? playable[0];
    open({ ...place, round: chosen.key }).catch(fail);
  };
  addEventListener("hashchange", openAddress);
  openAddress();
}

byId("round").onchange = ({ target }) => open({ round: target.value }).catch(fail);
byId("all-tags").onchange = () => timeline?.listVotes();
onKeys({
  ArrowUp: () => followNext(-1),
  ArrowDown: () => followNext(1),
  KeyV: () => (byId("view").selectedIndex = 1 - byId("view").selectedIndex),
  Comma: () => step(byId("speed"), -1),
  Period: () => step(byId("speed"), 1),
});
// These come after the control's own handler. Browsers limit how often the address may change, so not on every frame.
for (const type of ["click", "change", "keyup"]) addEventListener(type, remember);
setInterval(remember, 1000);
start().catch(fail);
