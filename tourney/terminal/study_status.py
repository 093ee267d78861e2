"""How far a study has got, for `tourney study status`."""

from collections import Counter
from datetime import UTC, datetime
from statistics import median

from rich.console import Console
from rich.table import Table

from tourney.plurals import count
from tourney.record.analysis.studies import FORGOTTEN
from tourney.record.study.exclusions import rules_in_words
from tourney.record.study.facts import Stage, Task
from tourney.record.study.reader import Study
from tourney.terminal.legend import REHEARSAL
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.text import plain, say


def print_status(console: Console, study: Study) -> None:
    """It shows no humanness, so that the results cannot decide when the study stops."""
    design, excluded, now = study.design, study.excluded(), datetime.now(UTC)
    finished = [who for who in study.participants if who.stage is Stage.FINISHED]
    filled = sum(who.name not in excluded for who in finished)
    active = sum(who.is_active(now, design.idle_minutes) for who in study.participants)
    say(
        console,
        f"{filled:,} of {design.participants:,} places filled.{' It is full.' * (filled >= design.participants)}",
        "bold",
    )
    stopped = len(study.participants) - len(finished) - active
    progress = f"{len(finished):,} finished, {active:,} under way, {stopped:,} stopped"
    if forgotten := study.stored.forgotten:
        progress += f", {forgotten:,} {FORGOTTEN}"
    say(console, f"{len(study.participants) + forgotten:,} consented: {progress}.")
    for rule, words in rules_in_words(design.exclude).items():
        if failed := sum(rule in excluded.get(who.name, ()) for who in finished):
            say(console, f"Excluded after finishing: {failed:,} who {words}.")
    if finished:
        say(console, f"The median time to finish is {median(who.minutes for who in finished):.1f} minutes.")
    _print_votes(console, study, {who.name for who in finished} - excluded.keys())
    print_warnings(console, study)
    if (served := study.stored.designs) and served[max(served)][1] != design:
        say(console, "The design has been edited since it was served. A running server needs a restart.", "yellow")


def print_warnings(console: Console, study: Study) -> None:
    if study.tournaments.rehearsal:
        say(console, REHEARSAL, "yellow")
    for note in (*study.notes, *(f"The design's {change}. The report says so." for change in study.changes)):
        say(console, note, "yellow")


def _print_votes(console: Console, study: Study, filled_by: set[str]) -> None:
    votes = [vote for vote in study.votes() if vote.participant in filled_by]
    if not votes:
        return
    table = Table("Player", "Kind", box=None, pad_edge=False)
    for heading in ("Votes", "Clips", "Votes in pairs"):
        table.add_column(heading, justify="right")
    for name, kind in study.tournaments.kinds.items():
        alone = [vote.clips for vote in votes if vote.task is Task.SINGLE and name in vote.players]
        paired = sum(vote.task is Task.PAIR and name in vote.players for vote in votes)
        if alone or paired:
            table.add_row(plain(console, name), kind, *(f"{n:,}" for n in (len(alone), len(set(alone)), paired)))
    console.line()
    print_table(console, table)
    shares = Counter(frozenset(vote.clips) for vote in votes).values()
    say(
        console,
        f"Those are from the filled places. A clip or pair has a median of {count(round(median(shares)), 'vote')}.",
    )
    console.line()
