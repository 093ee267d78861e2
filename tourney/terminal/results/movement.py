"""Prints the movement test, and the parts that the fight test has too."""

from collections.abc import Callable, Sequence

from rich.console import Console
from rich.table import Table

from judging.movement.all_players import MovementResults
from judging.movement.comparison import Comparison
from judging.movement.feature_differences import TELLING, Typical
from judging.movement.motion import WINDOW
from judging.votes import Kind
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.text import plain, say

AUC_MEANS = "AUC (area under the ROC curve) is 0.5 if a classifier cannot tell them apart, and 1 if it always can."
FEATURES_MEAN = "Each feature has its AUC alone, then its median and the middle 80% of windows."

_TOGETHER = "these people together"
_SPELT = str.maketrans({"°": " deg", "²": "^2"})


def print_survey(survey: MovementResults, console: Console) -> None:
    say(console, f"Movement against people's on the same maps, in {WINDOW} s windows. Seed {survey.seed}.", "bold")
    say(console, AUC_MEANS)
    console.line()
    tested = [(label_of(each.name, each.kind), each.comparison) for each in survey.players if each.comparison]
    tested.sort(key=lambda row: row[1].auc.value)
    tested += [(_TOGETHER, survey.together)] if survey.together else []
    yardstick = [("people against people", survey.yardstick)] if survey.yardstick else []
    print_aucs([*tested, *yardstick], ("Maps", "Its play", "People's"), _amounts, console)
    say(console, "Play is game minutes / recordings.", "dim")
    if yardstick:
        say(console, "People against people is a random half of their recordings against the rest.", "dim")
    for finding in survey.players:
        if finding.reason:
            say(console, f"{label_of(finding.name, finding.kind)} was not tested: {finding.reason}.", "yellow")
    if survey.left_out:
        reasons = "; ".join(f"{reason} ({len(names)})" for reason, names in survey.left_out.items())
        say(console, f"Recordings left out: {reasons}.", "yellow")
    for label, each in tested:
        console.line()
        print_differences(label, each, console)
    console.line()
    _print_notes(survey, console)


def print_aucs(
    rows: Sequence[tuple[str, Comparison]],
    headings: Sequence[str],
    cells: Callable[[Comparison], list[str]],
    console: Console,
) -> None:
    """`cells` fills the columns that `headings` adds."""
    table = Table(box=None, pad_edge=False)
    table.add_column("Player", overflow="fold")
    for heading in ("AUC", "95% interval", *headings):
        table.add_column(heading, justify="right", no_wrap=True)
    for label, each in rows:
        figures = (f"{each.auc.value:.2f}", f"{each.auc.low:.2f}–{each.auc.high:.2f}", *cells(each))
        table.add_row(*(plain(console, cell) for cell in (label, *figures)))
    print_table(console, table)


def print_differences(label: str, comparison: Comparison, console: Console) -> None:
    if comparison.auc.low > 0.5:
        say(console, f"What gave {label} away", "bold")
    else:
        say(console, f"These recordings do not settle whether {label} can be told apart.", "bold")
    if not comparison.giveaways:
        say(console, f"No one feature reaches an AUC of {TELLING}.")
        return
    if comparison.auc.low <= 0.5:
        say(console, "The largest differences, which may be chance:")
    for each in comparison.giveaways:
        figures = f"{_typical(each.player, each.feature.unit)}; people {_typical(each.people)}"
        say(console, _spelt(console, f"  {each.auc:.2f}  {each.feature.words}: {each.direction}"))
        say(console, _spelt(console, f"          {figures}"), "cyan")


def _print_notes(survey: MovementResults, console: Console) -> None:
    say(console, FEATURES_MEAN, "dim")
    people = "this one person" if survey.people == 1 else f"these {survey.people} people"
    say(console, f"The intervals hold for {people}. Others may move differently.")
    if not survey.people_in_company and any(each.in_company and each.comparison for each in survey.players):
        say(console, "The players had opponents. If the people ran alone, fighting is enough to give them away:")
        say(console, "  play one bot with --rules deathmatch --natives 0 --stand-ins 0")
    if survey.people_in_company and any(not each.in_company and each.kind is Kind.BOT for each in survey.players):
        say(console, "The people had opponents, and a bot ran alone, which is enough to give it away.")


def label_of(name: str, kind: Kind | None) -> str:
    return f"{name} (synthetic stand-in)" if kind is Kind.STAND_IN else name


def _amounts(comparison: Comparison) -> list[str]:
    sides = (comparison.player, comparison.people)
    return [str(len(comparison.maps)), *(f"{side.seconds / 60:.0f} / {side.recordings}" for side in sides)]


def _typical(typical: Typical, unit: str = "") -> str:
    unit = f" {unit}" if unit[:1].isalpha() else unit
    return f"{typical.median:g}{unit} ({typical.low:g} to {typical.high:g})"


def _spelt(console: Console, text: str) -> str:
    return text if console.encoding.startswith("utf") else text.translate(_SPELT)
