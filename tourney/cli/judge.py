"""`tourney judge`"""

from collections import defaultdict
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter
from rich.console import Console

from judging.conduct.comparison import FEWEST_PLAYERS, JudgeComparison
from judging.conduct.fitting import IGNORED, Fitter
from judging.conduct.model import FEWEST_SAMPLES
from judging.neural_gas.evaluation import HeldOutTrial, ShareEstimate, VerdictCounts, largest_k
from judging.neural_gas.gas import GasUpdate
from judging.neural_gas.library import SHORTEST_LOG, UPDATE, KnownLog, Library
from judging.neural_gas.nearest import K
from judging.votes import Kind
from tourney.cli.judge_recordings import fit_to_recordings
from tourney.cli.shared.options import LibraryFolder
from tourney.errors import InputError
from tourney.files.versioned_json import check_writable
from tourney.plurals import count
from tourney.record import known_players
from tourney.record.judges import JudgeOrigin, write_judge
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.results.judges import (
    add_row,
    new_table,
    percent,
    print_caveat,
    print_confusion,
    print_contests,
    print_heading,
    shown_as,
    size_of,
)
from tourney.terminal.text import say

app = App(name="judge", help="Train and test the programs that tell humans from bots.")
app.command(
    "tourney.cli.judge_movement:movement", name="movement", help="Test whether movement can be told from people's."
)
app.command("tourney.cli.judge_fights:fights", name="fights", help="Test whether aim can be told from people's.")
app.command("tourney.cli.judge_verdicts:verdicts", name="verdicts", help="Give the chance that each player is human.")

_KINDS = {Kind.HUMAN: "human", Kind.STAND_IN: "synthetic stand-in", Kind.BOT: "bot", Kind.NATIVE: "native"}
_SIZES, _COMPARED_SIZES = (25, 50, 100, 200), (FEWEST_SAMPLES, 25, 50, 100)
_HOW_TO_ADD = "`tourney judge add` takes them from tournaments in the arena, also from those added before"


@app.command
def add(*files: Path, library: LibraryFolder = None) -> None:
    """Add the play logs of tournaments to the library, which is made if need be. Logs that it has are skipped.

    A play log is what one player saw of another in a round. Programs that judge learn from the library's logs.

    Parameters
    ----------
    files
        Tournament files, or .known.json files from `tourney ice teach` or from another library.
    """
    if not files:
        raise InputError("name a tournament file to add")
    console, folder = Console(), library or known_players.lab_folder()
    known = known_players.read_library(folder, starter=False).logs if folder.exists() else []
    # All are read first, so that a bad one leaves the library as it was.
    found = [(path, _logs_in(path)) for path in files]
    _keep_stock_logs_apart(found, known, library)
    held = {log.readings: log.sightings is not None for log in known}
    for path, logs in found:
        new = [log for log in logs if log.readings not in held or (log.sightings is not None) > held[log.readings]]
        if not new:
            say(console, f"{path}: already in the library")
            continue
        written = known_players.add_logs(folder, new, path.name)
        held |= {log.readings: log.sightings is not None for log in new}
        players = {log.identity for log in new}
        stand_ins = sum(kind is Kind.STAND_IN for kind, _ in players)
        synthetic = f" ({count(stand_ins, 'synthetic stand-in')})" if stand_ins else ""
        say(console, f"{path}: added {count(len(new), 'log')} of {count(len(players), 'player')}{synthetic}")
        say(console, f"  as {written}", "dim")
        if bare := sum(log.sightings is None for log in new):
            say(
                console,
                f"  {bare:,} of them are for the neural gas alone: sightings come from an arena's tournament file",
            )


