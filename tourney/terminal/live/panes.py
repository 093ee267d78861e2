"""The parts of the live screen. Each is at most `height` lines, its heading included."""

from collections.abc import Iterable
from itertools import islice

from rich.cells import cell_len

from judging.standings import Figure, Results
from judging.votes import Kind
from tourney.durations import clock
from tourney.supervisor.rounds.progress import ConnectionStatus, Progress
from tourney.terminal.live.feed import Fact, describe, label
from tourney.terminal.live.grid import Line, fit, heading, length
from tourney.terminal.results.rankings import COLOURS, MIN_BAR_WIDTH, TITLES, by_score, by_share, interval_bar, spelled
from tourney.terminal.text import printable

_CONNECTION_STYLES = {
    ConnectionStatus.CONNECTING: "yellow",
    ConnectionStatus.PLAYING: "dim",
    ConnectionStatus.MISSING: "bold yellow",
    ConnectionStatus.FAILED: "bold red",
    ConnectionStatus.LEFT: "yellow",
}
_ROSTER_COLUMNS = "score frags deaths connection"
_MAX_NAME_WIDTH = 24
_READABLE_NAME_WIDTH = 16
_KIND_WIDTH = 9


def status(progress: Progress, width: int) -> list[Line]:
    """The round, its clock and the tournament's progress; under them, what the figures rest on."""
    results = progress.results
    in_round = min(progress.elapsed / progress.length, 1) if progress.length else 0
    done = min(max((progress.round - 1 + in_round) / progress.rounds, 0), 1)
    left: Line = [
        (f"Round {progress.round}/{progress.rounds}", "bold"),
        (f"  {fit(printable(progress.map_name), width // 4).rstrip()}  ", ""),
        (f"{clock(progress.elapsed):>5}", "bold"),
        (f"/{clock(progress.length)}  ", ""),
    ]
    right: Line = [(f" {done:4.0%}", ""), (f" {progress.speed:5.{int(progress.speed < 10)}f}× speed", "dim")]
    room = max(width - length(left) - length(right), 0)
    filled = round(done * room)
    caveats: Line = [("Cut short. ", "bold red")] if results.cut_short else []
    if results.not_fully_blind:
        caveats += [(" NOT FULLY BLIND ", "bold black on yellow"), (" stock server  ", "yellow")]
    if results.rehearsal:
        caveats += [
            (" REHEARSAL ", "bold black on yellow"),
            (" * synthetic stand-ins: scripts, not people  ", "yellow"),
        ]
    elif Kind.STAND_IN in results.kinds.values():
        caveats += [("* synthetic stand-ins: scripts, counted as bots  ", "yellow")]
    if results.away_votes:
        caveats += [(f"votes left out, target away: {results.away_votes}  ", "yellow")]
    bar: Line = [("━" * filled, "green"), ("─" * (room - filled), "dim")]
    return [left + bar + right, [*caveats, (f"{results.rules} rules", "dim")]]


def roster_width(results: Results) -> int:
    return _name_width(results) + 1 + len(_ROSTER_COLUMNS)


def roster(progress: Progress, width: int, height: int) -> list[Line]:
    """Frags and connections. Where not everyone fits, those who are not playing are the last to be left out."""
    kinds, connections = progress.results.kinds, progress.connections
    players = by_score(progress.results.players)
    by_urgency = sorted(
        players, key=lambda p: connections.get(p.name, ConnectionStatus.PLAYING) is ConnectionStatus.PLAYING
    )
    shown = {player.name for player in by_urgency[: _room(len(players), height)]}
    lines = [heading("Frags", _ROSTER_COLUMNS, width)]
    for p in players:
        if p.name in shown:
            name, colour = label(p.name, kinds)
            state = connections.get(p.name)
            lines.append(
                [
                    (_fit_name(name, max(width - len(_ROSTER_COLUMNS) - 1, 6)), colour),
                    (f" {p.score:5}", "bold"),
                    (f" {p.frags:5} {p.deaths:6} ", ""),
                    (state.value, _CONNECTION_STYLES[state]) if state else ("", ""),
                ]
            )
    return (lines + _more(len(players) - len(shown)))[:height]


def ranking(results: Results, figure: Figure, width: int, height: int) -> list[Line]:
    kinds = results.kinds
    ranked = by_share(results.players, figure)
    shown = ranked[: _room(len(ranked), height)]
    votes_width = max([5, *(len(f"{share.count}/{share.of}") for _, share in shown)])
    columns = f"95% int. {'votes':>{votes_width}}"
    room = width - len(columns) - len(" 100% ")
    name_width = max(min(_name_width(results), room), 6)
    if (beside_a_bar := room - _KIND_WIDTH - MIN_BAR_WIDTH - 1) >= _READABLE_NAME_WIDTH:
        name_width = min(name_width, beside_a_bar)
    kind_width = _KIND_WIDTH if room - name_width >= _KIND_WIDTH else 0
    bar_width = room - name_width - kind_width - 1
    bar_width -= bar_width % 2 == 0
    if bar_width < MIN_BAR_WIDTH:
        bar_width, name_width = 0, max(room - kind_width, name_width)
    lines = [heading(TITLES[figure], columns, width)]
    for player, share in shown:
        name, colour = label(player.name, kinds)
        line = [(_fit_name(name, name_width), colour), (fit(f" {player.kind}", kind_width), "dim")]
        if bar_width:
            line += [(" " * (room - name_width - kind_width - bar_width), "")]
            line += interval_bar(share, player.intervals.get(figure), bar_width, COLOURS[player.kind])
        interval, votes = spelled(player.intervals.get(figure), 0), f"{share.count}/{share.of}"
        lines.append([*line, (f" {share.value:4.0%}", "bold"), (f" {interval:>8} {votes:>{votes_width}}", "")])
    return (lines + (_more(len(ranked) - len(shown)) if ranked else [[("no votes yet", "dim")]]))[:height]


def feed(title: str, facts: Iterable[Fact], results: Results, width: int, height: int, note: str = "") -> list[Line]:
    lines = [heading(title, "", width)]
    if note:
        lines.append([(printable(note), "bold yellow")])
    kinds = results.kinds
    return (lines + [describe(fact, kinds, width) for fact in islice(facts, height)])[:height]


def _name_width(results: Results) -> int:
    kinds = results.kinds
    return min(max([8, *(cell_len(label(name, kinds)[0]) for name in kinds)]), _MAX_NAME_WIDTH)


def _fit_name(name: str, width: int) -> str:
    """Cuts the middle out of a long name: its end holds the seat's number and the star."""
    return fit(name if cell_len(name) <= width else fit(name, width - cell_len(name[-3:])) + name[-3:], width)


def _room(rows: int, height: int) -> int:
    """How many rows to show, leaving a line for the heading and, if need be, one to count the rest."""
    return rows if rows < height else max(height - 2, 0)


def _more(hidden: int) -> list[Line]:
    return [[(f"and {hidden} more", "dim")]] if hidden else []
