// The replay page.
// The address remembers the round, the moment and the settings, so a reload or a bookmark comes back to them.

import { byId, make, setMessage, setText } from "../dom.js";
import { load } from "./api.js";
import { Intents } from "./intents.js";
import { ReplayPlayer } from "./player.js";
import { onKeys } from "./shortcuts.js";
import { Timeline } from "./timeline.js";
import { connectTransport } from "./transport.js";

const POLL_MS = 1500; // for news of a tournament that is being played
const BEHIND_THE_GAME = 4; // game seconds, so that the picture need not wait for each poll

let contents = null; // the file's name and rounds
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
  for (const id of ["players", "votes", "marks", "feed", "subject", "vitals", "clock", "notes"])
    byId(id).replaceChildren();
  setMessage(byId("notice"), "Loading…");
  const path = `rounds/${place.round}`;
  const isGrowing = isBeingPlayed(place.round);
  const info = await load(path, { isWanted: () => opened === place, onTrouble });
  if (!info) return;
  replayPlayer = new ReplayPlayer(byId("picture"), info, path);
  replayPlayer.isGrowing = isGrowing;
  timeline = new Timeline(replayPlayer);
  const intents = new Intents(replayPlayer, path);
  replayPlayer.follow(timeline.seats.find((seat) => String(seat) === place.seat) ?? timeline.seats[0]);
  replayPlayer.seek(
    Number(place.t ?? (isGrowing && contents.following === "end" ? info.length - BEHIND_THE_GAME : 0)) || 0,
  );
  replayPlayer.playing = !place.t;
  replayPlayer.onFrame = () => {
    Object.assign(replayPlayer, { speed: Number(byId("speed").value), firstPerson: byId("view").value === "first" });
    refreshTransport();
    timeline.refresh();
    intents.refresh();
  };
}

function isBeingPlayed(key) {
  const last = contents.rounds.at(-1);
  return Boolean(contents.following) && String(last.key) === String(key) && !last.finished;
}

/** Loads the list of rounds. While a tournament is being played, it has only those that have something to show. */
async function listRounds() {
  contents = await load("rounds", { onTrouble });
  const shown = contents.rounds.filter(({ problem }) => !(problem && contents.following));
  for (const [index, { key, round, map, scored, finished }] of shown.entries()) {
    const state = isBeingPlayed(key) ? " (being played)" : !scored ? " (not scored)" : finished ? "" : " (cut short)";
    const option = byId("round").options[index] ?? byId("round").appendChild(make("option"));
    option.value = key;
    setText(option, `Round ${round} · ${map}${state}`);
  }
  return shown;
}

const nextPoll = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));

/** Lengthens the open round as it is played, and goes on to the next when the viewer has come to its end. */
async function keepUp() {
  let wasPlaying = null;
  for (;;) {
    await nextPoll();
    const rounds = await listRounds();
    const [player, place] = [replayPlayer, opened];
    const next = rounds.find(({ key }) => key > Number(place.round));
    if (player?.isGrowing) {
      const isGrowing = isBeingPlayed(place.round);
      const info = await load(`rounds/${place.round}`, { isWanted: () => opened === place, onTrouble });
      if (!info) continue;
      Object.assign(player.info, info);
      player.isGrowing = isGrowing;
      timeline.listVotes();
    } else if (player?.ended && wasPlaying === player && next) {
      open({ round: next.key, seat: String(player.followed) }).catch(fail);
    }
    if (!player?.ended) wasPlaying = player?.playing ? player : null;
  }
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
  while (!(await listRounds()).length) await nextPoll();
  const { file, rehearsal, following } = contents;
  document.title = `${file} · replay`;
  setText(byId("file"), file);
  byId("rehearsal").hidden = !rehearsal;
  const openAddress = () => {
    const { view, speed, tags, ...place } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    choose(byId("view"), view);
    choose(byId("speed"), speed);
    byId("all-tags").checked = tags === "all";
    const { rounds } = contents;
    const playable = rounds.filter((round) => !round.problem);
    if (following === "end" && !playable.at(-1).finished) playable.reverse();
    const chosen =
      rounds.find(({ key }) => String(key) === place.round) ?? playable.find((round) => round.scored) ?? playable[0];
    open({ ...place, round: chosen.key }).catch(fail);
  };
  addEventListener("hashchange", openAddress);
  openAddress();
  if (following) await keepUp();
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
