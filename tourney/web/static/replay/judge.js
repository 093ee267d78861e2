// The page on which a viewer judges blind clips.
// The browser keeps its key, its place in the clip and its vote, so a reload loses nothing.
import { OutboxTray } from "../outbox-tray.js";
import { browserStore, randomHex } from "../storage.js";
import { load } from "./loading.js";
import { notify, part, write } from "./page.js";
import { ReplayPlayer } from "./player.js";
import { connectTransport } from "./transport.js";
import { Voting } from "./voting.js";

const SHELF = `tourney ${location.pathname}`;
const ballot = part("ballot").elements;

let memory = browserStore.get(SHELF) ?? { key: randomHex(16) }; // the name, and for one ticket: watched and draft
let replayPlayer = null;
let shown = null; // the server's last word
let isWatched = false;
const save = () => browserStore.set(SHELF, memory);
const headers = { "Viewer-Key": memory.key };
const voting = new Voting(memory.key, (state) => show(state).catch(fail), (text) => tray.complain(text));
const tray = new OutboxTray(voting.outbox);
const refreshTransport = connectTransport(() => replayPlayer, () => memory.watched);

async function show(state) {
  const { rehearsal, name, judged, ticket } = state;
  if (!name && memory.name) return comeBack();
  if (shown && shown.name === name && shown.ticket === ticket) return;
  memory.name = name;
  [shown, isWatched] = [state, false];
  replayPlayer?.dispose();
  replayPlayer = null;
  part("rehearsal").hidden = !rehearsal;
  part("welcome").hidden = Boolean(name);
  part("judging").hidden = !ticket;
  part("thanks").hidden = !name || Boolean(ticket);
  part("leave").hidden = !name;
  write(part("who"), name ? `${name} · ${judged} ${judged === 1 ? "vote" : "votes"} saved` : "");
  if (!ticket) return;
  if (memory.ticket !== ticket) memory = { key: memory.key, name, ticket, watched: 0, draft: {} };
  save();
  write(part("subject"), `Clip ${judged + 1}`);
  part("ballot").reset();
  for (const [field, value] of Object.entries(memory.draft)) ballot[field].value = value;
  refreshBallot();
  notify(part("notice"), "Loading…");
  for (const scroller of [window, part("ballot").parentElement]) scroller.scrollTo(0, 0);
  const path = `clips/${ticket}`;
  const onTrouble = (message) => notify(part("notice"), message);
  const heading = await load(path, { headers, isWanted: () => shown === state, onTrouble });
  if (!heading) return;
  replayPlayer = new ReplayPlayer(part("picture"), heading, path, headers);
  replayPlayer.dress = (player) => (player.alias === 0 ? { ...player, label: "▼" } : player);
  replayPlayer.seek(memory.watched);
  replayPlayer.playing = true;
  replayPlayer.onFrame = () => {
    memory.watched = Math.max(memory.watched, replayPlayer.time);
    if (isWatched !== memory.watched >= heading.length) {
      isWatched = !isWatched;
      refreshBallot();
    }
    refreshTransport();
  };
}

/** The sitting was started again, and has forgotten this browser. */
async function comeBack() {
  const body = { name: memory.name, ticket: memory.ticket };
  const state = await load("viewer", { body, headers, onTrouble: () => {} }).catch(() => null);
  if (!state) memory.name = null; // somebody else has taken the name
  await show(state ?? { rehearsal: shown?.rehearsal });
}

function refreshBallot() {
  const isSending = voting.isUnsent(memory.ticket);
  for (const control of ballot) control.disabled = isSending;
  part("send").disabled = isSending || !isWatched;
  write(part("send"), isSending ? "Not saved yet…" : isWatched ? "Vote" : "Watch to the end, then vote");
  part("leave").disabled = voting.outbox.unsent.length > 0;
}

function fail(error) {
  notify(part(part("judging").hidden ? "failure" : "notice"), `${error.message} Reload to try again.`);
}

voting.outbox.addEventListener("change", refreshBallot);
part("welcome").onsubmit = (event) => {
  event.preventDefault();
  const tell = (message) => notify(part("welcome").querySelector(".problem"), message);
  tell(null);
  part("join").disabled = true;
  load("viewer", { body: { name: part("name").value }, headers, onTrouble: tell })
    .then((state) => show(state).catch(fail), (error) => tell(error.message))
    .finally(() => (part("join").disabled = false));
};
part("ballot").onsubmit = (event) => {
  event.preventDefault();
  const [said, confidence] = [ballot.says.value, Number(ballot.confidence.value)];
  const label = `${said.toUpperCase()} for clip ${shown.judged + 1}`;
  voting.vote({ ticket: memory.ticket, saysHuman: said === "human", confidence, reason: ballot.reason.value }, label);
};
part("ballot").oninput = () => {
  memory.draft = Object.fromEntries(new FormData(part("ballot")));
  save();
};
part("leave").onclick = () => {
  if (!confirm("Your votes are saved, but you cannot come back under this name. Hand over to another viewer?")) return;
  memory = { key: randomHex(16) };
  location.reload();
};
addEventListener("pagehide", save);
save();
