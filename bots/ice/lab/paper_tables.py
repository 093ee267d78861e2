"""The paper's Tables II and III, and how a tournament's results are printed beside them."""

from collections.abc import Iterator
from itertools import zip_longest

from rich.console import Console

from judging.standings import Figure, Results, Standing
from judging.votes import Kind
from tourney.plurals import count
from tourney.terminal.legend import with_legend
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.results.rankings import ABSENT, COLOURS, by_share, spelled
from tourney.terminal.results.standings import bare_table, explain, print_caveats, print_title, title_mark
from tourney.terminal.text import plain, say

# In percent. A bot without an accuracy did not judge.
BOTS: dict[str, dict[Figure, int]] = {
    "ice": {"humanness": 48, "accuracy": 56},
    "ice-cig2010": {"humanness": 46},
    "ice-cec2011": {"humanness": 40, "accuracy": 40},
    "hunter": {"humanness": 38},
}
NATIVE_SKILLS = {1: 25, 3: 58, 4: 33, 5: 100}  # with their humanness
PEOPLE = 4
_PEOPLES_RANKING: dict[Figure, list[tuple[str, int]]] = {
    "humanness": [("H3", 75), ("H4", 75), ("H2", 61), ("H1", 56)],
    "accuracy": [("H2", 73), ("H1", 66), ("H3", 51), ("H4", 51)],
}
_PAPERS_NAMES = {"ice": "ICE-CIG2011", "ice-cig2010": "ICE-CIG2010", "ice-cec2011": "ICE-CEC2011", "hunter": "Hunter"}

# A player of ours, and the name and figure of their counterpart in the paper. Either may be missing.
_Row = tuple[Standing | None, tuple[str, int] | None]


def print_beside_the_paper(results: Results, console: Console) -> None:
    judges = "synthetic stand-ins'" if results.rehearsal else "human judges'"
    with with_legend(console, omit=("humanness", "accuracy", "–")):
        say(console, f"{results.file}: {count(results.rounds, 'finished round')} under {results.rules} rules", "bold")
        print_title("Table II, humanness", f"the share of {judges} votes that said human", title_mark(results), console)
        _print_table(results, "humanness", console)
        print_title("Table III, accuracy", "the share of a judge's votes that were right", title_mark(results), console)
        _print_table(results, "accuracy", console)
        console.line()
        explain(console, "The paper's four people played 6 rounds of 10 minutes in UT2004. They are matched by rank.")
        explain(console, "A dash: no votes, or too few for an interval.")
    console.line()
    print_caveats(results, console)
    if results.rehearsal:
        say(console, "So these figures neither confirm nor contradict the paper's.", "bold yellow")


def _print_table(results: Results, figure: Figure, console: Console) -> None:
    table = bare_table()
    for heading in ("Player", "Share", "95% interval", "Votes", "In the paper", "Share"):
        is_name = heading in ("Player", "In the paper")
        table.add_column(heading, justify="left" if is_name else "right", no_wrap=not is_name, overflow="fold")
    for group in _groups(results, figure):
        for player, theirs in group:
            name = plain(console, player.name, COLOURS[player.kind]) if player else ""
            paper = (theirs[0], f"{theirs[1]}%") if theirs else ("", "")
            table.add_row(name, *(plain(console, text) for text in (*_figures(player, figure), *paper)))
        table.add_section()
    print_table(console, table)


def _figures(player: Standing | None, figure: Figure) -> tuple[str, str, str]:
    if player is None:
        return "", "", ""
    if share := getattr(player, figure):
        return f"{share.value:.1%}", spelled(player.intervals.get(figure)), f"{share.count}/{share.of}"
    return ABSENT, ABSENT, "0"


def _groups(results: Results, figure: Figure) -> Iterator[list[_Row]]:
    """Bots, people and natives are ranked apart, as in the paper."""
    ranked = [player for player, _ in by_share(results.players, figure)]
    ranked += [player for player in results.players if player not in ranked]
    bots = [player for player in ranked if player.kind is Kind.BOT and figure in BOTS[player.name]]
    yield [(bot, (_PAPERS_NAMES[bot.name], BOTS[bot.name][figure])) for bot in bots]
    people = [player for player in ranked if player.kind in (Kind.HUMAN, Kind.STAND_IN)]
    yield list(zip_longest(people, _PEOPLES_RANKING[figure]))
    if figure == "humanness":
        epic = {f"native-skill{skill}": (f"Epic {skill}", share) for skill, share in NATIVE_SKILLS.items()}
        yield [(player, epic.get(player.name)) for player in ranked if player.kind is Kind.NATIVE]
