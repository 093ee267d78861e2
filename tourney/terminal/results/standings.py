"""The final standings."""

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from judging.standings import Figure, Results, Standing
from judging.stats.method_text import on_away_votes, on_shared_names
from judging.votes import Kind, Rules
from tourney.plurals import count
from tourney.terminal.legend import NOT_FULLY_BLIND, REHEARSAL, with_legend
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.results.rankings import (
    ABSENT,
    COLOURS,
    MIN_BAR_WIDTH,
    TITLES,
    by_score,
    by_share,
    interval_bar,
    spelled,
)
from tourney.terminal.text import encodable, plain, say

# As in the ICE paper, each kind is ranked apart.
_KINDS = {Kind.BOT: "bot", Kind.HUMAN: "human", Kind.STAND_IN: "synthetic stand-in", Kind.NATIVE: "native"}
_PAPER_TABLES = {"humanness": "Table II", "accuracy": "Table III"}
_MAX_BAR_WIDTH = 41
_FIGURES_WIDTH = 44


def print_results(results: Results, console: Console) -> None:
    with with_legend(console, omit=("humanness", "accuracy", "–")):
        print_standings(results, console)
    console.line()
    print_caveats(results, console)


def print_standings(results: Results, console: Console) -> None:
    rounds = count(results.rounds, "finished round")
    say(console, f"{results.file + ': ' if results.file else ''}{rounds} under {results.rules} rules", "bold")
    if by_score(results.players):
        _print_frags(results, console)
    if results.rules.judging:
        judges = "synthetic stand-ins'" if results.rehearsal else "human judges'"
        _print_ranking(results, "humanness", f"the share of {judges} votes that said human", console)
        _print_ranking(results, "accuracy", "the share of a player's votes that were right", console)


def print_caveats(results: Results, console: Console) -> None:
    if results.rehearsal:
        say(console, REHEARSAL, "bold yellow")
    elif Kind.STAND_IN in results.kinds.values():
        say(console, "People played, so the synthetic stand-ins count as bots.", "yellow")
    if results.not_fully_blind:
        say(console, NOT_FULLY_BLIND, "bold yellow")
    for caveat in on_shared_names(results) + on_away_votes(results):
        say(console, caveat, "yellow")
    if results.cut_short:
        say(console, "A round was cut short. What was played of it is included.", "bold yellow")


def _print_frags(results: Results, console: Console) -> None:
    table = _table(*("Per minute", "Rounds") * results.ranked_by_rate, "Score", "Frags", "Deaths")
    players = by_score(results.players)
    values = [player.ranked_on for player in players]
    for p in players:
        rate = ABSENT if p.score_per_minute is None else f"{p.score_per_minute:z.2f}"
        figures = (*(rate, p.rounds) * results.ranked_by_rate, p.score, p.frags, p.deaths)
        cells = (plain(console, str(figure)) for figure in figures)
        table.add_row(str(values.index(p.ranked_on) + 1), *_who(p, console), *cells)
    print_title("Frags", "ranked by score per minute played" * results.ranked_by_rate, title_mark(results), console)
    print_table(console, table, keys=2)
    for p in players:
        if p.faults:
            say(console, f"Faults of {p.name}: {', '.join(f'{times} {kind}' for kind, times in p.faults)}", "red")


def _print_ranking(results: Results, figure: Figure, meaning: str, console: Console) -> None:
    if results.rules is Rules.CEC2011:
        meaning = f"as the ICE paper's {_PAPER_TABLES[figure]}, {meaning}"
    print_title(TITLES[figure], meaning, title_mark(results), console)
    ranking = by_share(results.players, figure)
    if not ranking:
        say(console, "No votes.")
        return
    table = _table("Share", "95% interval", "Votes")
    names = max(cell_len(p.name) for p, _ in ranking) + max(len(_KINDS[p.kind]) for p, _ in ranking)
    bar_width = min(console.width - names - _FIGURES_WIDTH, _MAX_BAR_WIDTH)
    has_bars = console.is_terminal and bar_width >= MIN_BAR_WIDTH
    if has_bars:
        table.add_column(no_wrap=True)
    for kind in _KINDS:
        group = [(player, share) for player, share in ranking if player.kind is kind]
        values = [share.value for _, share in group]
        for player, share in group:
            figures = (f"{share.value:.1%}", spelled(player.intervals.get(figure)), f"{share.count}/{share.of}")
            cells = [*_who(player, console), *(plain(console, text) for text in figures)]
            if has_bars:
                bar = interval_bar(share, player.intervals.get(figure), bar_width, COLOURS[kind])
                cells.append(Text.assemble(*((encodable(text, console.encoding), style) for text, style in bar)))
            table.add_row(str(values.index(share.value) + 1), *cells)
        table.add_section()
    print_table(console, table, keys=2)
    if any(figure not in player.intervals for player, _ in ranking):
        explain(console, "A dash: an interval needs two judges who voted on the player, and two whose votes vary.")
    if unranked := [player.name for player in results.players if getattr(player, figure) is None]:
        say(console, f"No votes: {', '.join(unranked)}", "dim")


def title_mark(results: Results) -> str:
    """What follows the title of each table, so that one which is copied alone is still marked."""
    return "rehearsal" if results.rehearsal else "not fully blind" if results.not_fully_blind else ""


def print_title(title: str, meaning: str, mark: str, console: Console) -> None:
    console.line()
    gloss = plain(console, f": {meaning}" if meaning else "", "dim")
    console.print(Text.assemble((f"{title} ({mark})" if mark else title, "bold"), gloss), soft_wrap=True)


def explain(console: Console, text: str) -> None:
    console.print(plain(console, text, "dim"))


def bare_table() -> Table:
    return Table(box=box.HORIZONTALS, show_edge=False, pad_edge=False, collapse_padding=True, border_style="dim")


def _table(*figures: str) -> Table:
    table = bare_table()
    table.add_column("#", justify="right", overflow="fold")
    table.add_column("Player", overflow="fold")
    table.add_column("Kind", overflow="fold")
    for figure in figures:
        table.add_column(figure, justify="right", no_wrap=True, overflow="fold")
    return table


def _who(player: Standing, console: Console) -> tuple[Text, Text]:
    return plain(console, player.name, COLOURS[player.kind]), Text(_KINDS[player.kind])
