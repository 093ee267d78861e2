// The page on which clips are judged, in a study or under a name. The server says which step to show.

import { byId, count, setMessage, setText } from "../dom.js";
import { OutboxTray } from "../outbox-tray.js";
import { load } from "../replay/api.js";
import { Ballot } from "./ballot.js";
import * as cards from "./cards.js";
import { device, deviceProblem } from "./device.js";
import { Visitor } from "./visitor.js";
import { ANSWERS, Voting } from "./voting.js";

const BUSY_MS = 15_000; // between asking whether a place has come free

const setup = await load("setup", { onTrouble: (text) => setMessage(byId("failure"), text) });
const visitor = new Visitor(setup);
const { headers } = visitor;
let shown = null; // the latest state from the server
let voting, ballot;

function start() {
  setMessage(byId("failure"), null);
  if (setup.title) byId("title").textContent = document.title = setup.title;
  byId("preview").hidden = !setup.preview;
  const problem = deviceProblem(setup);
  if (problem) return showCard(cards.unfitDevice(problem));
  if (!visitor.key) return showCard(cards.askForId(setup));
  voting = new Voting(visitor.key, show, (text) => tray.complain(text));
  const tray = new OutboxTray(voting.outbox);
  ballot = new Ballot(visitor, voting, { mustWatch: !setup.preview, onFailure: fail });
  voting.outbox.addEventListener("change", refreshButtons);
  setInterval(() => shown?.step === "busy" && voting.catchUp(), BUSY_MS);
}

function show(state) {
  if (state.step === "welcome" && visitor.memory.name) return rejoin();
  if (JSON.stringify(state) === JSON.stringify(shown)) return;
  shown = state;
  ballot.close();
  showProgress(state);
  visitor.memory.name = state.name;
  if (state.name) visitor.save();
  if (state.step === "welcome") showOnly("welcome");
  else if (state.ticket) showTrial(state);
  else showCard(CARDS[state.step](state));
  refreshButtons();
}

const withId = (state) => ({ ...state, url: state.url?.replaceAll("{id}", encodeURIComponent(visitor.key)) });

const CARDS = {
  full: cards.full,
  busy: cards.busy,
  consent: (state) => cards.consent(state, agree, () => showCard(cards.declined(withId(state)))),
  questions: (state) => cards.questionnaire(state, (answers) => voting.answer(answers)),
  finished: (state) => cards.finished(withId(state), setup.preview),
};

/** Each task is explained before its first trial. A named viewer has read that with the welcome. */
function showTrial(state) {
  const { memory } = visitor;
  const task = state.step === "pair" ? "pair" : "single";
  const isFirst = state.judged === 0 && memory.ticket !== state.ticket;
  const begin = () => {
    if (state.step !== "check") memory.task = task;
    showOnly("judging");
    ballot.show(state);
  };
  if (setup.named || state.step === "check" || (memory.task === task && !isFirst)) begin();
  else showCard(cards.briefing(task, state.step === "practice", begin));
}

function showProgress({ rehearsal, name, judged, total }) {
  byId("rehearsal").hidden = !rehearsal;
  byId("leave").hidden = !name;
  Object.assign(byId("progress"), { hidden: !total, max: total || 1, value: judged ?? 0 });
  setText(byId("who"), name ? `${name} · ${count(judged, "vote")} saved` : total ? `${judged} of ${total} done` : "");
}

function showCard(contents) {
  byId("card").replaceChildren(...contents.filter(Boolean));
  showOnly("card");
  scrollTo(0, 0);
}

function showOnly(wanted) {
  for (const id of ["card", "welcome", "judging"]) byId(id).hidden = id !== wanted;
}

function refreshButtons() {
  byId("leave").disabled = voting.outbox.unsent.length > 0;
  if (byId("hand-in")) byId("hand-in").disabled = voting.isUnsent(ANSWERS);
}

function join(body, problem) {
  const tell = (message) => setMessage(problem, message);
  tell(null);
  visitor.save();
  return load("viewer", { body, headers, onTrouble: tell }).then(show, (error) => tell(error.message));
}

async function agree(problem) {
  const { design } = shown;
  await join({ id: visitor.key, parameters: visitor.parameters, device, design }, problem);
  if (shown.step === "consent" && shown.design !== design)
    setMessage(byId("card").querySelector(".problem"), "The study has just been updated. Please read this again.");
}

/** The server was restarted, and has forgotten this named viewer's browser. */
async function rejoin() {
  const body = { name: visitor.memory.name, ticket: visitor.memory.ticket };
  const state = await load("viewer", { body, headers, onTrouble: () => {} }).catch(() => null);
  if (!state) visitor.memory.name = null; // somebody else has taken the name
  show(state ?? { step: "welcome", rehearsal: shown?.rehearsal });
}

function fail(error) {
  setMessage(byId("notice"), `${error.message} Reload to try again.`);
}

byId("welcome").onsubmit = (event) => {
  event.preventDefault();
  byId("join").disabled = true;
  const problem = byId("welcome").querySelector(".problem");
  join({ name: byId("name").value }, problem).finally(() => (byId("join").disabled = false));
};
byId("leave").onclick = () => {
  if (!confirm("Your votes are saved, but you cannot come back under this name. Hand over to another viewer?")) return;
  visitor.leave();
  location.reload();
};
start();
