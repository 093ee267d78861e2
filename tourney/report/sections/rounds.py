"""The tournament round by round."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from judging.standings import Standing
from judging.votes import Kind
from tourney.record.analysis.analyse import Analysis
from tourney.record.analysis.sources import RoundSummary
from tourney.record.facts import Attempt
from tourney.record.vote_logs.reading import log_name
from tourney.report.document import Cell, Column, Document, Group, Record
from tourney.report.figures import MOST_PLAYERS
from tourney.report.wording import both, heading, in_order, number, share_cell

_MOST_ROUNDS = 500


def state(attempt: Attempt | None) -> str:
    return "finished" if attempt is None or attempt.finished else "spoiled" if attempt.spoiled else "cut short"


class RoundNames:
    """What a report calls each round. With several files, 2.3 is the third round of the second."""

    def __init__(self, files: Mapping[Path, int], without_names: Callable[[str], str]) -> None:
        self._places = {file: place for place, file in enumerate(files, 1)}
        self.titles = {file: log_name(without_names(file.name), parts) for file, parts in files.items()}

    @property
    def key(self) -> str:
        return " Round 2.1 is the first round of file 2." if len(self._places) > 1 else ""

    def file(self, file: Path) -> str:
        """The file's name without its folder, which may be private."""
        return self.titles[file] + f" (file {self._places[file]})" * (len(self._places) > 1)

    def cell(self, file: Path, number: int | None) -> Cell:
        prefix = f"{self._places[file]}." if len(self._places) > 1 else ""
        return Cell(f"{prefix}{number or '–'}", {"file": self.file(file), "round": number})


def add_rounds(document: Document, analysis: Analysis, names: RoundNames, voter: str) -> None:
    kinds, labels = analysis.results.kinds, []
    notes = " A dagger marks a round that was not finished." * any(
        state(r.attempt) != "finished" for r in analysis.rounds
    )
    if len(analysis.votes):
        shares = analysis.votes.by_round_and_player()

        def humanness(index: int, name: str) -> Cell:
            if (share := shares.get((index, name))) is None:
                return Cell("")
            return share_cell("said_human", share, tinted=True)

        caption = f"Humanness by round: how many of the {voter}s’ votes said human. A blank is no vote.{notes}"
        judged = {name for _, name in shares}
        grid = _Grid(analysis, names, [name for name in kinds if name in judged])
        labels.append(grid.add(document, "rounds-humanness", caption, sorted({i for i, _ in shares}), humanness))
    scores = {(i, p.name): p for i, played in enumerate(analysis.rounds) for p in played.players if p.score is not None}
    if scores:
        best = max(max(player.score or 0 for player in scores.values()), 1)

        def score(index: int, name: str) -> Cell:
            if (p := scores.get((index, name))) is None or _was_absent(p, analysis.rounds[index], analysis):
                return Cell("")
            return Cell(
                number(p.score), {"score": p.score, "frags": p.frags, "deaths": p.deaths}, max(p.score or 0, 0) / best
            )

        scored = {name for _, name in scores}
        grid = _Grid(analysis, names, [name for name in kinds if name in scored])
        caption = f"Score by round. A blank is a player who took no part.{notes}"
        labels.append(grid.add(document, "rounds-score", caption, sorted({i for i, _ in scores}), score))
    if labels:
        document.say(
            f"{both(*labels)} give" if labels[1:] else f"{labels[0]} gives",
            "the figures of each round.",
            "One round has few votes, so differences between rounds are to be expected by chance."
            * bool(len(analysis.votes)),
        )


def _was_absent(player: Standing, played: RoundSummary, analysis: Analysis) -> bool:
    """People may join late or leave early. Everyone who plays a round has an alias in it."""
    aliases, names = played.attempt.aliases if played.attempt else {}, analysis.names[played.file]
    return not (player.frags or player.deaths) and all(names.get(name, name) != player.name for name in aliases)


class _Grid:
    """A row for each round and a column for each player."""

    def __init__(self, analysis: Analysis, names: RoundNames, players: list[str]) -> None:
        self._rounds, self._names, self._kinds = analysis.rounds, names, analysis.results.kinds
        self._players = in_order(players, self._kinds)

    def add(
        self, document: Document, key: str, caption: str, rounds: Sequence[int], cell: Callable[[int, str], Cell]
    ) -> str:
        players = self._players[:MOST_PLAYERS]
        if len(self._players) > len(players):
            caption += f" These are the first {len(players)} of {len(self._players):,} players."
        if len(rounds) > _MOST_ROUNDS:
            caption += f" These are the first {_MOST_ROUNDS} of {len(rounds):,} rounds."
        caption += self._names.key
        columns = [
            Column("Round and map", "name"),
            *(Column(name, span=heading(self._kinds[name])) for name in players),
        ]
        rows = []
        for index in rounds[:_MOST_ROUNDS]:
            played = self._rounds[index]
            where = self._names.cell(played.file, played.number)
            about = {**where.data, "map": played.map_name, "state": state(played.attempt)}
            dagger = "" if about["state"] == "finished" else "†"
            cells = (_placed(cell(index, name), about, name, self._kinds[name]) for name in players)
            rows.append([Cell(f"{where.text}{dagger}\N{NO-BREAK SPACE} {played.map_name}"), *cells])
        return document.table(key, caption, columns, [Group("", rows)], shading="higher")


def _placed(cell: Cell, about: Record, name: str, kind: Kind) -> Cell:
    return Cell(cell.text, {**about, "name": name, "kind": kind, **cell.data}, cell.tint) if cell.data else cell
