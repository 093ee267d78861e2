"""`tourney judge`"""

from collections import Counter, defaultdict
from pathlib import Path

from cyclopts import App
from rich.console import Console
from rich.table import Table

from judging.evaluation import Estimate, HeldOutTrial, Verdicts
from judging.gas import Update
from judging.library import ENOUGH_PEOPLE, SHORTEST_LOG, UPDATE, KnownLog, Library
from judging.nearest import K
from judging.votes import Kind
from tourney.errors import InputError
from tourney.record import known_players
from tourney.terminal.text import plain, say

app = App(name="judge", help="Keep and test the library of known players that ice judges by.")

_KINDS = {Kind.HUMAN: "human", Kind.STAND_IN: "synthetic stand-in", Kind.BOT: "bot", Kind.NATIVE: "native"}
_SIZES = (25, 50, 100, 200)


@app.command
def add(*files: Path, library: Path | None = None) -> None:
    """Add the labelled play logs of tournaments to the library. Those that it holds already are skipped.

    Parameters
    ----------
    files
        Tournament files, or .known.json files from `tourney ice teach` or from another library.
    library
        The library's folder, which is made if need be. Default: the lab's, in your data folder.
    """
    if not files:
        raise InputError("name a tournament file to add")
    console, folder = Console(), library or known_players.lab_folder()
    held = (
        {log.readings for log in known_players.read_library(folder, starter=False).logs} if folder.exists() else set()
    )
    # All are read first, so that a bad one leaves the library as it was.
    for path, logs in [(path, _logs_in(path)) for path in files]:
        new = [log for log in logs if log.readings not in held]
        if not new:
            say(console, f"{path}: already in the library")
            continue
        written = known_players.add_logs(folder, new, path.name)
        held.update(log.readings for log in new)
        players = {log.identity for log in new}
        stand_ins = sum(kind is Kind.STAND_IN for kind, _ in players)
        synthetic = f" ({_count(stand_ins, 'synthetic stand-in')})" if stand_ins else ""
        say(console, f"{path}: added {_count(len(new), 'log')} of {_count(len(players), 'player')}{synthetic}")
        say(console, f"  as {written}", "dim")


def _logs_in(path: Path) -> list[KnownLog]:
    if path.suffix.lower() == ".json":
        return known_players.read_logs(path)
    if logs := known_players.logs_of_tournament(path):
        return logs
    raise InputError(f"{path} has no play log of {SHORTEST_LOG} samples in a round that has ended: play longer rounds")


@app.command(name="list")
def list_players(*, library: Path | None = None, starter: bool = True) -> None:
    """List the known players.

    Parameters
    ----------
    library
        The library's folder. Default: the lab's, in your data folder.
    starter
        Include the synthetic starter library that comes with tourney.
    """
    known, console = known_players.read_library(library, starter), Console()
    known_players.require_players(known, library, players=0)
    players: dict[tuple[Kind, str], list[KnownLog]] = defaultdict(list)
    for log in known.logs:
        players[log.identity].append(log)
    table = _table(("Player", "Kind", "Counts as"), ("Logs", "Samples"))
    for kind, name in _KINDS.items():
        rows = {logs[0].player: logs for (of, _), logs in sorted(players.items()) if of is kind}
        if kind is Kind.STAND_IN and rows:
            rows = {_count(len(rows), "temperament"): [log for logs in rows.values() for log in logs]}
        for player, logs in rows.items():
            counts_as = "human" if kind in known.human_kinds else "bot"
            _add_row(table, console, player, name, counts_as, len(logs), sum(len(log.readings) for log in logs))
    _print_heading(known, library, starter, console)
    console.print(table)
    _print_caveat(known, console)


@app.command(name="eval")
def evaluate(*, library: Path | None = None, starter: bool = True, k: int = K, update: Update = UPDATE) -> None:
    """Judge each known player by the others alone, and report how well that went.

    Parameters
    ----------
    library
        The library's folder. Default: the lab's, in your data folder.
    starter
        Include the synthetic starter library that comes with tourney.
    k
        How many of the nearest known logs vote.
    update
        The neural gas's update rule.
    """
    known, console = known_players.read_library(library, starter), Console()
    known_players.require_players(known, library, players=2)
    most = len(known.logs) - max(Counter(log.identity for log in known.logs).values()) - 1
    if not 1 <= k <= most:
        raise InputError(f"--k must be from 1 to {most} for this library, not {k}")
    _print_heading(known, library, starter, console)
    say(console, f"Each player is held out whole. K {k}, update rule {update}.")
    trial = HeldOutTrial(known, k, update)
    verdicts = trial.verdicts()
    console.line()
    say(console, f"Balanced accuracy     {_percent(verdicts.estimate())} (95% interval, over players)", "bold")
    say(console, f"With labels shuffled  {_percent(trial.shuffled())} (95% of shuffles)")
    _print_confusion(verdicts, known, console)
    table = _table(("Log size",), ("Logs", "Balanced accuracy, 95% interval"))
    for size in _SIZES:
        cut = trial.verdicts(size)
        _add_row(table, console, size, len(cut.said), _percent(cut.estimate()))
    console.print(table)
    _print_caveat(known, console)


def _print_confusion(verdicts: Verdicts, known: Library, console: Console) -> None:
    matrix = _table(("Truth",), ("Said human", "Said bot", "Abstained"))
    for name, human in (("human or synthetic stand-in" if known.synthetic else "human", True), ("bot", False)):
        _add_row(matrix, console, name, *(verdicts.count(human, said) for said in (1, -1, 0)))
    tallies: dict[str, list[bool]] = defaultdict(list)
    for log, human, said in zip(known.logs, verdicts.human, verdicts.said, strict=True):
        if said:
            tallies["synthetic stand-ins" if log.kind is Kind.STAND_IN else log.player].append((said > 0) == human)
    players = _table(("Held out",), ("Right", "Verdicts"))
    for name, right in sorted(tallies.items()):
        _add_row(players, console, name, f"{sum(right) / len(right):.1%}", f"{sum(right)}/{len(right)}")
    for table in (matrix, players):
        console.line()
        console.print(table)
    console.line()


def _print_heading(known: Library, folder: Path | None, starter: bool, console: Console) -> None:
    size = f"{_count(len(known.logs), 'log')} of {_count(len({log.identity for log in known.logs}), 'player')}"
    say(console, f"{size}, from {'the starter library and ' * starter}{folder or known_players.lab_folder()}")


def _print_caveat(known: Library, console: Console) -> None:
    console.line()
    if known.synthetic:
        say(console, "SYNTHETIC: stand-ins count as human, so this describes scripts, not people.", "bold yellow")
        say(console, f"They will count as bots once the library holds {ENOUGH_PEOPLE} people. It has {known.people}.")
    elif any(log.kind is Kind.STAND_IN for log in known.logs):
        say(console, f"The library holds {known.people} people, so its synthetic stand-ins count as bots.")


def _table(words: tuple[str, ...], figures: tuple[str, ...]) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in (*words, *figures):
        table.add_column(heading, justify="left" if heading in words else "right", overflow="fold")
    return table


def _add_row(table: Table, console: Console, *cells: str | int) -> None:
    table.add_row(*(plain(console, cell if isinstance(cell, str) else f"{cell:,}") for cell in cells))


def _percent(estimate: Estimate | None) -> str:
    return f"{estimate.value:.1%}  {estimate.low * 100:.1f}–{estimate.high:.1%}" if estimate else "too few verdicts"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
