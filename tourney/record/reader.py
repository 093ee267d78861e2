"""A tournament file's facts and its results, for users' programs and ours."""

from judging.standings import Results
from tourney.record.analysis.analyse import analyse_sources
from tourney.record.analysis.sources import tournament_source
from tourney.record.fact_reader import FactReader


class TournamentReader(FactReader):
    """Opens a tournament file for reading. It has all the methods of `FactReader`, and can score the file."""

    def results(self) -> Results:
        """What `tourney score` gives."""
        return analyse_sources([tournament_source(self)]).results
