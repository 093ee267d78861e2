"""How players are ordered and their shares drawn, live and at the end."""

from collections.abc import Iterable

from judging.standings import Figure, Share, Standing
from judging.votes import Kind

TITLES: dict[Figure, str] = {"humanness": "Humanness", "accuracy": "Judge accuracy"}
COLOURS = {Kind.BOT: "cyan", Kind.HUMAN: "green", Kind.STAND_IN: "magenta", Kind.NATIVE: "blue"}
MIN_BAR_WIDTH = 11
ABSENT = "–"


def by_score(players: Iterable[Standing]) -> list[Standing]:
    """Best first, and by rate if they are pooled."""
    scored = (player for player in players if player.score is not None)
    return sorted(scored, key=lambda p: (p.ranked_on is None, -(p.ranked_on or 0), p.deaths, p.name))


def by_share(players: Iterable[Standing], figure: Figure) -> list[tuple[Standing, Share]]:
    """Those who have the figure, best first."""
    shares = [(player, share) for player in players if (share := getattr(player, figure))]
    return sorted(shares, key=lambda pair: (-pair[1].value, -pair[1].of, pair[0].name))


def spelled(interval: tuple[float, float] | None, decimals: int = 1) -> str:
    return f"{interval[0] * 100:.{decimals}f}–{interval[1]:.{decimals}%}" if interval else ABSENT


def interval_bar(share: Share, interval: tuple[float, float] | None, width: int, colour: str) -> list[tuple[str, str]]:
    """Styled pieces that draw the interval and its estimate on a scale from 0 to 100%, ticked at 50%."""
    half = (width - 1) // 2
    scale = "·" * half + "┊" + "·" * half
    low, value, high = (round(x * 2 * half) for x in sorted([share.value, *(interval or [share.value] * 2)]))
    bar = "━" * (value - low) + "●" + "━" * (high - value)
    return [(scale[:low], "dim"), (bar, colour), (scale[high + 1 :], "dim")]
