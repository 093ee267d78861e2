"""What a report reads from the tournament files itself, since no statistic needs it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from judging.votes import Rules
from tourney.record.analysis.analyse import Analysis
from tourney.record.fact_reader import is_database
from tourney.record.facts import Attempt, Fault, PlayerRecord
from tourney.record.reader import TournamentReader
from tourney.report.play_totals import PlayTotals


@attrs.frozen
class FileData:
    """How one tournament was set up, and what went wrong in it. Players go by their pooled names."""

    path: Path
    id: str
    created: str
    seed: int
    rules: Rules
    settings: Mapping[str, Any]
    versions: Mapping[str, str]
    players: Sequence[PlayerRecord]
    scored: Sequence[Attempt]
    attempts: Sequence[Attempt]
    faults: Sequence[tuple[Attempt | None, Fault]]
    on_ut2004: bool  # or on any other GameBots2004 server that the tournament did not run as its arena
    on_stock_server: bool  # where the Link Gun is a weapon
    merged: Sequence[str]  # the vote logs whose tags were added


def read_file_data(files: Sequence[Path], analysis: Analysis) -> tuple[list[FileData], PlayTotals]:
    play = PlayTotals()
    return [_read(path, analysis, play) for path in files if is_database(path)], play


def _read(path: Path, analysis: Analysis, play: PlayTotals) -> FileData:
    def pooled(name: str) -> str:
        return analysis.names[path].get(name, name)

    def fault(found: Fault) -> Fault:
        return attrs.evolve(found, player=pooled(found.player), detail=analysis.without_names(found.detail))

    scored = [played.attempt for played in analysis.rounds if played.attempt and played.file == path]
    with TournamentReader(path) as file:
        for attempt in scored:
            play.add(file, attempt, {player.name: pooled(player.name) for player in file.players})
        return FileData(
            path,
            file.id,
            file.created,
            file.seed,
            file.rules,
            file.settings,
            file.versions,
            [attrs.evolve(player, name=pooled(player.name)) for player in file.players],
            scored,
            file.attempts,
            [(a, fault(f)) for a in [*file.attempts, None] for f in file.faults(a)],
            on_ut2004=file.on_ut2004,
            on_stock_server=file.on_stock_server,
            merged=sorted(
                {analysis.without_names(log) for attempt in scored for log in file.merged_judges(attempt).values()}
            ),
        )
