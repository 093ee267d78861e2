"""`tourney replay`"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import trio
from cyclopts import Parameter
from rich.console import Console
from starlette.routing import BaseRoute

from tourney.addresses import LOOPBACK
from tourney.cli.shared.options import Switch
from tourney.errors import InputError
from tourney.plurals import count
from tourney.record.fact_reader import FactReader
from tourney.terminal.legend import REHEARSAL
from tourney.terminal.links import print_link
from tourney.terminal.stopping import stop_signals
from tourney.terminal.text import say
from tourney.web.links import Links, keep_links, read_links
from tourney.web.replay.judging_routes import clip_judging
from tourney.web.replay.replay_routes import Replay
from tourney.web.server import Site, serving

_SHORTEST_CLIP, _USUAL_CLIP, _LONGEST_CLIP = 5, 60, 300


def replay(
    file: Path,
    /,
    *,
    judge: Switch = False,
    clip_seconds: Annotated[float | None, Parameter(show_default=str(_USUAL_CLIP))] = None,
    host: Annotated[str | None, Parameter(show_default=LOOPBACK)] = None,
    port: Annotated[int | None, Parameter(show_default="any free one")] = None,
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
    host
        The address to serve at. 0.0.0.0 opens it to the local network.
    port
        The port to serve at.
    """
    if clip_seconds is not None and not judge:
        raise InputError("--clip-seconds needs --judge")
    if clip_seconds is not None and not _SHORTEST_CLIP <= clip_seconds <= _LONGEST_CLIP:
        raise InputError(f"--clip-seconds must be {_SHORTEST_CLIP} to {_LONGEST_CLIP}, not {clip_seconds:g}")
    if judge:
        _judge(Console(), file, clip_seconds or _USUAL_CLIP, host, port)
    else:
        _watch(Console(), file, host, port)


def _watch(console: Console, file: Path, host: str | None, port: int | None) -> None:
    rounds = Replay(file)

    def announce(site: Site) -> None:
        if rounds.rehearsal:
            say(console, REHEARSAL, "yellow")
        say(console, f"Watch at: {site.links['page']}", "bold")
        say(console, "The page shows who is who. Ctrl-C stops it.")

    trio.run(_serve, rounds.routes(), host, port, Links(), announce)


def _judge(console: Console, file: Path, clip_seconds: float, host: str | None, port: int | None) -> None:
    with clip_judging(file, clip_seconds, lambda note: say(console, note)) as viewers:
        with FactReader(file) as tournament:
            links = read_links(name := f"{tournament.id} clips")

        def announce(site: Site) -> None:
            keep_links(name, links, site, "page", lambda note: say(console, note, "yellow"))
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

        trio.run(_serve, viewers.routes(), host, port, links, announce)
    say(console, f"Votes added to {file}: {viewers.votes:,}. `tourney score` gives them a table of their own.")


async def _serve(
    routes: Sequence[BaseRoute], host: str | None, port: int | None, links: Links, announce: Callable[[Site], None]
) -> None:
    with trio.open_signal_receiver(*stop_signals()) as signals:
        async with serving({"page": routes}, host, port or links.port, links.token) as site:
            announce(site)
            await anext(signals)
