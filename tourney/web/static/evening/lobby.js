import { controlsTable, preferencesForm } from "../game/controls-help.js";
import { count, make, masthead, panel, readyButton } from "./dom.js";
import { rulesList } from "./rules.js";

export function lobby(first, ask) {
  const ready = readyButton(ask, "I am ready");
  const practise = make("button.large", { id: "practise", onclick: () => ask("practise", { on: true }) }, "Practice room");
  const [seats, text] = [make("span.seats"), make("span.muted")];
  const rules = panel("The rules", rulesList(first));
  const panels = first.ballot ? [rules] : [rules, panel("Controls", controlsTable()), make("section.panel.across", {}, preferencesForm())];
  let late = false;
  return {
    element: make(
      first.ballot ? "div.narrow" : "div.wide",
      {},
      masthead(`Welcome, ${first.name}`, `${count(first.rounds, "round")} of ${count(first.minutes, "minute")}`),
      make(first.ballot ? "div" : "div.columns", {}, panels),
      make("footer.actions", {}, make("div", {}, seats, text), make("div.buttons", {}, practise, ready)),
    ),
    page(page) {
      late = page.late;
      ready.show(page.ready);
      [ready.hidden, practise.hidden] = [late, !page.practice];
    },
    status(status) {
      const state = (seat) => (seat < status.ready ? "i.ready" : seat < status.here ? "i.here" : "i");
      seats.replaceChildren(...Array.from({ length: late ? 0 : status.seats }, (_, seat) => make(state(seat))));
      const waiting = status.round < status.rounds ? `Round ${status.round} is on. You join the next.` : "The last round is on.";
      text.textContent = late ? waiting : `${status.ready} of ${count(status.seats, "judge")} ready`;
    },
  };
}
