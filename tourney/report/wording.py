"""How a report spells numbers, lists and kinds of player."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from judging.names import JOINERS
from judging.standings import Share
from judging.stats.results import NOT_ENOUGH, Estimate
from judging.votes import Kind
from tourney.report.document import Cell, Group

NONE = "–"
DASH = f" A dash means that there is {NOT_ENOUGH}."
NAME_START, NAME_END = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
KINDS = {Kind.BOT: "bot", Kind.NATIVE: "native", Kind.HUMAN: "human", Kind.STAND_IN: "synthetic stand-in"}
_KEPT = f"\N{NO-BREAK SPACE}{JOINERS}"
_MOST_LISTED = 8


def printable(text: str) -> str:
    """Without the characters that would break a file, or turn the text around them backwards."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _KEPT else " " if c.isspace() else "?" for c in text)


def number(value: float | None, decimals: int = 0, sign: bool = False) -> str:
    if value is None:
        return NONE
    plus = "+" if sign and round(value, decimals) else ""
    return f"{value:{plus}z,.{decimals}f}".replace("-", "−")


def points(share: float | None, sign: bool = False) -> str:
    """A share in percentage points, rounded as `tourney score` rounds it."""
    return number(None if share is None else share * 100, 1, sign)


def listed(items: Iterable[str]) -> str:
    words = list(items)
    if len(words) > _MOST_LISTED:
        words[_MOST_LISTED - 1 :] = [f"{len(words) - _MOST_LISTED + 1:,} others"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def heading(kind: Kind) -> str:
    return f"{KINDS[kind].capitalize()}s"


def marked(name: str, kind: Kind | None) -> str:
    """A name where no heading gives its kind. Only a stand-in's needs to be said."""
    return f"{name} (synthetic)" if kind is Kind.STAND_IN else name


def named(name: str, kind: Kind | None = None) -> str:
    """A name in a sentence, which the page sets apart: many names are ordinary words."""
    return marked(f"{NAME_START}{printable(name)}{NAME_END}", kind)


def overlap(names: Sequence[str]) -> str:
    return f"{'those' if names[1:] else 'that'} of {listed(names)}"


def both(first: str, last: str, word: str = "and") -> str:
    """Two labels, as in "Tables 6 and 7"."""
    return f"{first.replace(' ', 's ')} {word} {last.split()[1]}"


def who(name: str, kind: Kind) -> Cell:
    return Cell(name, {"name": name, "kind": kind})


def in_order(names: Iterable[str], kinds: Mapping[str, Kind]) -> list[str]:
    """By kind, and otherwise as given."""
    return sorted(names, key=lambda name: list(KINDS).index(kinds[name]))


def by_kind(names: Sequence[str], kinds: Mapping[str, Kind], row: Callable[[str], Sequence[Cell]]) -> list[Group]:
    return [Group(heading(kind), [row(name) for name in names if kinds[name] is kind]) for kind in KINDS]


def interval(estimate: Estimate, spell: Callable[[float], str] = points) -> str:
    return f"{spell(estimate.low)} to {spell(estimate.high)}"


def quoted(estimate: Estimate) -> str:
    """A share in a sentence."""
    return f"{points(estimate.value)}% (95% interval {interval(estimate)})"


def with_interval(name: str, estimate: Estimate | None, spell: Callable[[float], str] = points) -> str:
    """One of several who share a value, which they need not have with the same precision."""
    precision = f"95% interval {interval(estimate, spell)}" if estimate else f"{NOT_ENOUGH} how precise that is"
    return f"{name} ({precision})"


def estimate_cells(key: str, estimate: Estimate | None, spell: Callable[[float], str] = points) -> list[Cell]:
    """A value and its interval."""
    if estimate is None:
        return [Cell(NONE, dict.fromkeys((key, f"{key}_low", f"{key}_high"))), Cell(NONE)]
    data = {key: estimate.value, f"{key}_low": estimate.low, f"{key}_high": estimate.high}
    return [Cell(spell(estimate.value), data), Cell(interval(estimate, spell))]


def share_cell(key: str, share: Share | None, tinted: bool = False) -> Cell:
    count, of = (share.count, share.of) if share else (0, 0)
    # Even none of some is tinted a little, to tell it from no votes.
    tint = 0.1 + 0.9 * share.value if share and tinted else None
    return Cell(f"{count:,}/{of:,}" if of else NONE, {f"{key}_count": count, f"{key}_of": of}, tint)


def ranked(values: Mapping[str, float | None]) -> list[str]:
    """The names, highest first, and those without a value last."""
    return sorted(values, key=lambda name: (values[name] is None, -(values[name] or 0), name))


def ranks(values: Mapping[str, float | None], kinds: Mapping[str, Kind] | None = None) -> dict[str, Cell]:
    """Equal values share a rank. With `kinds`, each kind is ranked apart."""
    fields = defaultdict(list)
    for name in ranked(values):
        fields[kinds[name] if kinds else None].append(name)
    cells = {}
    for field in fields.values():
        places: dict[float, int] = {}
        for place, name in enumerate(field, 1):
            rank = None if (value := values[name]) is None else places.setdefault(value, place)
            cells[name] = Cell(number(rank), {"rank": rank})
    return cells
