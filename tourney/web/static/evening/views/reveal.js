// The last view: who was behind each alias, and the judge's own accuracy and humanness.

import { count, make } from "../../dom.js";
import { masthead, panel, verdict } from "./widgets.js";

const percent = (share) => `${Math.round(share * 100)}%`;

function sharePanel(id, title, share, words) {
  if (!share) return panel(title, make("p.muted", { id }, "No votes."));
  const interval =
    share.low === null
      ? "Too few judges for an interval"
      : `95% interval: ${percent(share.low)} to ${percent(share.high)}`;
  const detail = `${share.count} of ${share.of} ${words}. ${interval}.`;
  return panel(title, make("div.figure", { id }, percent(share.count / share.of)), make("p.muted", {}, detail));
}

function roundTable({ round, map, you, players }) {
  const rows = players.map(({ alias, name, kind, said, right, away }) =>
    make(
      "tr",
      {},
      make("td", {}, alias),
      make(
        "td",
        {},
        name,
        " ",
        make(kind === "human" ? "span.human" : "span.muted", {}, `(${kind})`),
        away &&
          make(
            "small.away",
            {},
            said ? "Away at your last tag, so your earlier one counts." : "Away when you tagged, so it does not count.",
          ),
      ),
      make("td", {}, said ? verdict(said) : make("span.muted", {}, "–")),
      make("td", {}, said ? (right ? "✓ right" : "✗ wrong") : ""),
    ),
  );
  const head = make(
    "tr",
    {},
    ["Alias", "Was", "You said", ""].map((title) => make("th", {}, title)),
  );
  return panel(`Round ${round} · ${map} · you were ${you}`, make("table.truth", {}, head, rows));
}

function leftOut({ played, away_votes: onYou }) {
  const yours = played.flatMap(({ players }) => players).filter(({ away }) => away).length;
  const parts = [yours > 0 && `${count(yours, "vote")} of yours`, onYou > 0 && `${count(onYou, "vote")} on you`].filter(
    Boolean,
  );
  return (
    parts.length > 0 &&
    make(
      "p.panel.across",
      { id: "left-out" },
      `Votes on a person who was away are left out of the figures: ${parts.join(", and ")}.`,
    )
  );
}

export function reveal(page, ask) {
  ask("saw-the-truth");
  const judged = page.rules !== "deathmatch" && page.played.length > 0;
  const scores = [
    sharePanel("accuracy", "Your accuracy", page.accuracy, "votes were right"),
    sharePanel("humanness", "Your humanness", page.humanness, "votes by other judges called you human"),
    leftOut(page),
    page.notFullyBlind &&
      make(
        "p.panel.across.notice",
        { id: "not-fully-blind" },
        "Not fully blind: you judged on a stock UT2004 server, which can show who is a bot.",
      ),
  ];
  const frags = page.played.length ? `${count(page.frags, "frag")}, ${count(page.deaths, "death")}` : "";
  return {
    element: make(
      "div.wide",
      {},
      masthead(`Thank you, ${page.name}`, frags),
      make("div.columns", {}, judged ? scores : [], page.played.map(roundTable)),
    ),
  };
}
