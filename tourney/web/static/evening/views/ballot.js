// The view during a round on a UT2004 server: how to join it and, where it has no judging gun, buttons for voting.

import { clock, make } from "../../dom.js";
import { precautions } from "./precautions.js";
import { rulesList } from "./rules.js";
import { entryState, masthead, panel } from "./widgets.js";

/** One alias's pair of buttons. Only a vote that is in the file fills its button; an unsent one outlines it. */
export function choice(alias, vote) {
  const state = make("span.state");
  const buttons = ["bot", "human"].map((said) => {
    const button = make(`button.${said}`, { onclick: () => vote(said) }, said.toUpperCase());
    Object.assign(button.dataset, { alias, said });
    return button;
  });
  const element = make("div.choice", {}, make("div", {}, make("b", {}, alias), state), buttons);
  element.dataset.alias = alias;
  element.show = ({ saved, entry, open = true, counts = true }) => {
    const unsent = entry && !entry.refused ? (entry.message.human ? "human" : "bot") : null;
    for (const button of buttons) {
      button.ariaPressed = String(!unsent && saved === button.dataset.said);
      button.classList.toggle("unsent", unsent === button.dataset.said);
      button.disabled = !open;
    }
    entryState(state, entry, counts && saved);
  };
  return element;
}

export function ballot(first, socket) {
  const [time, notice] = [make("span.time"), make("p.panel.notice")];
  let [open, votes] = [false, {}];
  const vote = (alias) => (said) =>
    socket.enter(
      { what: "vote", of: first.of, alias, human: said === "human" },
      `${said.toUpperCase()} for ${alias} in round ${first.of.round}`,
    );
  const rows = new Map(first.aliases.map((alias) => [alias, choice(alias, vote(alias))]));
  // Shown again until play starts, since a judge may have left the lobby unread.
  const reminder = precautions();

  function entries() {
    for (const [alias, row] of rows)
      row.show({ saved: votes[alias], entry: socket.latest("vote", first.of, alias), open });
  }
  return {
    element: make(
      "div.narrow",
      {},
      masthead(`You are ${first.you}`, time),
      notice,
      reminder,
      first.botprizeMod && panel("The rules", rulesList(first)),
      make("div.panel", { hidden: !rows.size }, ...rows.values()),
    ),
    entries,
    page(page) {
      [notice.textContent, notice.hidden, open, votes] = [page.notice, !page.notice, page.open, page.votes];
      reminder.hidden = !rows.size || open;
      entries();
    },
    status({ paused, waiting, countdown, secondsLeft }) {
      time.textContent = paused
        ? "Paused"
        : waiting
          ? "Waiting"
          : countdown !== null
            ? `In ${countdown}`
            : clock(secondsLeft ?? 0);
    },
  };
}
