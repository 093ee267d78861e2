"""Shows standings as text for a terminal, and as an HTML table for a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from io import StringIO

from rich.console import Console

from judging.standings import Figure, Results, Standing
from judging.votes import Kind
from tourney.plurals import count
from tourney.terminal.results.rankings import ABSENT, by_score, spelled
from tourney.terminal.results.standings import print_caveats, print_results, title_mark
from tourney.terminal.text import say

_FIGURES: tuple[Figure, ...] = ("humanness", "accuracy")


def as_text(shown: Sequence[Results], notes: Sequence[str]) -> str:
    console = Console(file=(text := StringIO()), force_jupyter=False, force_terminal=False)
    for note in notes:
        say(console, note)
    for results in shown:
        print_results(results, console)
    return text.getvalue().rstrip()


def as_html(shown: Sequence[Results], notes: Sequence[str]) -> str:
    # Without those classes, a notebook would set a name between dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{_tagged("p", notes)}{"".join(map(_table, shown))}</div>'


def _table(results: Results) -> str:
    figures = _FIGURES if results.rules.judging else ()
    title = f"{count(results.rounds, 'finished round')} under {results.rules} rules"
    title = f"{results.file}: {title}" if results.file else title
    title += f" ({mark})" if (mark := title_mark(results)) else ""
    header = ["Player", "Kind", *["Score per minute"] * results.ranked_by_rate, "Score", "Frags", "Deaths", "Faults"]
    header += [name for figure in figures for name in (figure.capitalize(), "95% interval")]
    ranked = by_score(results.players)
    rows = [f"<tr>{_tagged('th', header)}</tr>"]
    for player in (*ranked, *(player for player in results.players if player not in ranked)):
        rows.append(f"<tr>{_tagged('td', _cells(player, results.ranked_by_rate, figures))}</tr>")
    console = Console(file=(caveats := StringIO()), force_jupyter=False, force_terminal=False, width=10_000)
    print_caveats(results, console)
    table = f"<table>{_tagged('caption', [title])}<thead>{rows[0]}</thead><tbody>{''.join(rows[1:])}</tbody></table>"
    return table + _tagged("p", caveats.getvalue().splitlines())


def _cells(player: Standing, with_rate: bool, figures: Sequence[Figure]) -> list[object]:
    kind = "synthetic stand-in" if player.kind is Kind.STAND_IN else player.kind
    rate = ABSENT if player.score_per_minute is None else f"{player.score_per_minute:z.2f}"
    faults = ", ".join(f"{times} {fault}" for fault, times in player.faults)
    cells: list[object] = [player.name, kind, *[rate] * with_rate, player.score, player.frags, player.deaths, faults]
    for figure in figures:
        share = getattr(player, figure)
        cells += [f"{share.value:.1%} ({share.count}/{share.of})" if share else ABSENT]
        cells += [spelled(player.intervals.get(figure))]
    return cells


def _tagged(tag: str, texts: Iterable[object]) -> str:
    return "".join(f"<{tag}>{escape(str(text))}</{tag}>" for text in texts)
