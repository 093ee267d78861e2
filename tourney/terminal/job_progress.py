"""Shows how far a set of jobs has got, and how it ended if it did not finish."""

import functools
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

from tourney.jobs.job import JobError
from tourney.terminal.text import encodable, printable, say

Show = Callable[[str, int, int | None], None]


@contextmanager
def job_progress(console: Console) -> Iterator[Show]:
    """Yields `show(text, done, total)`, which draws a bar on a terminal, and prints a line elsewhere."""
    if not console.is_terminal or console.is_dumb_terminal:
        say_if_new = functools.lru_cache(maxsize=1)(lambda text: say(console, text))
        yield lambda text, *_: say_if_new(text)
        return
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn(), TimeRemainingColumn()
    with Progress(*columns, console=console, transient=True, refresh_per_second=2, speed_estimate_period=3600) as bar:

        def show(text: str, done: int, total: int | None) -> None:
            text = encodable(printable(text), console.encoding)
            if bar.task_ids:
                bar.update(bar.task_ids[0], description=text, completed=done)
            else:
                bar.add_task(text, completed=done, total=total)

        yield show


def until_stopped(work: Callable[[], None], console: Console, to_go_on: str) -> int:
    """The exit status."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        work()
    except KeyboardInterrupt:
        say(console, f"Stopped. What was finished is kept. {to_go_on}", "bold")
        return 130
    except JobError as error:
        for line in f"tourney: {error}".splitlines():
            say(console, line)
        say(console, f"What was finished is kept. {to_go_on}", "bold")
        return 1
    finally:
        signal.signal(signal.SIGTERM, before)
    return 0
