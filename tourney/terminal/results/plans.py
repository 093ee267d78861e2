"""What `tourney plan` prints."""

from collections.abc import Sequence

from rich.console import Console

from judging.stats.planning import MAX_ROUNDS, POWER, Habits, SampleSize
from tourney.plurals import count
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.results.standings import bare_table, explain, print_title
from tourney.terminal.text import encodable, plain, say


def print_plan(
    needs: Sequence[SampleSize],
    assumed: Habits,
    rounds: int,
    precision: float,
    margin: float,
    console: Console,
    *,
    from_pilot: bool,
    rehearsal: bool,
) -> None:
    aim, within = f"±{precision * 100:g}", f"±{margin * 100:g}"
    print_title("Plan", "the rounds that each judge must play", "rehearsal" * rehearsal, console)
    table = bare_table()
    given = ("Judges", f"After\n{count(rounds, 'round')}", "At best")
    for heading in (*given, f"Rounds\nfor {aim}", "Votes\na bot", f"Rounds for\nequivalence {within}"):
        table.add_column(encodable(heading, console.encoding), justify="right", overflow="fold")
    for need in needs:
        precisions = (f"±{half * 100:.1f}" for half in (need.reached, need.best))
        cells = (need.judges, *precisions, need.rounds, need.votes, need.rounds_for_equivalence)
        table.add_row(*(plain(console, str(cell or "–")) for cell in cells))
    print_table(console, table)
    console.line()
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
    if rehearsal:
        say(console, "REHEARSAL: the pilot's judges were synthetic stand-ins. People may differ more.", "bold yellow")
