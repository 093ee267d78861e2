"""The progress bar of every command that takes long."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, Task, TextColumn, TimeElapsedColumn
from rich.text import Text

from tourney.terminal.text import encodable, printable, say

Show = Callable[[str, int, int | None], None]


class _TimeLeft(ProgressColumn):
    """From the pace since the start. rich measures from the first job's end, and workers finish theirs together."""

    def render(self, task: Task) -> Text:
        done_here = task.completed - task.fields["kept"]
        if not (done_here and task.remaining):
            return Text()
        left = timedelta(seconds=round(task.fields["took"] * task.remaining / done_here))
        return Text(f"about {left} left", "progress.remaining")


@contextmanager
def job_progress(console: Console) -> Iterator[Show]:
    """Yields `show(text, done, total)`, which draws a bar on a terminal, and prints each new text elsewhere.

    When `done` goes back, the bar starts again, for the next part of the work.
    """
    if not console.is_terminal or console.is_dumb_terminal:
        say_if_new = functools.lru_cache(maxsize=1)(lambda text: say(console, text))
        yield lambda text, *_: say_if_new(text)
        return
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn(), _TimeLeft()
    with Progress(*columns, console=console, transient=True, refresh_per_second=2) as bar:

        @functools.lru_cache(maxsize=1)  # a game calls it on every tick
        def show(text: str, done: int, total: int | None) -> None:
            text = encodable(printable(text), console.encoding)
            if bar.tasks and done < bar.tasks[0].completed:
                bar.remove_task(bar.tasks[0].id)
            if bar.tasks:
                bar.update(bar.tasks[0].id, description=text, completed=done, took=bar.tasks[0].elapsed)
            else:
                bar.add_task(text, completed=done, total=total, kept=done)

        yield show
