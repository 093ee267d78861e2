"""Prints the fight test."""

from pathlib import Path

from rich.console import Console

from judging.fights.comparison import FightResults
from judging.fights.fighters import FEWEST_WINDOWS
from judging.fights.windows import WINDOW
from judging.movement.comparison import Comparison
from tourney.terminal.results.movement import AUC_MEANS, FEATURES_MEAN, label_of, print_aucs, print_differences
from tourney.terminal.text import say


def print_fight_test(results: FightResults, plot: Path | None, console: Console) -> None:
    say(console, f"Aim in fights against people's, in {WINDOW} s windows. Seed {results.seed}.", "bold")
    say(console, AUC_MEANS)
    console.line()
    tested = [(label_of(each.name, each.kind), comparison) for each, comparison in results.tested]
    yardstick = [("people against people", results.yardstick)] if results.yardstick else []
    print_aucs([*tested, *yardstick], ("Its fights", "People's"), _amounts, console)
    say(console, "Fights are minutes / players.", "dim")
    if yardstick:
        say(console, "People against people is a random half of the people against the rest: the floor.", "dim")
    else:
        say(console, "People against people, which is the floor, needs four people.", "yellow")
    for each in (*results.players, results.together):
        if each and each.reason:
            say(console, f"{label_of(each.name, each.kind)} was not tested: {each.reason}.", "yellow")
    if results.left_out:
        say(
            console,
            f"People left out, with under {FEWEST_WINDOWS} windows of fighting: {len(results.left_out)}.",
            "yellow",
        )
    for label, comparison in tested:
        console.line()
        print_differences(label, comparison, console)
    console.line()
    say(console, FEATURES_MEAN, "dim")
    say(console, "Each person weighs the same, and is scored by a classifier that never saw them.")
    say(console, "One person can be told from others too, and another game's weapons and pace raise the AUC.")
    say(console, f"The plot is {plot}." if plot else "Add --plot FILE.png to see the differences drawn.", "dim")


def _amounts(comparison: Comparison) -> list[str]:
    return [f"{side.seconds / 60:.1f} / {side.players}" for side in (comparison.player, comparison.people)]
