"""`tourney replay`"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import trio
from cyclopts import Parameter
from rich.console import Console
from starlette.routing import BaseRoute

from tourney.addresses import Hosting
from tourney.cli.shared.options import NO_FLAGS, Flags, Switch, flags_from
from tourney.errors import InputError
from tourney.files.validation import structure
from tourney.plurals import count
from tourney.record.fact_reader import FactReader
from tourney.record.study.design import LONGEST_CLIP, SHORTEST_CLIP
from tourney.terminal.legend import REHEARSAL
from tourney.terminal.links import print_link
from tourney.terminal.stopping import stop_signals
from tourney.terminal.text import say
from tourney.web.links import serving_at_kept_links
from tourney.web.replay.replay_routes import Replay
from tourney.web.server import Site
from tourney.web.study.named_viewers import clip_judging
from tourney.web.study.routes import judging_routes

_USUAL_CLIP = 60


@flags_from(Hosting)
def replay(
    file: Path,
    /,
    *,
    judge: Switch = False,
    clip_seconds: Annotated[float | None, Parameter(show_default=str(_USUAL_CLIP))] = None,
    flags: Flags = NO_FLAGS,
) -> None:
    """Watch recorded rounds in a browser, or have viewers judge clips in which names are hidden.

    Parameters
    ----------
    file
        A tournament file.
    judge
        Show viewers such clips, and add their votes to the file.
    clip_seconds
        The length of a clip, 5 to 300.
    """
    if clip_seconds is not None and not judge:
        raise InputError("--clip-seconds needs --judge")
    if clip_seconds is not None and not SHORTEST_CLIP <= clip_seconds <= LONGEST_CLIP:
        raise InputError(f"--clip-seconds must be {SHORTEST_CLIP} to {LONGEST_CLIP}, not {clip_seconds:g}")
    hosting = structure(dict(flags), Hosting)
    if judge:
        _judge(Console(), file, clip_seconds or _USUAL_CLIP, hosting)
    else:
        _watch(Console(), file, hosting)


def _watch(console: Console, file: Path, hosting: Hosting) -> None:
    rounds = Replay(file)
    with FactReader(file) as tournament:
        name = f"{tournament.id} replay"

    def announce(site: Site) -> None:
        if rounds.rehearsal:
            say(console, REHEARSAL, "yellow")
        say(console, f"Watch at: {site.links['page']}", "bold")
        say(console, "The page shows who is who. Ctrl-C stops it.")

    trio.run(_serve, console, name, rounds.routes(), hosting, announce)


def _judge(console: Console, file: Path, clip_seconds: float, hosting: Hosting) -> None:
    note = partial(say, console)
    with clip_judging(file, clip_seconds, note) as viewers:

        def announce(site: Site) -> None:
            counts, shown = viewers.clips_of, +viewers.clips_of
            if viewers.rehearsal:
                say(console, REHEARSAL, "yellow")
            say(console, f"{count(counts.total(), 'clip')} of {clip_seconds:g} s, of {count(len(shown), 'player')}.")
            if left_out := [name for name in counts if name not in shown]:
                say(console, f"Never in action for that long, and so left out: {', '.join(left_out)}", "yellow")
            print_link(console, "Viewers judge at", site.links["page"])
            if site.on_loopback:
                say(console, "Only this machine can open that. For others, add --host 0.0.0.0.")
            say(console, "Each vote is saved as it comes. Ctrl-C ends the judging.")

        trio.run(_serve, console, f"{viewers.id} clips", judging_routes(viewers, note), hosting, announce)
    say(console, f"Votes added to {file}: {viewers.votes:,}. `tourney score` gives them a table of their own.")


async def _serve(
    console: Console, name: str, routes: Sequence[BaseRoute], hosting: Hosting, announce: Callable[[Site], None]
) -> None:
    with trio.open_signal_receiver(*stop_signals()) as signals:
        async with serving_at_kept_links(
            name, {"page": routes}, hosting, partial(say, console, style="yellow")
        ) as site:
            announce(site)
            await anext(signals)
