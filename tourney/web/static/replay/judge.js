// The page on which a viewer judges blind clips.
// The browser keeps its key and its unsent vote, so a reload loses nothing.
import { ask } from "./asking.js";
import { load } from "./loading.js";
import { notify, part, write } from "./page.js";
import { Screening } from "./screening.js";
import { connectTransport } from "./transport.js";

const SHELF = `tourney ${location.pathname}`;
const ballot = part("ballot").elements;
const freshMemory = () => ({
  key: [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join(""),
});

let memory = JSON.parse(localStorage.getItem(SHELF)) ?? freshMemory(); // key, and for one ticket: watched and draft
let screening = null;
let isSending = false;
const save = () => localStorage.setItem(SHELF, JSON.stringify(memory));
const call = (path, body) => ask(path, { body, headers: { "Viewer-Key": memory.key } });
const refreshTransport = connectTransport(() => screening, () => memory.watched);

async function show({ rehearsal, name, judged, ticket }) {
  screening?.dispose();
  screening = null;
  part("rehearsal").hidden = !rehearsal;
  part("welcome").hidden = Boolean(name);
  part("judging").hidden = !ticket;
  part("thanks").hidden = !name || Boolean(ticket);
  part("leave").hidden = !name;
  write(part("who"), name ? `${name} · ${judged} ${judged === 1 ? "vote" : "votes"} saved` : "");
  if (!ticket) return;
  if (memory.ticket !== ticket) memory = { key: memory.key, ticket, watched: 0, draft: {} };
  write(part("subject"), `Clip ${judged + 1}`);
  part("ballot").reset();
  for (const [field, value] of Object.entries(memory.draft)) ballot[field].value = value;
  part("send").disabled = true;
  notify(part("notice"), "Loading…");
  for (const scroller of [window, part("ballot").parentElement]) scroller.scrollTo(0, 0);
  const [path, headers] = [`clips/${ticket}`, { "Viewer-Key": memory.key }];
  const heading = await load(path, { headers, onTrouble: (message) => notify(part("notice"), message) });
  screening = new Screening(part("picture"), heading, path, headers);
  screening.dress = (player) => (player.alias === 0 ? { ...player, label: "▼" } : player);
  screening.seek(memory.watched);
  screening.playing = true;
  screening.onFrame = () => {
    memory.watched = Math.max(memory.watched, screening.time);
    const isWatched = memory.watched >= heading.length;
    part("send").disabled = isSending || !isWatched;
    write(part("send"), isWatched ? "Vote" : "Watch to the end, then vote");
    refreshTransport();
  };
}

function onSubmit(form, send) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    notify(form.querySelector(".problem"), null);
    const state = await send().catch((error) => notify(form.querySelector(".problem"), error.message));
    isSending = false;
    if (state) show(state).catch(fail);
  };
}

function fail(error) {
  notify(part(part("judging").hidden ? "failure" : "notice"), `${error.message} Reload to try again.`);
}

onSubmit(part("welcome"), () => call("viewer", { name: part("name").value }));
onSubmit(part("ballot"), () =>
  call("votes", {
    ticket: memory.ticket,
    saysHuman: ballot.says.value === "human",
    confidence: Number(ballot.confidence.value),
    reason: ballot.reason.value,
  }),
);
part("ballot").oninput = () => {
  memory.draft = Object.fromEntries(new FormData(part("ballot")));
  save();
};
part("leave").onclick = () => {
  if (!confirm("Your votes are saved, but you cannot come back under this name. Hand over to another viewer?")) return;
  memory = freshMemory();
  location.reload();
};
addEventListener("pagehide", save);
save();
call("viewer").then(show).catch(fail);
