"""How the `judge` commands print their tables."""

from collections import defaultdict
from pathlib import Path

from rich.console import Console
from rich.table import Table

from judging.conduct.comparison import Forecasts, PairedForecasts
from judging.conduct.model import CONFIDENCE
from judging.conduct.people_model import RECORDED
from judging.neural_gas.evaluation import ShareEstimate, VerdictCounts
from judging.neural_gas.library import ENOUGH_PEOPLE, KnownLog, Library
from judging.votes import Kind
from tourney.plurals import count
from tourney.record import known_players
from tourney.record.verdicts import Verdict
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.text import plain, say


def new_table(words: tuple[str, ...], figures: tuple[str, ...]) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in (*words, *figures):
        table.add_column(heading, justify="left" if heading in words else "right", overflow="fold")
    return table


def add_row(table: Table, console: Console, *cells: str | int) -> None:
    table.add_row(*(plain(console, cell if isinstance(cell, str) else f"{cell:,}") for cell in cells))


def percent(estimate: ShareEstimate | None) -> str:
    return f"{estimate.value:.1%}  {estimate.low * 100:.1f}–{estimate.high:.1%}" if estimate else "too few verdicts"


def shown_as(log: KnownLog) -> str:
    return "synthetic stand-ins" if log.kind is Kind.STAND_IN else log.player


def size_of(logs: list[KnownLog]) -> str:
    return f"{count(len(logs), 'log')} of {count(len({log.identity for log in logs}), 'player')}"


def print_confusion(verdicts: VerdictCounts, known: Library, console: Console) -> None:
    matrix = new_table(("Truth",), ("Said human", "Said bot", "Abstained"))
    for name, human in (("human or synthetic stand-in" if known.synthetic else "human", True), ("bot", False)):
        add_row(matrix, console, name, *(verdicts.count(human, said) for said in (1, -1, 0)))
    tallies: dict[str, list[bool]] = defaultdict(list)
    for log, human, said in zip(known.logs, verdicts.human, verdicts.said, strict=True):
        if said:
            tallies[shown_as(log)].append((said > 0) == human)
    players = new_table(("Held out",), ("Right", "Verdicts"))
    for name, right in sorted(tallies.items()):
        add_row(players, console, name, f"{sum(right) / len(right):.1%}", f"{sum(right)}/{len(right)}")
    for table in (matrix, players):
        console.line()
        print_table(console, table)
    console.line()


def print_heading(known: Library, folder: Path | None, starter: bool, console: Console) -> None:
    source = f"{'the starter library and ' * starter}{folder or known_players.lab_folder()}"
    say(console, f"{size_of(known.logs)}, from {source}")


def print_caveat(known: Library, console: Console) -> None:
    console.line()
    if known.synthetic:
        say(console, "SYNTHETIC: stand-ins count as human, so this describes scripts, not people.", "bold yellow")
        say(console, f"They will count as bots once the library holds {ENOUGH_PEOPLE} people. It has {known.people}.")
    elif any(log.kind is Kind.STAND_IN for log in known.logs):
        say(console, f"The library holds {known.people} people, so its synthetic stand-ins count as bots.")


def print_verdicts(verdicts: dict[str, Verdict], console: Console) -> None:
    table = new_table(("Player", "Verdict", "Most unlike people in"), ("Human", "Seconds"))
    for name, verdict in sorted(verdicts.items(), key=lambda each: -(each[1].p_human or -1)):
        if (chance := verdict.p_human) is None:
            cells = "too little play", "", ""
        elif chance >= CONFIDENCE:
            cells = "human", "", f"{chance:.0%}"
        else:
            cells = "bot" if chance <= 1 - CONFIDENCE else "unsure", verdict.least_human_cue, f"{chance:.0%}"
        add_row(table, console, name, *cells, int(verdict.seconds))
    print_table(console, table)
    console.line()
    say(console, "Human: the chance of that, if people and bots are equally likely beforehand", "dim")
    fewest = RECORDED.sizes[0] / RECORDED.rate
    say(console, f"Seconds: of play in which the player turned or fired. A verdict needs {fewest:.0f}.", "dim")
    say(console, "This judges aim alone. It does not say what a human judge would think.", "dim")


def print_contests(contests: dict[int, PairedForecasts], names: dict[object, str], console: Console) -> None:
    """`contests` go by log size, and `names` says under which name to total each player."""
    for heading, verdicts in (
        (
            "Balanced error when both abstain as often as the gas does, which is on a tie",
            PairedForecasts.as_the_gas_abstains,
        ),
        (
            "When both abstain as often as conduct does, the gas on its closest votes",
            PairedForecasts.as_conduct_abstains,
        ),
    ):
        table = new_table(("Size",), ("Logs", "Abstain", "Neural gas", "Conduct", "Conduct/gas"))
        for size, contest in contests.items():
            gas, conduct = verdicts(contest)
            ratio = conduct.error_ratio(gas)
            against = f"{ratio.value:.2f}  {ratio.low:.2f}–{ratio.high:.2f}" if ratio else "none"
            abstained = f"{(conduct.said == 0).mean():.0%}"
            add_row(table, console, size, len(gas.said), abstained, _error(gas), _error(conduct), against)
        _print(heading, table, console)
    _print_players(*next(iter(contests.items())), names, console)
    gases = Forecasts.pooled([contest.gas for contest in contests.values()])
    conducts = Forecasts.pooled([contest.conduct for contest in contests.values()])
    table = new_table(("Said human with",), ("Verdicts", "On average", "Were human"))
    for band in conducts.reliability():
        add_row(
            table,
            console,
            f"{band.low:.0%} to {band.high:.0%}",
            band.count,
            f"{band.forecast:.1%}",
            f"{band.outcome:.1%}",
        )
    _print("Conduct's probabilities at all those sizes, with the two classes weighed alike", table, console)
    say(console, f"Brier score {conducts.brier():.3f}. The gas's vote shares: {gases.brier():.3f}. A coin: 0.250.")


def _print_players(size: int, contest: PairedForecasts, names: dict[object, str], console: Console) -> None:
    table, both = new_table(("Held out",), ("Neural gas", "Conduct")), contest.as_the_gas_abstains()
    owners = [names[player] for player in contest.gas.players]
    for name in sorted(set(owners)):
        theirs = [owner == name for owner in owners]
        rights = [((each.said > 0) == each.human)[theirs & (each.said != 0)] for each in both]
        add_row(table, console, name, *(f"{right.sum()}/{len(right)}" for right in rights))
    _print(f"Right verdicts on the first {size} samples, abstaining as the gas does", table, console)


def _error(verdicts: VerdictCounts) -> str:
    right = verdicts.estimate()
    return percent(right and ShareEstimate(1 - right.value, 1 - right.high, 1 - right.low))


def _print(heading: str, table: Table, console: Console) -> None:
    console.line()
    say(console, heading, "bold")
    print_table(console, table)
