// The view in which a trial is watched and voted on. The place in the clip and the draft vote survive a reload.

import { byId, setText } from "../dom.js";
import { connectTransport } from "../replay/transport.js";
import { unwatched, Viewing } from "./viewing.js";

const SIDES = ["A", "B"];
const form = byId("ballot");
const sideButtons = [...byId("sides").children];

/** Shows one trial at a time, and hands its vote to a Voting. */
export class Ballot {
  #viewing = null;
  #state = null;
  #visitor;
  #voting;
  #options;
  #refreshTransport = connectTransport(
    () => this.#viewing?.player,
    () => this.#viewing.watch.reached[this.#viewing.side],
  );

  constructor(visitor, voting, { mustWatch, onFailure }) {
    [this.#visitor, this.#voting, this.#options] = [visitor, voting, { mustWatch, onFailure }];
    voting.outbox.addEventListener("change", () => this.#refresh());
    for (const [side, button] of sideButtons.entries()) button.onclick = () => this.#viewing.play(side);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#vote();
    };
    form.oninput = () => {
      visitor.memory.draft = Object.fromEntries(new FormData(form));
      visitor.save();
    };
    for (const name of ["pagehide", "visibilitychange"]) addEventListener(name, () => this.#state && visitor.save());
  }

  show(state) {
    const { memory, headers } = this.#visitor;
    const { ticket, step } = state;
    if (memory.ticket !== ticket || !memory.watch) Object.assign(memory, { ticket, watch: unwatched(), draft: {} });
    this.#state = state;
    this.#ask(state);
    form.reset();
    for (const [field, value] of Object.entries(memory.draft)) form.elements[field].value = value;
    for (const scroller of [window, form.parentElement]) scroller.scrollTo(0, 0);
    const paths = step === "pair" ? [`clips/${ticket}`, `clips/${ticket}-b`] : [`clips/${ticket}`];
    const onChange = () => {
      this.#visitor.save();
      this.#refresh();
    };
    const { onFailure } = this.#options;
    this.#viewing = new Viewing(paths, memory.watch, { headers, onChange, onFailure, onFrame: this.#refreshTransport });
    this.#viewing.resume();
  }

  close() {
    this.#viewing?.stop();
    this.#viewing = this.#state = null;
  }

  #ask({ step, asksFor }) {
    const isPair = step === "pair";
    const [question, howSure] = asksFor
      ? [
          `This is an attention check. Whatever you see, choose ${asksFor[0] ? "Human" : "Bot"}.`,
          `Then choose ${asksFor[1]}.`,
        ]
      : [isPair ? "In which clip did a human play ▼?" : "Who played the character marked ▼?", "How sure are you?"];
    form.dataset.task = step;
    setText(byId("question"), question);
    setText(byId("how-sure"), howSure);
    byId("scale").hidden = Boolean(asksFor);
    byId("sides").hidden = !isPair;
    for (const [side, id] of ["yes", "no"].entries()) {
      setText(byId(id), isPair ? `Clip ${SIDES[side]}` : ["Human", "Bot"][side]);
      byId(id).parentElement.className = isPair ? "" : ["human", "bot"][side];
    }
  }

  get #name() {
    const { step, judged } = this.#state;
    return step === "practice" ? "Practice" : `${step === "pair" ? "Pair" : "Clip"} ${judged + 1}`;
  }

  #refresh() {
    if (!this.#viewing) return;
    const { side, isComplete, paths } = this.#viewing;
    const [isSending, mayVote] = [this.#voting.isUnsent(this.#state.ticket), isComplete || !this.#options.mustWatch];
    const wait = paths.length > 1 ? "Watch both to the end, then vote" : "Watch to the end, then vote";
    setText(byId("subject"), paths.length > 1 ? `${this.#name}: clip ${SIDES[side]}` : this.#name);
    for (const control of form.elements) control.disabled = isSending;
    byId("send").disabled = isSending || !mayVote;
    setText(byId("send"), isSending ? "Not saved yet…" : mayVote ? "Vote" : wait);
    for (const [number, button] of sideButtons.entries()) {
      button.disabled = !mayVote;
      button.setAttribute("aria-pressed", number === side);
    }
  }

  #vote() {
    const { says, confidence, reason } = form.elements;
    const saysHuman = says.value === "human";
    const label = `${byId(saysHuman ? "yes" : "no").textContent.toUpperCase()} for ${this.#name.toLowerCase()}`;
    const vote = { ticket: this.#state.ticket, saysHuman, confidence: Number(confidence.value), reason: reason.value };
    this.#voting.vote({ ...vote, ...this.#viewing.measures }, label);
  }
}
