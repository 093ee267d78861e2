// The page on which a viewer judges blind clips.
// The browser keeps its key, its place in the clip and its vote, so a reload loses nothing.

import { byId, count, setMessage, setText } from "../dom.js";
import { OutboxTray } from "../outbox-tray.js";
import { browserStore, randomHex } from "../storage.js";
import { load } from "./api.js";
import { ReplayPlayer } from "./player.js";
import { connectTransport } from "./transport.js";
import { Voting } from "./voting.js";

const STORAGE_KEY = `tourney ${location.pathname}`;
const ballot = byId("ballot").elements;

let memory = browserStore.get(STORAGE_KEY) ?? { key: randomHex(16) }; // the name, and for one ticket: watched and draft
let replayPlayer = null;
let shown = null; // the latest state from the server
let isWatched = false;
const save = () => browserStore.set(STORAGE_KEY, memory);
const headers = { "Viewer-Key": memory.key };
const voting = new Voting(
  memory.key,
  (state) => show(state).catch(fail),
  (text) => tray.complain(text),
);
const tray = new OutboxTray(voting.outbox);
const refreshTransport = connectTransport(
  () => replayPlayer,
  () => memory.watched,
);

async function show(state) {
  const { rehearsal, name, judged, ticket } = state;
  if (!name && memory.name) return rejoin();
  if (shown && shown.name === name && shown.ticket === ticket) return;
  memory.name = name;
  [shown, isWatched] = [state, false];
  replayPlayer?.dispose();
  replayPlayer = null;
  byId("rehearsal").hidden = !rehearsal;
  byId("welcome").hidden = Boolean(name);
  byId("judging").hidden = !ticket;
  byId("thanks").hidden = !name || Boolean(ticket);
  byId("leave").hidden = !name;
  setText(byId("who"), name ? `${name} · ${count(judged, "vote")} saved` : "");
  if (!ticket) return;
  if (memory.ticket !== ticket) memory = { key: memory.key, name, ticket, watched: 0, draft: {} };
  save();
  setText(byId("subject"), `Clip ${judged + 1}`);
  byId("ballot").reset();
  for (const [field, value] of Object.entries(memory.draft)) ballot[field].value = value;
  refreshBallot();
  setMessage(byId("notice"), "Loading…");
  for (const scroller of [window, byId("ballot").parentElement]) scroller.scrollTo(0, 0);
  const path = `clips/${ticket}`;
  const onTrouble = (message) => setMessage(byId("notice"), message);
  const info = await load(path, { headers, isWanted: () => shown === state, onTrouble });
  if (!info) return;
  replayPlayer = new ReplayPlayer(byId("picture"), info, path, headers);
  replayPlayer.decorate = (player) => (player.alias === 0 ? { ...player, label: "▼" } : player);
  replayPlayer.seek(memory.watched);
  replayPlayer.playing = true;
  replayPlayer.onFrame = () => {
    memory.watched = Math.max(memory.watched, replayPlayer.time);
    if (isWatched !== memory.watched >= info.length) {
      isWatched = !isWatched;
      refreshBallot();
    }
    refreshTransport();
  };
}

/** The server was restarted, and has forgotten this browser. */
async function rejoin() {
  const body = { name: memory.name, ticket: memory.ticket };
  const state = await load("viewer", { body, headers, onTrouble: () => {} }).catch(() => null);
  if (!state) memory.name = null; // somebody else has taken the name
  await show(state ?? { rehearsal: shown?.rehearsal });
}

function refreshBallot() {
  const isSending = voting.isUnsent(memory.ticket);
  for (const control of ballot) control.disabled = isSending;
  byId("send").disabled = isSending || !isWatched;
  setText(byId("send"), isSending ? "Not saved yet…" : isWatched ? "Vote" : "Watch to the end, then vote");
  byId("leave").disabled = voting.outbox.unsent.length > 0;
}

function fail(error) {
  setMessage(byId(byId("judging").hidden ? "failure" : "notice"), `${error.message} Reload to try again.`);
}

voting.outbox.addEventListener("change", refreshBallot);
byId("welcome").onsubmit = (event) => {
  event.preventDefault();
  const tell = (message) => setMessage(byId("welcome").querySelector(".problem"), message);
  tell(null);
  byId("join").disabled = true;
  load("viewer", { body: { name: byId("name").value }, headers, onTrouble: tell })
    .then(
      (state) => show(state).catch(fail),
      (error) => tell(error.message),
    )
    .finally(() => (byId("join").disabled = false));
};
byId("ballot").onsubmit = (event) => {
  event.preventDefault();
  const [said, confidence] = [ballot.says.value, Number(ballot.confidence.value)];
  const label = `${said.toUpperCase()} for clip ${shown.judged + 1}`;
  voting.vote({ ticket: memory.ticket, saysHuman: said === "human", confidence, reason: ballot.reason.value }, label);
};
byId("ballot").oninput = () => {
  memory.draft = Object.fromEntries(new FormData(byId("ballot")));
  save();
};
byId("leave").onclick = () => {
  if (!confirm("Your votes are saved, but you cannot come back under this name. Hand over to another viewer?")) return;
  memory = { key: randomHex(16) };
  location.reload();
};
addEventListener("pagehide", save);
save();