def _keep_stock_logs_apart(
    found: list[tuple[Path, list[KnownLog]]], known: list[KnownLog], folder: Path | None
) -> None:
    # The lab's own library is used with the starter library, which is from the arena.
    stock = folder is not None and (known or found[0][1])[0].stock
    for path, logs in found:
        if logs[0].stock and not stock:
            raise InputError(
                f"{path} is from a stock server, where the Link Gun is a weapon, so its logs would mislead a judge "
                "that knows it as the judging gun. Give such tournaments a new --library of their own. If the server "
                "had a judging gun, add its vote log with `tourney merge` first"
            )
        if stock and not logs[0].stock:
            raise InputError(f"{path} was played with a judging gun, and {folder} is for a stock server's logs")


def _logs_in(path: Path) -> list[KnownLog]:
    if path.suffix.lower() == ".json":
        return known_players.read_logs(path)
    if logs := known_players.logs_of_tournament(path):
        return logs
    raise InputError(f"{path} has no play log of {SHORTEST_LOG} samples in a round that has ended: play longer rounds")


@app.command(name="list")
def list_players(*, library: LibraryFolder = None, starter: bool = True) -> None:
    """List the players in the library.

    Parameters
    ----------
    starter
        Include the synthetic starter library that comes with tourney.
    """
    known, console = known_players.read_library(library, starter), Console()
    known_players.require_players(known, library, players=0)
    players: dict[tuple[Kind, str], list[KnownLog]] = defaultdict(list)
    for log in known.logs:
        players[log.identity].append(log)
    table = new_table(("Player", "Kind", "Counts as"), ("Logs", "Samples"))
    for kind, name in _KINDS.items():
        rows = {logs[0].player: logs for (of, _), logs in sorted(players.items()) if of is kind}
        if kind is Kind.STAND_IN and rows:
            rows = {count(len(rows), "temperament"): [log for logs in rows.values() for log in logs]}
        for player, logs in rows.items():
            counts_as = "human" if kind in known.human_kinds else "bot"
            add_row(table, console, player, name, counts_as, len(logs), sum(len(log.readings) for log in logs))
    print_heading(known, library, starter, console)
    print_table(console, table)
    print_caveat(known, console)


@app.command(name="eval")
def evaluate(
    *, library: LibraryFolder = None, starter: bool = True, k: int = K, update: GasUpdate = UPDATE, weapon: bool = False
) -> None:
    """Test and compare the two judging programs, on each player of the library, trained without that player.

    The neural gas judge finds the known logs that are most like the player's. The conduct judge weighs what it did.

    Parameters
    ----------
    starter
        Include the synthetic starter library that comes with tourney.
    k
        How many of the nearest known logs vote.
    update
        The neural gas's update rule.
    weapon
        Let the conduct judge see the weapon in hand, as the gas does.
    """
    known, console = known_players.read_library(library, starter), Console()
    known_players.require_players(known, library, players=2)
    most = largest_k([log.identity for log in known.logs], known.labels())
    if not 1 <= k <= most:
        raise InputError(f"--k must be from 1 to {most} for this library, not {k}")
    print_heading(known, library, starter, console)
    say(console, f"Each player is held out whole. K {k}, update rule {update}.")
    trial = HeldOutTrial(known, k, update)
    verdicts, shuffled = trial.verdicts(), trial.shuffled()
    console.line()
    _print_accuracy(verdicts, console, shuffled)
    say(console, f"With labels shuffled  {percent(shuffled)} (95% of shuffles)")
    print_confusion(verdicts, known, console)
    table = new_table(("Log size",), ("Logs", "Balanced accuracy, 95% interval"))
    for size in _SIZES:
        cut = trial.verdicts(size)
        add_row(table, console, size, len(cut.said), percent(cut.estimate()))
    print_table(console, table)
    console.line()
    _compare(known_players.read_library(library, starter, conduct=True), k, update, weapon, console)
    print_caveat(known, console)


def _print_accuracy(verdicts: VerdictCounts, console: Console, shuffled: ShareEstimate | None = None) -> None:
    accuracy = verdicts.estimate()
    say(console, f"Balanced accuracy     {percent(accuracy)} (95% interval, over players)", "bold")
    if accuracy and accuracy.value <= 0.5:
        say(console, "That is no better than guessing.", "yellow")
    elif accuracy and (accuracy.low <= 0.5 or (shuffled and accuracy.value <= shuffled.high)):
        say(console, "These are too few players to tell that from guessing.", "yellow")


