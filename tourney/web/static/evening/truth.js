import { count, make, masthead, panel, verdict } from "./dom.js";

const percent = (share) => `${Math.round(share * 100)}%`;

function figure(id, title, share, words) {
  if (!share) return panel(title, make("p.muted", { id }, "No votes."));
  const interval =
    share.low === null ? "Too few judges for an interval" : `95% interval: ${percent(share.low)} to ${percent(share.high)}`;
  const detail = `${share.count} of ${share.of} ${words}. ${interval}.`;
  return panel(title, make("div.figure", { id }, percent(share.count / share.of)), make("p.muted", {}, detail));
}

function roundTable({ round, map, you, players }) {
  const rows = players.map(({ alias, name, kind, said, right }) =>
    make(
      "tr",
      {},
      make("td", {}, alias),
      make("td", {}, name, " ", make(kind === "human" ? "span.human" : "span.muted", {}, `(${kind})`)),
      make("td", {}, said ? verdict(said) : make("span.muted", {}, "–")),
      make("td", {}, said ? (right ? "✓ right" : "✗ wrong") : ""),
    ),
  );
  const head = make("tr", {}, ["Alias", "Was", "You said", ""].map((title) => make("th", {}, title)));
  return panel(`Round ${round} · ${map} · you were ${you}`, make("table.truth", {}, head, rows));
}

export function truth(page, ask) {
  ask("saw-the-truth");
  const judged = page.rules !== "deathmatch" && page.played.length > 0;
  const figures = [
    figure("accuracy", "Your accuracy", page.accuracy, "votes were right"),
    figure("humanness", "Your humanness", page.humanness, "votes by other judges called you human"),
  ];
  const frags = page.played.length ? `${count(page.frags, "frag")}, ${count(page.deaths, "death")}` : "";
  return {
    element: make("div.wide", {}, masthead(`Thank you, ${page.name}`, frags), make("div.columns", {}, judged ? figures : [], page.played.map(roundTable))),
  };
}
