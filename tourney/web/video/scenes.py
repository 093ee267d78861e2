"""What one video shows: a stretch of a round, whom the camera follows, and the words on the picture."""

import math
from pathlib import Path

import attrs
import numpy as np

from judging.names import plain_name
from judging.votes import Kind, is_rehearsal
from tourney.errors import InputError, unknown
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.facts import Attempt
from tourney.record.privacy.pseudonyms import pseudonyms
from tourney.record.reader import TournamentReader
from tourney.web.replay.replay_routes import KINDS_IN_WORDS
from tourney.web.replay.round_data import RoundData, read_round, why_unplayable
from tourney.web.replay.stream import ReplayStream, whole_round

LONGEST_VIDEO = 1800  # seconds; the browser holds all of the sound
_SECONDS_A_CUT = 8.0
_WORTH_A_CUT = 1.5  # times as much action as the player who is being followed


@attrs.frozen
class Style:
    """How a video is drawn. It is 16 by 9."""

    height: int = 720
    fps: int = 30
    first_person: bool = False

    @property
    def width(self) -> int:
        return 2 * round(self.height * 8 / 9)


@attrs.frozen
class Scene:
    """Times are game seconds, and players are numbers, both as `stream` has them. A blind clip has no `names`."""

    recording: RoundData
    stream: ReplayStream
    start: float
    length: float
    cuts: list[tuple[float, int]]  # from when the camera follows whom
    rehearsal: bool
    names: list[str] = attrs.Factory(list)
    kinds: list[str] = attrs.Factory(list)
    title: str = ""

    def followed(self, time: float) -> int:
        return next(player for since, player in reversed(self.cuts) if since <= time)


def frame_count(length: float, style: Style) -> int:
    """In that many game seconds, at the speed at which they were played."""
    return max(1, round(length / GAME_SECONDS_PER_SECOND * style.fps))


def round_scene(
    path: Path, number: int | None, player: str | None, start: float, seconds: float | None, anonymise: bool
) -> tuple[Scene, int]:
    """Also gives the round's number. `start` and `seconds` are real seconds, as on the replay's clock."""
    with TournamentReader(path) as file:
        seat = None if player is None else _seat_of(file, player)
        attempt, players = _chosen_round(file, number, None if seat is None else file.players[seat].name), file.players
        programs = {each.name for each in players if each.kind is not Kind.HUMAN}
        new_names = pseudonyms(file.people() if anonymise else (), programs)
    recording = read_round(path, attempt.key)
    first, lasts = start * GAME_SECONDS_PER_SECOND, recording.length / GAME_SECONDS_PER_SECOND
    if start >= lasts or start + (seconds or 0) > math.ceil(lasts):
        raise InputError(f"round {attempt.round} lasts {lasts:.4g} seconds. Lower --start or --seconds")
    length = min((seconds or math.inf) * GAME_SECONDS_PER_SECOND, recording.length - first)
    if length > LONGEST_VIDEO * GAME_SECONDS_PER_SECOND + 1:
        raise InputError(f"a video lasts at most {LONGEST_VIDEO} seconds. Choose a part with --start and --seconds")
    scene = Scene(
        recording,
        whole_round(recording, len(players)),
        first,
        length,
        _cuts_to_the_action(recording, first, length) if seat is None else [(first, seat)],
        is_rehearsal({each.name: each.kind for each in players}),
        [new_names.get(each.name, each.name) for each in players],
        [KINDS_IN_WORDS.get(each.kind, str(each.kind)) for each in players],
        f"Round {attempt.round} · {attempt.map_name}",
    )
    return scene, attempt.round


def _seat_of(file: TournamentReader, typed: str) -> int:
    seats = {plain_name(player.name): seat for seat, player in enumerate(file.players)}
    if plain_name(typed) not in seats:
        raise unknown("player", typed, (player.name for player in file.players))
    return seats[plain_name(typed)]


def _chosen_round(file: TournamentReader, number: int | None, player: str | None) -> Attempt:
    """By default the first that can be shown."""
    rounds = [each for each in file.rounds if number in (None, each.round)]
    if not rounds:
        numbers = ", ".join(str(each.round) for each in file.rounds) or "none"
        raise InputError(f"{file.path} has no {f'round {number}' if number else 'rounds'}. Its rounds: {numbers:.200}")
    if not (rounds := [each for each in rounds if player is None or player in each.aliases]):
        raise InputError(f"{player} did not play in {f'round {number}' if number else 'any round'}")
    return next((each for each in rounds if not why_unplayable(file, each)), rounds[0])


def _cuts_to_the_action(recording: RoundData, start: float, length: float) -> list[tuple[float, int]]:
    """Every few seconds, to whoever is about to deal and take the most damage."""
    poses, hits, cuts = recording.tracks["poses"], recording.tracks["hits"], list[tuple[float, int]]()
    for since in np.arange(start, start + length, _SECONDS_A_CUT).tolist():
        until = min(since + _SECONDS_A_CUT, start + length)
        alive, hit = (rows[(rows["t"] >= since) & (rows["t"] <= until)] for rows in (poses, hits))
        hit = hit[(hit["attacker"] >= 0) & (hit["victim"] >= 0)]
        action = np.bincount(alive["player"], minlength=128) / 100
        action += np.bincount(hit["attacker"], 2.0 * hit["damage"], 128) + np.bincount(
            hit["victim"], hit["damage"], 128
        )
        if not cuts or action.max() > _WORTH_A_CUT * action[cuts[-1][1]]:
            cuts.append((since, int(action.argmax())))
    return cuts
