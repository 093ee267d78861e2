"""Arranges the live panes for a terminal's size."""

from collections.abc import Iterator, Sequence

import attrs
from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style

from tourney.supervisor.rounds.progress import Progress
from tourney.terminal.legend import Term, legend_lines, terms_in
from tourney.terminal.live import panes
from tourney.terminal.live.feed import Feed
from tourney.terminal.live.grid import GUTTER, Line, fit_line, heading, side_by_side, split
from tourney.terminal.results.rankings import TITLES
from tourney.terminal.text import encodable, printable

_NARROW = 70
_WIDE = 140
_MIN_FEED_HEIGHT = 6
_MIN_FEED_OVER_A_LEGEND = 3


def segments(lines: list[Line], width: int, encoding: str) -> Iterator[Segment]:
    for line in lines:
        for text, style in fit_line(line, width):
            if text:
                yield Segment(encodable(text, encoding), Style.parse(style) if style else None)
        yield Segment.line()


def terms_on(lines: list[Line]) -> list[Term]:
    return terms_in("".join("".join(text for text, _ in line) + " \n" for line in lines))


@attrs.frozen
class Screen:
    """One frame of the live standings. Its legend gets only the room that the standings do not need."""

    progress: Progress
    feed: Feed
    _terms_under_the_feed: Sequence[Term] = ()

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        yield from segments(self.lines(options.max_width, options.size.height), options.max_width, options.encoding)

    def lines(self, width: int, height: int) -> list[Line]:
        status = panes.status(self.progress, width)
        if self.progress.link:
            status.append([(f"Watch at: {self.progress.link}", "bold")])
        room = max(height - len(status), 0)
        terms = terms_on(status + self.body(width, room))
        for brief in (False, True):
            legend = [heading("Legend", "", width), *legend_lines(terms, width, brief)]
            if (rest := room - len(legend)) >= self._height_for_everyone(width, room):
                body = self.body(width, rest)
                return status + body + [[] for _ in range(rest - len(body))] + legend
        return (status + attrs.evolve(self, terms_under_the_feed=terms).body(width, room))[:height]

    def _height_for_everyone(self, width: int, height: int) -> int:
        """The least in which the layout that suits `height` shows every player, and a useful feed."""
        needed, judging = len(self.progress.results.players) + 1, self.progress.results.rules.judging
        if width < _NARROW:
            return needed * (3 if judging else 1) + _MIN_FEED_HEIGHT
        if judging and width >= _WIDE and 2 * needed > height:
            return needed + _MIN_FEED_HEIGHT
        return needed * judging + max(needed, _MIN_FEED_HEIGHT)

    def body(self, width: int, height: int) -> list[Line]:
        """The standings and the feed."""
        results = self.progress.results
        needed = len(results.players) + 1
        if width < _NARROW:
            return self._stacked(width, height)
        if not results.rules.judging:
            return self._roster_and_feeds(width, height)
        if width >= _WIDE and 2 * needed > height:
            return self._three_across(width, height, needed)
        gap: list[Line] = [[]] if height >= 2 * needed + 2 else []
        top = min(needed, height // 2)
        widths = split(width, 2)
        rankings = side_by_side(self._rankings(widths, top), widths)
        # Padded, so that the panes below do not move as votes come in.
        rankings += [[] for _ in range(top - len(rankings))]
        return gap + rankings + gap + self._roster_and_feeds(width, height - top - 2 * len(gap))

    def _rankings(self, widths: list[int], height: int) -> list[list[Line]]:
        results = self.progress.results_with_intervals()
        return [panes.ranking(results, figure, width, height) for figure, width in zip(TITLES, widths, strict=True)]

    def _roster_and_feeds(self, width: int, height: int) -> list[Line]:
        left = min(panes.roster_width(self.progress.results), width * 11 // 20)
        right = width - left - GUTTER
        feeds = self._feeds(right, height, self.progress.note)
        return side_by_side([panes.roster(self.progress, left, height), feeds], [left, right])

    def _three_across(self, width: int, height: int, needed: int) -> list[Line]:
        top = min(needed, max(height - _MIN_FEED_HEIGHT, height // 2))
        left = min(panes.roster_width(self.progress.results), width // 3)
        widths = split(width - left - GUTTER, 2)
        tables = side_by_side([panes.roster(self.progress, left, top), *self._rankings(widths, top)], [left, *widths])
        return tables + self._feeds(width, height - top, self.progress.note)

    def _stacked(self, width: int, height: int) -> list[Line]:
        progress = self.progress
        lines: list[Line] = [[(printable(progress.note), "bold yellow")]] if progress.note else []
        if progress.results.rules.judging:
            for ranking in self._rankings([width, width], height // 3):
                lines += ranking
        lines += panes.roster(progress, width, max(height - len(lines), 0))
        if height - len(lines) > 1:
            lines += self._feeds(width, height - len(lines), note="")
        return lines

    def _feeds(self, width: int, height: int, note: str) -> list[Line]:
        legend = legend_lines(self._terms_under_the_feed, width, brief=True)
        room = max(height - _MIN_FEED_OVER_A_LEGEND, 0)
        legend = [heading("Legend", "", width), *legend] if 0 < len(legend) < room else legend[:room]
        lines = self._latest(width, height - len(legend), note)
        return lines + [[] for _ in range(height - len(lines) - len(legend)) if legend] + legend

    def _latest(self, width: int, height: int, note: str) -> list[Line]:
        results = self.progress.results
        if width < _WIDE * 2 // 3 or not results.rules.judging:
            return panes.feed("Latest", self.feed.everything, results, width, height, note)
        left, right = split(width, 2)
        fighting = panes.feed("Latest frags", self.feed.fighting, results, left, height, note)
        return side_by_side(
            [fighting, panes.feed("Latest votes", self.feed.judging, results, right, height)], [left, right]
        )
