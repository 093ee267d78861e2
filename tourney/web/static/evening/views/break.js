// The view between rounds, with a card for each vote: how sure the judge was, and why.

import { clock, make } from "../../dom.js";
import { entryState, masthead, panel, readyButton, verdict } from "./widgets.js";

const CONFIDENCE = ["A guess", "Unsure", "Leaning", "Sure", "Certain"];

/** Every change goes into the outbox at once, since the next round does not wait for a card. */
function card({ alias, said }, of, socket) {
  const why = make("input", {
    type: "text",
    maxLength: 1000,
    placeholder: "What made you think so?",
    ariaLabel: `Your reason about ${alias}`,
  });
  const buttons = CONFIDENCE.map((label, index) => make("button", { onclick: () => choose(index + 1) }, label));
  const state = make("span.state");
  let confidence = null;

  function enter(draft) {
    const words =
      [CONFIDENCE[confidence - 1], why.value && `“${why.value.replace(/(?<=^.{60}).+/su, "…")}”`]
        .filter(Boolean)
        .join(", ") || "an empty card";
    socket.enter(
      { what: "card", of, alias, confidence, reason: why.value },
      `${words} about ${alias} in round ${of.round}`,
      draft,
    );
  }
  function choose(level) {
    confidence = confidence === level ? null : level;
    enter(false);
  }
  why.oninput = () => enter(true);

  const title = make("div", {}, make("b", {}, alias), " is ", verdict(said));
  const element = make(
    "div.card",
    {},
    title,
    make("div.levels", { role: "group", ariaLabel: "How sure" }, buttons),
    why,
    state,
  );
  element.dataset.alias = alias;
  element.show = (stored, closed) => {
    const entry = socket.latest("card", of, alias);
    const shown = entry?.message ?? stored;
    confidence = shown.confidence;
    if (why.value !== shown.reason) why.value = shown.reason;
    for (const [index, button] of buttons.entries()) button.ariaPressed = String(confidence === index + 1);
    for (const control of [why, ...buttons]) control.disabled = closed;
    entryState(state, entry, stored.confidence || stored.reason);
  };
  return element;
}

export function breakView(first, socket) {
  const ready = readyButton(socket.ask, first.last ? "Show me the truth" : "I am ready");
  const cards = new Map(first.cards.map((each) => [each.alias, card(each, first.of, socket)]));
  const [time, text, note] = [make("span.time"), make("span.muted"), make("p.problem")];
  const body = cards.size
    ? panel(
        "Your votes",
        make("p.muted", {}, "Optional: how sure were you, and why? The votes themselves are closed."),
        ...cards.values(),
      )
    : make("p.panel.muted", {}, "Stretch your hands.");
  let now = first;

  function entries() {
    for (const stored of now.cards) cards.get(stored.alias).show(stored, now.closed);
  }
  return {
    element: make(
      "div.wide",
      {},
      masthead(first.last ? "That was the last round" : "Break", time),
      note,
      body,
      make("footer.actions", {}, text, ready),
    ),
    entries,
    page(page) {
      now = page;
      ready.show(page.ready);
      [note.textContent, ready.disabled] = [
        page.closed ? "The cards are closed. The truth comes next." : page.note,
        page.closed,
      ];
      entries();
      if (page.closed) socket.outbox.whenEmpty(() => socket.ask("handed-in"));
    },
    status(status) {
      time.textContent = status.paused ? "Paused" : status.secondsLeft === null ? "" : clock(status.secondsLeft);
      const next = first.last
        ? ""
        : `Next: round ${status.round} of ${status.rounds}${first.map ? `, on ${first.map}` : ""}. `;
      text.textContent = `${next}${status.ready} of ${status.here} ready.`;
    },
  };
}
