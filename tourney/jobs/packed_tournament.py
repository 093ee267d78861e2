"""A tournament packed with its maps, models and bots' sources, so that a worker anywhere can play it."""

import gc
import json
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import attrs

from judging.standings import Results
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.file import map_text
from tourney.arena.warm_up import warm_up
from tourney.digests import digest
from tourney.errors import InputError
from tourney.files.validation import structure
from tourney.supervisor.entrants.bot_sources import gather
from tourney.supervisor.entrants.bot_spec import read_entry
from tourney.supervisor.entrants.breakpoints import SKIPPED
from tourney.supervisor.entrants.external.python_bot import PythonBot
from tourney.supervisor.entrants.seats import Seat, arrange_seats
from tourney.supervisor.settings import Settings, is_path
from tourney.supervisor.tournament import Tournament


@attrs.frozen
class PackedTournament:
    """Everything that a worker needs to play a tournament, as plain JSON values."""

    settings: dict[str, Any]
    names: list[str]  # of the seats
    maps: list[tuple[str, str]]  # each one's name and text
    knowledge: list[Any]  # by seat
    sources: list[dict[str, str]]  # by seat: the files of a lab's bot
    folder: str | None  # where the bots' paths start, for a worker on this machine

    @property
    def identity(self) -> dict[str, Any]:
        """What has to be the same for two results to belong together."""
        return self.settings | {
            "map_files": [f"{name} {digest(text)}" for name, text in self.maps],
            "models": {name: digest(each) for name, each in zip(self.names, self.knowledge, strict=True) if each},
            "bot_files": {name: digest(each) for name, each in zip(self.names, self.sources, strict=True) if each},
            "tourney": version("tourney"),
        }

    def as_json(self) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False)


def pack(settings: Settings, folder: Path, for_a_cluster: bool) -> PackedTournament:
    seats, levels = arrange_seats(settings, folder), [load_map(name) for name in settings.maps]
    for seat in seats:
        if seat.invitation:
            raise InputError(f"{seat.name} is started by hand, so it can play only in a single tournament")
        if for_a_cluster and seat.needs_real_time:
            raise InputError(f"{seat.name} is a program on this machine, so it cannot play on a cluster")
        if for_a_cluster and seat.external and seat.external.process_options.print_to:
            raise InputError(f"{seat.name}: print-to does nothing on a cluster")
    return PackedTournament(
        json.loads(json.dumps(settings.for_the_record() | {"out": None})),
        [seat.name for seat in seats],
        [(level.name, map_text(level)) for level in levels],
        [seat.knowledge for seat in seats],
        _sources(seats),
        None if for_a_cluster else str(folder.resolve()),
    )


def _sources(seats: list[Seat]) -> list[dict[str, str]]:
    return [
        gather((bot.folder / Path(bot.source).expanduser()).resolve(), bot.folder, f"bot-{index + 1}")
        if isinstance(bot := seat.external, PythonBot) and is_path(bot.source)
        else {}
        for index, seat in enumerate(seats)
    ]


@contextmanager
def play_packed(packed: PackedTournament, seed: int, swapped: bool = False) -> Iterator[tuple[Results, Path]]:
    """Plays the tournament in a temporary folder. Yields the results and the file, which is then deleted.

    It changes the current folder, so it is for a worker's process.
    """
    gc.collect()  # closes the ports of the last tournament's seats
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, chdir(scratch):
        settings, folder = unpack_settings(packed, seed), Path(packed.folder or scratch)
        seats = arrange_seats(settings, folder, with_models=False)
        seats = [attrs.evolve(seat, knowledge=known) for seat, known in zip(seats, packed.knowledge, strict=True)]
        tournament = Tournament(settings, seats[::-1] if swapped else seats, folder)
        warm_up(print, for_any_client=not tournament.at_full_speed)
        outcome = tournament.play(lambda _: None, lambda: False)
        if outcome.error:
            raise outcome.error
        if packed.folder and _sources(seats) != packed.sources:
            raise InputError("a bot's file was changed meanwhile, so this result would not belong with the others")
        assert outcome.results
        assert outcome.complete
        if stopping := [player.name for player in outcome.results.players if SKIPPED in dict(player.faults)]:
            raise InputError(
                f"{stopping[0]} calls breakpoint(), and nobody can answer that in a worker. "
                "Take it out, or debug the bot in a single `tourney run`"
            )
        yield outcome.results, Path(scratch, "tournament.db")


def unpack_settings(packed: PackedTournament, seed: int) -> Settings:
    """Writes the maps and the bots' files into the current folder, and returns settings that use them."""
    bots, maps = list(packed.settings["bots"]), [f"map-{index + 1}.json" for index in range(len(packed.maps))]
    files = {name: text for name, (_, text) in zip(maps, packed.maps, strict=True)}
    for index, sources in enumerate([] if packed.folder else packed.sources):
        if sources:
            bots[index] = read_entry(bots[index])[1] | {"program": next(iter(sources))}
            files |= sources
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    return structure(packed.settings | {"maps": maps, "bots": bots, "seed": seed, "out": "tournament.db"}, Settings)
