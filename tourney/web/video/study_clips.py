"""A study's clips as videos whose names say nothing, and the key that says who is in each."""

import csv
import hmac
import io
from collections import defaultdict
from functools import lru_cache

from judging.votes import Kind
from tourney.files.csv_tables import inert
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.clips import Clip
from tourney.record.privacy.pseudonyms import pseudonyms
from tourney.record.study.clip_choice import in_turn
from tourney.record.study.dealing import planned_clips
from tourney.record.study.reader import Study
from tourney.web.replay.round_data import read_round
from tourney.web.replay.stream import blind_stream
from tourney.web.video.scenes import Scene, Style

_KEY_COLUMNS = ("video", "player", "kind", "human", "tournament", "round", "start", "seconds", "synthetic")


class StudyVideos:
    """`clips` is by the video's file name, and in the order of those, so that not even a file's time tells anything.

    With `most`, the players share that many clips evenly.
    """

    def __init__(self, study: Study, style: Style, most: int | None = None) -> None:
        self._tournaments, self._read = study.tournaments, lru_cache(8)(read_round)
        names = {clip: _file_name(clip, style) for clip in planned_clips(study)}
        by_player = defaultdict(list)
        for clip in sorted(names, key=lambda clip: _file_name(clip, Style())):
            by_player[study.tournaments.player(clip)].append(clip)
        self.clips = dict(sorted((names[clip], clip) for clip in in_turn(by_player.values())[:most]))

    def scene(self, clip: Clip) -> Scene:
        file = self._tournaments.files[clip.tournament]
        stream = blind_stream(clip.start, clip.length, list(file.players).index(clip.target), len(file.players))
        return Scene(self._read(file.path, clip.attempt), stream, 0, clip.length, [(0, 0)], self._tournaments.rehearsal)

    def key(self, anonymise: bool) -> str:
        """As CSV, with times in real seconds."""
        tournaments, text = self._tournaments, io.StringIO()
        people = [name for name, kind in tournaments.kinds.items() if kind is Kind.HUMAN and anonymise]
        new_names, writer = pseudonyms(people, tournaments.kinds.keys() - set(people)), csv.writer(text)
        writer.writerow(_KEY_COLUMNS)
        for name, clip in self.clips.items():
            player, file = tournaments.player(clip), tournaments.files[clip.tournament]
            who = inert(new_names.get(player, player)), tournaments.kinds[player], int(player in tournaments.humans)
            when = (round(time / GAME_SECONDS_PER_SECOND, 2) for time in (clip.start, clip.length))
            where = inert(file.path.name), file.rounds[clip.attempt]
            writer.writerow((name, *who, *where, *when, int(tournaments.rehearsal)))
        return text.getvalue()


def _file_name(clip: Clip, style: Style) -> str:
    """The same in every run. Only somebody who has the tournament file, and so the truth, can work it out."""
    which = f"{clip.attempt}\n{clip.target}\n{clip.start:.3f}\n{clip.length:.3f}\n{style}"
    return f"clip-{hmac.new(clip.tournament.encode(), which.encode(), 'sha256').hexdigest()[:12]}.mp4"
