"""Shows how far a long job has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress

from tourney.terminal.text import say


@contextmanager
def progress_bar(console: Console) -> Iterator[Callable[[str, float], None]]:
    """Yields a function that takes the task and the share of it that is done. Off a terminal, it names each task."""
    live = console.is_terminal and not console.is_dumb_terminal
    with Progress(console=console, transient=True, disable=not live) as progress:
        bar, shown = progress.add_task("", total=100), ("", 0)

        def show(task: str, done: float) -> None:
            nonlocal shown
            if task != shown[0]:
                progress.reset(bar, description=task)
                if not live:
                    say(console, task)
            if (task, int(done * 100)) != shown:
                shown = task, int(done * 100)
                progress.update(bar, completed=shown[1])

        yield show
