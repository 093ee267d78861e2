"""A tournament file's facts and its results, for users' programs and ours."""

from judging.standings import Results
from tourney.record.analysis import analyse_sources
from tourney.record.fact_reader import FactReader
from tourney.record.sources import tournament_source


class TournamentReader(FactReader):
    def results(self) -> Results:
        """What `tourney score` gives."""
        return analyse_sources([tournament_source(self)]).results
