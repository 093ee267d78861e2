"""What went wrong: players' faults, and rounds that were spoiled or cut short."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from judging.votes import Kind
from tourney.durations import clock
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.plurals import count
from tourney.report.document import Cell, Column, Document, Group
from tourney.report.file_data import FileData
from tourney.report.sections.rounds import RoundNames, state
from tourney.report.wording import NONE, listed, marked

_LONGEST = 240


def add_faults(
    document: Document, tournaments: Sequence[FileData], names: RoundNames, kinds: Mapping[str, Kind]
) -> None:
    if not tournaments:
        return
    rounds, faults = _add_rounds(document, tournaments, names), _add_faults(document, tournaments, names, kinds)
    document.say(rounds or "No round was spoiled or cut short.", faults or "No fault was recorded.")
    document.cautions += filter(None, (rounds, faults))


def _add_rounds(document: Document, tournaments: Sequence[FileData], names: RoundNames) -> str:
    rows, outcomes = [], Counter[tuple[str, bool]]()
    for tournament in tournaments:
        scored = {attempt.key for attempt in tournament.scored}
        for attempt in tournament.attempts:
            if attempt.finished and attempt.key in scored:
                continue
            outcomes[state(attempt), attempt.key in scored] += 1
            rows.append([
                names.cell(tournament.path, attempt.round),
                Cell(attempt.map_name, {"map": attempt.map_name}),
                _time("played", attempt.played),
                Cell(state(attempt), {"state": state(attempt)}),
                Cell("as far as it went" if attempt.key in scored else "no", {"scored": attempt.key in scored}),
            ])  # fmt: skip
    if not rows:
        return ""
    columns = [
        Column("Round"),
        Column("Map", "name"),
        Column("Played"),
        Column("State", "word"),
        Column("Scored", "word"),
    ]
    caption = "Rounds that did not run their course. A spoiled round is one whose server failed."
    label = document.table("unfinished-rounds", caption, columns, [Group("", rows)])
    parts = (
        count(rounds, f"round that was {outcome} is", f"rounds that were {outcome} are")
        + (" scored as far as play went" if scored else " left out")
        for (outcome, scored), rounds in outcomes.items()
    )
    return f"Not every round ran its course: {listed(parts)} ({label})."


def _add_faults(
    document: Document, tournaments: Sequence[FileData], names: RoundNames, kinds: Mapping[str, Kind]
) -> str:
    rows, totals = [], Counter[str]()
    for tournament in tournaments:
        times, scored = defaultdict(list), {attempt.key for attempt in tournament.scored}
        for attempt, fault in tournament.faults:
            # A traceback ends with its cause.
            detail = (fault.detail.strip().splitlines() or [""])[-1]
            counts = attempt is None or attempt.key in scored
            times[attempt.round if attempt else None, counts, fault.player, fault.kind, detail].append(fault.t)
            totals[fault.kind] += 1
        for (number, counts, player, kind, detail), when in times.items():
            where = names.cell(tournament.path, number)
            rows.append([
                Cell(where.text + "†" * (not counts), {**where.data, "scored": counts}),
                _time("t", when[0] if number else None),
                Cell(marked(player, kinds.get(player)), {"player": player, "kind": kinds.get(player)}),
                Cell(kind if len(when) == 1 else f"{kind} ×{len(when):,}", {"fault": kind, "times": len(when)}),
                Cell(detail if len(detail) <= _LONGEST else f"{detail[:_LONGEST]}…", {"detail": detail}),
            ])  # fmt: skip
    if not rows:
        return ""
    columns = [
        Column("Round"),
        Column("At"),
        Column("Player", "name"),
        Column("Fault", "word"),
        Column("Detail", "prose"),
    ]
    caption = "Faults, with the last line of what was recorded of each."
    caption += " A dagger marks a round that is left out." * any("†" in row[0].text for row in rows)
    caption += " A dash is a fault between rounds." * any(NONE in row[0].text for row in rows)
    label = document.table("faults", caption, columns, [Group("", rows)])
    tally = listed(f"{times:,} “{kind}”" for kind, times in totals.most_common())
    return f"The record has {count(totals.total(), 'fault')}: {tally} ({label})."


def _time(key: str, game_seconds: float | None) -> Cell:
    """Shown as a player's watch ran, like the length of a round; exported in game seconds, like every other time."""
    return Cell(NONE if game_seconds is None else clock(game_seconds / GAME_SECONDS_PER_SECOND), {key: game_seconds})
