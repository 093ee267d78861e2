import { clock, make, masthead, panel, readyButton, verdict } from "./dom.js";

const CONFIDENCE = ["A guess", "Unsure", "Leaning", "Sure", "Certain"];
const TYPING_PAUSE_MS = 400;

/** Saved as it is filled in, since the next round does not wait for it. */
function card({ alias, said, confidence, reason }, ask) {
  const why = make("input", { type: "text", value: reason, maxLength: 1000, placeholder: "What made you think so?", ariaLabel: `Your reason about ${alias}` });
  const buttons = CONFIDENCE.map((label, index) => make("button", { onclick: () => choose(index + 1) }, label));
  const saved = make("span.muted.saved");
  let timer = 0;

  const mark = () => buttons.forEach((button, index) => (button.ariaPressed = String(confidence === index + 1)));
  function save() {
    clearTimeout(timer);
    timer = 0;
    ask("card", { alias, confidence, reason: why.value });
  }
  function choose(level) {
    confidence = confidence === level ? null : level;
    mark();
    save();
  }
  why.oninput = () => {
    saved.textContent = "";
    timer ||= setTimeout(save, TYPING_PAUSE_MS);
  };
  why.onchange = save;
  mark();

  const title = make("div", {}, make("b", {}, alias), " is ", verdict(said));
  const element = make("div.card", {}, title, make("div.levels", { role: "group", ariaLabel: "How sure" }, buttons), why, saved);
  element.dataset.alias = alias;
  element.confirm = (stored) => {
    const current = stored.reason === why.value && stored.confidence === confidence;
    saved.textContent = current && (confidence || why.value) ? "Saved" : "";
  };
  return element;
}

export function breakTime(first, ask) {
  const ready = readyButton(ask, first.last ? "Show me the truth" : "I am ready");
  const cards = new Map(first.cards.map((each) => [each.alias, card(each, ask)]));
  const [time, text, note] = [make("span.time"), make("span.muted"), make("p.problem")];
  const body = cards.size
    ? panel("Your votes", make("p.muted", {}, "Optional: how sure were you, and why? The votes themselves are closed."), ...cards.values())
    : make("p.panel.muted", {}, "Stretch your hands.");
  return {
    element: make("div.wide", {}, masthead(first.last ? "That was the last round" : "Break", time), note, body, make("footer.actions", {}, text, ready)),
    page(page) {
      ready.show(page.ready);
      note.textContent = page.note;
      for (const stored of page.cards) cards.get(stored.alias)?.confirm(stored);
    },
    status(status) {
      time.textContent = status.paused ? "Paused" : status.secondsLeft === null ? "" : clock(status.secondsLeft);
      const next = first.last ? "" : `Next: round ${status.round} of ${status.rounds}${first.map ? `, on ${first.map}` : ""}. `;
      text.textContent = `${next}${status.ready} of ${status.here} ready.`;
    },
  };
}
