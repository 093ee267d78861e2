"""Lays out the organiser's screen."""

from collections.abc import Iterator

import attrs
from rich.console import Console, ConsoleOptions
from rich.segment import Segment

from tourney.plurals import count
from tourney.supervisor.organiser import ORGANISER_COMMANDS, Attendance, Attendee
from tourney.supervisor.rounds.progress import Progress
from tourney.terminal.legend import legend_lines
from tourney.terminal.live.feed import Feed
from tourney.terminal.live.grid import Line, fit, heading, side_by_side, split
from tourney.terminal.live.judge_lines import figures, turned_away, waiting_for
from tourney.terminal.live.screen import Screen, segments, terms_on
from tourney.terminal.text import printable

_STYLES = {"offline": "bold red", "ready": "green", "playing": "green"}
_COLUMN_WIDTH = 56
_DOING_WIDTH, _FIGURE_WIDTH = 17, 8


@attrs.frozen
class OrganiserScreen:
    """One frame: the judges' states, or the standings once they are revealed, over the command being typed."""

    attendance: Attendance
    typing: str
    answer: str
    faults: int
    progress: Progress | None  # only when the organiser has asked to see it
    feed: Feed

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        width, height, now = options.max_width, options.size.height - 1, self.attendance
        foot: list[Line] = [[(printable(self.answer or now.advice), "yellow")]]
        if self.answer and now.advice and not self.progress:
            foot.insert(0, [(printable(now.advice), "")])
        foot += [[(ORGANISER_COMMANDS, "dim")], [("> ", "bold"), (self.typing[-(width - 4) :], ""), (" ", "reverse")]]
        room = max(height - len(foot), 0)
        body = Screen(self.progress, self.feed).lines(width, room) if self.progress else self._judges_only(width, room)
        yield from segments(body[:room] + foot, width, options.encoding)

    def _judges_only(self, width: int, height: int) -> list[Line]:
        now = self.attendance
        top: Line = [(printable(now.headline), "bold"), (f"  {now.clock}", "bold cyan")]
        if not now.in_lobby:
            top.append(("  identities and verdicts hidden", "dim"))
        if self.faults:
            top.append((f"  {count(self.faults, 'fault')}", "red"))
        notes: list[Line] = [[(printable(text), "bold")] for text in [waiting_for(now)] if text]
        notes += [[(printable(text), "red")] for text in turned_away(now)]
        links: list[Line] = [[(f"{title}: ", "dim"), (link, "")] for title, link in now.links.items()]
        crowded = now.seats > height - 2 - len(notes)
        widths = split(width, max(width // _COLUMN_WIDTH, 1 + crowded))
        people = [_row(person, widths[0]) for person in now.people]
        people += [[("free seat", "dim")]] * (now.seats - len(people))
        columns = side_by_side([people[start :: len(widths)] for start in range(len(widths))], widths)
        lines = [
            top,
            heading("Judges", f"{len(now.people)} of {now.seats}", width),
            *columns,
            *notes,
            *links * (not now.in_lobby),
        ]
        return lines + legend_lines(terms_on(lines), width)


def _row(person: Attendee, width: int) -> Line:
    fps, delay = figures(person)
    for_words = width - 2 * _FIGURE_WIDTH - 1
    for_name = min(20, max(for_words - _DOING_WIDTH, for_words // 2))
    return [
        (fit(printable(person.name), for_name) + " ", ""),
        (fit(person.doing, min(for_words - for_name, _DOING_WIDTH)), _STYLES.get(person.doing, "yellow")),
        (fps.rjust(_FIGURE_WIDTH), "bold red" if person.slow else "dim"),
        (delay.rjust(_FIGURE_WIDTH), "bold red" if person.late else "dim"),
    ]
