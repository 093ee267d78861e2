"""What `tourney plan` prints."""

from collections.abc import Sequence

import attrs
from rich.console import Console

from judging.stats.planning import MAX_ROUNDS, POWER, Habits, SampleSize
from judging.stats.power import USUAL_VARIATION
from judging.stats.study_planning import StudyPlan
from tourney.plurals import count
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.results.standings import bare_table, explain, print_title
from tourney.terminal.text import encodable, plain, say

_POWER = "Power is the chance that `tourney score` finds that the two bots differ."
_REHEARSAL = "REHEARSAL: the pilot's judges were synthetic stand-ins. People may differ more."


@attrs.frozen
class Aims:
    """What a plan is to achieve, as shares."""

    precision: float
    margin: float
    difference: float


def print_plan(
    needs: Sequence[SampleSize],
    assumed: Habits,
    rounds: int,
    aims: Aims,
    bots: int,
    console: Console,
    *,
    from_pilot: bool,
    rehearsal: bool,
) -> None:
    aim, within = f"±{aims.precision * 100:g}", f"±{aims.margin * 100:g}"
    print_title("Plan", "the rounds that each judge must play", "rehearsal" * rehearsal, console)
    given = ("Judges", f"After\n{count(rounds, 'round')}", "At best")
    headings: tuple[str, ...] = (*given, f"Rounds\nfor {aim}", "Votes\na bot", f"Rounds for\nequivalence {within}")
    rows = []
    for need in needs:
        precisions = (f"±{half * 100:.1f}" for half in (need.reached, need.best))
        cells = (need.judges, *precisions, need.rounds, need.votes, need.rounds_for_equivalence)
        rows.append([cell or "–" for cell in cells])
    _print_rows(console, headings, rows)
    source = "the pilot" if from_pilot else "three vote logs of BotPrize 2014, which had only four judges"
    explain(
        console,
        "± is the precision: half of a typical 95% interval, in percentage points, for a bot that half the votes call "
        f"human. The last column gives a bot that is truly level with the humans an {POWER:.0%} chance of the verdict "
        f'equivalent. A dash means that {MAX_ROUNDS} rounds ("at best") are too few: judges differ, and only more '
        "judges make up for that.",
    )
    explain(
        console,
        f"Assumed, from {source}: in a round a judge votes on a given bot {assumed.on_a_bot:.0%} of the time, and "
        f"{assumed.leaning + assumed.quirk:.0%} of a vote's variance is down to who cast it.",
    )
    print_title("Contrast", _difference(aims, bots), "rehearsal" * rehearsal, console)
    headings = ("Judges", f"Power after\n{count(rounds, 'round')}", f"Rounds for\n{POWER:.0%} power")
    _print_rows(console, headings, [(n.judges, f"{n.power:.0%}", n.rounds_for_difference or "–") for n in needs])
    explain(console, f"{_POWER} For a study in which participants judge recorded clips, add --clips 12.")
    if rehearsal:
        say(console, _REHEARSAL, "bold yellow")


def print_study_plan(plan: StudyPlan, aims: Aims, console: Console, *, pilot_votes_on: str, rehearsal: bool) -> None:
    """`pilot_votes_on` is "clips", "play", or empty if the plan rests on no pilot."""
    study, assumed = plan.study, plan.assumed
    each = count(study.each, "pair of clips", "pairs of clips") if study.paired else count(study.each, "clip")
    shown = f" ({study.on_humans} of people)" * bool(study.on_humans) + f", for {count(study.bots, 'bot')}"
    print_title("Study plan", f"each participant judges {each}{shown}", "rehearsal" * rehearsal, console)
    compares = study.bots > 1
    headings = (
        "Participants",
        "Votes\na bot",
        "Clips\na bot",
        "Precision",
        f"Power for\n{aims.difference * 100:g} points",
    )
    rows = [(s.participants, s.votes, s.clips, f"±{s.reached * 100:.1f}", f"{s.power:.0%}") for s in plan.sizes]
    _print_rows(console, headings[: 4 + compares], [row[: 4 + compares] for row in rows])
    needed = (
        {f"an {POWER:.0%} chance of {_difference(aims, study.bots)}": plan.participants_for_difference}
        if compares
        else {}
    )
    needed[f"a precision of ±{aims.precision * 100:g}"] = plan.participants_for_precision
    if study.paired or study.on_humans:
        needed[f"an {POWER:.0%} chance of equivalence ±{aims.margin * 100:g}"] = plan.participants_for_equivalence
    for aim, people in needed.items():
        enough = count(people, "participant") if people else "no number of participants is enough. Record more rounds"
        say(console, f"For {aim}: {enough}.", "bold")
    console.line()
    explain(
        console,
        "Precision is half of a typical 95% interval, in points, for a bot that half the votes call human. "
        + f"{_POWER} " * compares
        + "Recruit more than this, to make up for those who will be excluded.",
    )
    source = {"clips": "the pilot's votes on clips", "play": "the pilot's votes in play"}.get(
        pilot_votes_on, "BotPrize 2014"
    )
    recorded = f", of the {study.clips_recorded:,} that a bot has," if study.clips_recorded else ""
    explain(
        console,
        f"Clips{recorded} come from {count(study.rounds, 'round')}, and {study.votes_per_clip:,} participants share "
        f"each, or more if clips run out. Assumed, from {source}: {assumed.leaning + assumed.quirk:.0%} of a vote's "
        f"variance is down to who cast it, {assumed.round + assumed.seat:.0%} to the round, and {assumed.clip:.0%} to "
        "the clip"
        + (", which is a guess until a pilot's viewers share clips." if assumed.clip == USUAL_VARIATION.clip else "."),
    )
    if study.rounds == 1:
        say(console, "With one round, the results will hold for that play only. Record several.", "yellow")
    if rehearsal:
        say(console, "REHEARSAL: synthetic stand-ins played the humans in these files.", "bold yellow")


def _difference(aims: Aims, bots: int) -> str:
    return f"showing a true difference of {aims.difference * 100:g} points between two{f' of {bots}' * (bots > 2)} bots"


def _print_rows(console: Console, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    table = bare_table()
    for heading in headings:
        table.add_column(encodable(heading, console.encoding), justify="right", overflow="fold")
    for row in rows:
        table.add_row(*(plain(console, str(cell)) for cell in row))
    print_table(console, table)
    console.line()
