// The view in which a judge reads the rules and waits for their first round, even if they came late.

import { clock, count, make } from "../../dom.js";
import { controlsForm, preferencesForm } from "../../game/input/controls-help.js";
import { choice } from "./ballot.js";
import { precautions } from "./precautions.js";
import { rulesList } from "./rules.js";
import { masthead, panel, readyButton, verdict } from "./widgets.js";

/** Where there is no judging gun, the practice is a ballot that counts for nothing. */
function practiceBallot({ targets }, ask) {
  const rows = targets.map((alias) =>
    choice(alias, (said) => ask("practice-vote", { alias, human: said === "human" })),
  );
  const task = make(
    "p",
    {},
    "Try the ballot: call one of these ",
    verdict("bot"),
    " and the other ",
    verdict("human"),
    ". Nothing here is recorded.",
  );
  const element = panel("Practice", task, ...rows);
  element.show = ({ tried }) => {
    for (const row of rows) row.show({ saved: tried[row.dataset.alias], counts: false });
  };
  return element;
}

function whatIsHappening({ stage, paused, round, rounds, secondsLeft, ready, seats }) {
  if (stage === "round") return round < rounds ? `Round ${round} is on. You join the next.` : "The last round is on.";
  if (paused) return "The organiser has paused the evening.";
  if (stage === "lobby") return `${ready} of ${count(seats, "judge")} ready`;
  return `Round ${round} of ${rounds} is next${secondsLeft === null ? "" : `, in ${clock(secondsLeft)}`}.`;
}

export function lobby(first, { ask }) {
  const ready = readyButton(ask, "I am ready");
  const practise = make("button.large", { id: "practise", onclick: () => ask("practise", { on: true }) });
  const [seats, text, task] = [
    make("span.seats"),
    make("span.muted", { id: "happening" }),
    make("p.panel.notice", { id: "task" }),
  ];
  const rules = panel("The rules", rulesList(first));
  const trial = first.ballot && first.rules !== "deathmatch" ? practiceBallot(first, ask) : null;
  const onUt2004 = first.ballot || first.botprizeMod;
  const panels = onUt2004
    ? [rules, trial && precautions(), trial]
    : [rules, panel("Controls", controlsForm(first.rules)), make("section.panel.across", {}, preferencesForm())];
  return {
    element: make(
      onUt2004 ? "div.narrow" : "div.wide",
      {},
      masthead(`Welcome, ${first.name}`, `${count(first.rounds, "round")} of ${count(first.minutes, "minute")}`),
      task,
      make(onUt2004 ? "div.stack" : "div.columns", {}, panels),
      make("footer.actions", {}, make("div", {}, seats, text), make("div.buttons", {}, practise, ready)),
    ),
    page(page) {
      const owed = page.toPractise.length > 0;
      ready.show(page.ready);
      trial?.show(page);
      [ready.hidden, ready.disabled, practise.hidden, task.hidden] = [page.late, owed, !page.practice, !owed];
      ready.classList.toggle("primary", !owed && !page.ready);
      task.textContent = `Before your first round: read the rules, then give one BOT and one HUMAN verdict in the practice${page.ballot ? " below" : " room"}.`;
      practise.textContent = owed ? "Start the practice" : "Practice room";
      practise.classList.toggle("primary", owed);
    },
    status(status) {
      const state = (seat) => (seat < status.ready ? "i.ready" : seat < status.here ? "i.here" : "i");
      seats.replaceChildren(
        ...Array.from({ length: status.stage === "lobby" ? status.seats : 0 }, (_, seat) => make(state(seat))),
      );
      text.textContent = whatIsHappening(status);
    },
  };
}
