"""Explains the terms and marks that a screen uses, and no others."""

import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

import attrs
from rich.console import Console
from rich.text import Text

from tourney.terminal.text import encodable

REHEARSAL = "REHEARSAL: no person played. Synthetic stand-ins (scripts) took their seats."
NOT_FULLY_BLIND = "NOT FULLY BLIND: people judged on a stock UT2004 server, which can show them who is a bot."

_GAP = "   "
_INDENT = "  "


@attrs.frozen
class Term:
    """A word or mark, and what it means. `brief` is for a small screen, which leaves out a term that has none."""

    name: str
    pattern: str  # finds it in a screen's text, in any letter case
    meaning: str
    brief: str = ""


# Where not all fit, the first are kept.
TERMS = (
    Term(
        "vote", r"\bvotes?\b", "a player's guess, as a judge, that another is a human or a bot", "a guess, human or bot"
    ),
    Term("tag", r"\btags?\b", "a shot that marks a player as human or bot; the rules say which tags count"),
    Term(
        "humanness",
        r"\bhumanness\b",
        "the share of people's or stand-ins' votes on a player that said human",
        "share voted human",
    ),
    Term("accuracy", "judge accuracy", "the share of a player's own votes that were right", "own votes that are right"),
    Term("95% int.", r"95% int\.", "interval, the range in which the true figure very likely lies", "its likely range"),
    Term("95% interval", r"\b95% interval", "the range in which the true figure very likely lies"),
    Term("–", r"% +[–-] +\d+/\d+ ", "too few judges or votes for an interval", "too few votes"),
    Term("frag", r"\bfrag(s|ged)?\b", "a kill", "a kill"),
    Term("native", r"\bnatives?\b", "one of the game's own bots, of skill 1 to 5", "the game's own bot"),
    Term("stand-in", r"\bstand-ins?\b", "a script that plays and votes in place of a person (synthetic)"),
    Term("━●━", r"●|[=.:]o[=.:]", "a share and its interval, from 0 to 100%; ┊ marks 50%", "share, range; ┊ 50%"),
    Term("score", r"\bscore +frags\b", "frags less suicides, with any points for votes", "frags less suicides"),
    Term("batch", r"\bbatch(es)?\b", "one update of what a bot sees and hears", "one update to a bot"),
    Term("fault", r"\bfaults?\b", "a failure in play, such as a bot's crash, hang or lag", "a crash, hang or lag"),
    Term("grant", r"\bgrant\b", "an exception to the limits that all bots share, given as name:key=value"),
    Term("skill", r"\bskill=", "how well the game aims for the bot"),
    Term("cycle", r"\bcycle=", "game seconds between updates to the bot"),
    Term("fastest_turn", r"\bfastest_turn=", "how fast the bot may turn, in units a second; a full turn is 65,536"),
    Term("refills", r"\brefills=", "the bot may ask for Assault Rifle ammunition"),
    Term("fps", r"\d fps\b", "frames a second in their browser", "frames a second"),
    Term("ms", r"\d ms\b", "network delay there and back, in milliseconds", "network delay"),
    Term("botprize2012", "botprize2012 rules", "players vote with a harmless gun, and may change their vote"),
    Term(
        "cec2011",
        "cec2011 rules",
        "a right vote kills its target (+10), a wrong one the voter (-10)",
        "+10 right vote, -10 wrong",
    ),
    Term("deathmatch", "deathmatch rules", "players only fight"),
)


def terms_in(text: str) -> list[Term]:
    return [term for term in TERMS if re.search(term.pattern, text, re.IGNORECASE)]


def legend_lines(terms: Sequence[Term], width: int, brief: bool = False) -> list[list[tuple[str, str]]]:
    """Lines of texts with their styles. Terms share a line if they fit whole, and one that is too long is wrapped."""
    lines: list[list[tuple[str, str]]] = []
    room = 0
    for term in terms:
        if not (meaning := term.brief if brief else term.meaning):
            continue
        entry = f"{term.name}: {meaning}"
        if len(_GAP + entry) <= room:
            lines[-1] += [(_GAP, ""), (term.name, "bold"), (f": {meaning}", "dim")]
            room -= len(_GAP + entry)
        else:
            first, *rest = textwrap.wrap(entry, max(width, len(term.name) + 1), subsequent_indent=_INDENT)
            lines += [[(term.name, "bold"), (first.removeprefix(term.name), "dim")], *([(s, "dim")] for s in rest)]
            room = width - len(entry)
    return lines


@contextmanager
def with_legend(console: Console, omit: Collection[str] = ()) -> Iterator[None]:
    """Follows what the block prints with a legend of its terms, less any to `omit`, which it explains itself."""
    console.record = True
    try:
        yield
    finally:
        printed, console.record = console.export_text(), False
    if terms := [term for term in terms_in(printed) if term.name not in omit]:
        console.line()
    for line in (line for term in terms for line in legend_lines([term], console.width)):
        console.print(Text.assemble(*((encodable(text, console.encoding), style) for text, style in line)))