def _with_sightings(known: Library) -> Library:
    """People without sightings must not turn the only humans that the conduct judge can learn from into bots."""
    return Library([log for log in known.logs if log.sightings is not None], known.encoding)


def _compare(known: Library, k: int, update: GasUpdate, weapon: bool, console: Console) -> None:
    seen = _with_sightings(known)
    if seen.human_kinds != known.human_kinds:
        known = seen  # so that it tests the labels that `fit` learns
        say(console, "Too few of the people have sightings, so here the synthetic stand-ins count as human.", "yellow")
    if lack := known.lack_of_sightings(FEWEST_PLAYERS):
        say(console, f"The conduct judge is left out: the library {lack}. {_HOW_TO_ADD}", "yellow")
        return
    if k > (most := largest_k(known.players(), known.labels())):
        say(console, f"The two judges are not compared: with whole programs held out, --k can be {most}.", "yellow")
        return
    say(console, f"The two judges, on the same {size_of(seen.logs)}: all those that have sightings.", "bold")
    say(console, "Each player is held out whole, and a program is one player. Intervals are 95%, over players.")
    say(console, f"Conduct {'sees' if weapon else 'ignores'} the weapon in hand. The gas knows {size_of(known.logs)}.")
    comparison = JudgeComparison(known, k, update, () if weapon else IGNORED)
    contests = {size: contest for size in _COMPARED_SIZES if (contest := comparison.at(size))}
    print_contests(contests, dict(zip(known.players(), map(shown_as, known.logs), strict=True)), console)


@app.command
def fit(
    *,
    out: Path,
    library: LibraryFolder = None,
    starter: bool = True,
    weapon: bool = False,
    recordings: Annotated[list[Path] | None, Parameter(consume_multiple=True, negative="")] = None,
    credit: str | None = None,
) -> None:
    """Train the conduct judge on the library, or on recordings. Any bot can use the result.

    Parameters
    ----------
    out
        The model file to write, which must not exist.
    starter
        Include the logs of bots and synthetic stand-ins that come with tourney.
    weapon
        Let it see the weapon in hand, which is easy for a bot to fake.
    recordings
        Fight recordings, tournament files or folders of them, to train on in place of the library. It then learns
        how people aim, as the shipped model did, and `tourney judge verdicts` can use it too.
    credit
        Whose the recordings are, to be kept in the model.
    """
    if recordings is not None:
        if library or weapon or not starter:
            raise InputError("with --recordings, the flags --library, --no-starter and --weapon do nothing")
        fit_to_recordings(recordings, out, credit or "")
        return
    if credit is not None:
        raise InputError("--credit does nothing without --recordings")
    known, console = _with_sightings(known_players.read_library(library, starter, conduct=True)), Console()
    if lack := known.lack_of_sightings(FEWEST_PLAYERS):
        raise InputError(f"the library {library or known_players.lab_folder()} {lack}. {_HOW_TO_ADD}")
    check_writable(out)
    print_heading(known, library, starter, console)
    fitter = Fitter.of(known, () if weapon else IGNORED)
    model = fitter.model()
    write_judge(out, model, JudgeOrigin.of(known))
    table = new_table(("It rests on",), ("Share",))
    for family, share in sorted(fitter.reliance(model).items(), key=lambda each: -each[1]):
        add_row(table, console, family, f"{share:.0%}" if weapon or family not in IGNORED else "ignored")
    console.line()
    print_table(console, table)
    console.line()
    say(
        console, "Its probability of a human runs from {:.0%} to {:.0%}; more players widen that.".format(*model.bounds)
    )
    say(console, "On the whole logs of players that were held out, with no abstention:")
    _print_accuracy(fitter.held_out(), console)
    say(console, f"Wrote {out}. `tourney judge eval` tests such a fit on short logs too.")
    print_caveat(known, console)
