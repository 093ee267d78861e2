"""`tourney run`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter


def run(
    settings_file: Path | None = None,
    /,
    *,
    rounds: int | None = None,
    minutes: float | None = None,
    bots: str | None = None,
    humans: int | None = None,
    stand_ins: int | None = None,
    natives: int | None = None,
    native_skills: str | None = None,
    maps: str | None = None,
    rules: str | None = None,
    seed: int | None = None,
    shuffle_weapons: int | None = None,
    speed: float | None = None,
    out: str | None = None,
    host: str | None = None,
    port: int | None = None,
    consent: str | None = None,
    break_seconds: float | None = None,
    spectator_delay: float | None = None,
    server: str | None = None,
    server_ports: str | None = None,
    ut2004: Annotated[str | None, Parameter(name="--ut2004")] = None,
    password: str | None = None,
    repeat: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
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
        Names, Python files, or `reserved` for a bot that you start by hand, with commas between and options after
        colons: hunter:skill=3,./mine.py.
        Default: ice,falcon,hunter,advanced.
    humans
        How many people play and judge. They join from a browser. Default: 0.
    stand_ins
        How many human seats to fill with synthetic stand-ins. Default: 4, or none when people play.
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
    host
        The address at which people join. 0.0.0.0 opens it to the local network. Default: 127.0.0.1.
    port
        The port at which people join. Default: any free one.
    consent
        The line that people agree to in the lobby.
    break_seconds
        The break between rounds, when people play. Default: 60.
    spectator_delay
        How many seconds the projector's view is behind. Default: 30.
    server
        Play on the GameBots2004 server that runs on this host, not in our arena.
    server_ports
        Its bot, control and observer ports, with commas between. Default: 3000,3001,3002.
    ut2004
        Launch the server from this UT2004 folder.
    password
        The server's password.
    repeat
        Play this many seeded tournaments and pool them. --out is then a folder: name it again to go on.
    jobs
        How many of those to play at once. Default: one on each core.
    scheduler
        Play them on the Dask cluster with this address.
    json
        Print the results as JSON, and nothing else on standard output.
    """
    flags = {key: value for key, value in locals().items() if key not in ("settings_file", "json")}
    if [flags.pop(key) for key in ("repeat", "jobs", "scheduler")] != [None] * 3:
        from tourney.cli.shared.repeat import play_series
        from tourney.jobs.pools import PoolOptions

        return play_series(settings_file, flags, repeat, PoolOptions(jobs, scheduler), json)

    from tourney.cli.shared.play import play_at_the_terminal
    from tourney.supervisor.entrants.seats import arrange_seats
    from tourney.supervisor.settings import Settings, load_settings
    from tourney.supervisor.tournament import Tournament

    def prepare() -> tuple[Tournament, Settings]:
        settings, folder = load_settings(settings_file, flags)
        return Tournament(settings, arrange_seats(settings, folder), folder), settings

    return play_at_the_terminal(prepare, json)
