"""`tourney run`"""

import gc
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from json import dumps
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console

from tourney.terminal.text import say


def run(
    settings_file: Path | None = None,
    /,
    *,
    rounds: int | None = None,
    minutes: float | None = None,
    bots: str | None = None,
    stand_ins: int | None = None,
    natives: int | None = None,
    native_skills: str | None = None,
    maps: str | None = None,
    rules: str | None = None,
    seed: int | None = None,
    shuffle_weapons: int | None = None,
    speed: float | None = None,
    out: str | None = None,
    json: Annotated[bool, Parameter(negative="")] = False,
) -> int:
    """Play a tournament.

    Parameters
    ----------
    settings_file
        A TOML file with the same keys as the flags. Flags override it.
    rounds
        How many rounds to play. Default: 6.
    minutes
        The length of a round, as a player feels it. Default: 10.
    bots
        Names or Python files, with commas between and options after colons: hunter:skill=3,./mine.py.
        Default: ice,falcon,hunter,advanced.
    stand_ins
        How many human seats to fill with synthetic stand-ins. Default: 4.
    natives
        How many of the game's own bots join. Default: 2.
    native_skills
        The skill of each native, 1 to 5, with commas between. Default: 3,5,1,4,2 in turn.
    maps
        Names or files, with commas between, played in turn. Default: the six large maps.
    rules
        botprize2012 (the default), cec2011 or deathmatch.
    seed
        At full speed, one seed gives one result. Default: a random one.
    shuffle_weapons
        Shuffle the weapons' damage with this seed.
    speed
        Play over TCP at this many times real time. Default: without sockets, as fast as possible.
    out
        The tournament file to write. Default: a new one under runs/.
    json
        Print the results as JSON, and nothing else on standard output.
    """
    from tourney.supervisor.seats import arrange_seats
    from tourney.supervisor.settings import load_settings
    from tourney.supervisor.tournament import Tournament
    from tourney.terminal.live import watch
    from tourney.terminal.tables import print_results

    flags = {"rounds": rounds, "minutes": minutes, "bots": bots, "stand_ins": stand_ins, "natives": natives}
    flags |= {"native_skills": native_skills, "maps": maps, "rules": rules, "seed": seed, "speed": speed, "out": out}
    flags["shuffle_weapons"] = shuffle_weapons
    console = Console(file=sys.stderr if json else sys.stdout)
    # What a bot prints must not end up among the results.
    with redirect_stdout(sys.stderr):
        settings, folder = load_settings(settings_file, flags)
        tournament = Tournament(settings, arrange_seats(settings, folder))
        if settings.speed is None:
            from tourney.arena.warm_up import warm_up

            warm_up(lambda note: say(console, note))
        gc.freeze()  # what is loaded by now lasts, and the collector would keep going over it
        with _stop_on_signal() as should_stop, watch(console) as show:
            outcome = tournament.play(show, should_stop)

    results = outcome.results
    if json:
        print(dumps(results.as_json(), indent=2))
    else:
        print_results(results, console)
    say(console, f"Seed {settings.seed}. Recorded in {results.file}")
    if outcome.error:
        say(Console(stderr=True), f"tourney: {outcome.error}. What was played is kept.")
        return 1
    return 0 if results.rounds == settings.rounds else 130


@contextmanager
def _stop_on_signal() -> Iterator[Callable[[], bool]]:
    """The first Ctrl-C lets play stop at a safe point. A second one also stops a bot that hangs."""
    asked = False

    def on_signal(*_: object) -> None:
        nonlocal asked
        if asked:
            raise KeyboardInterrupt
        asked = True

    before = {number: signal.signal(number, on_signal) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield lambda: asked
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
