import pytest

from tourney.record.analysis.analyse import analyse
from tourney.record.writer import TournamentWriter


@pytest.mark.parametrize(
    ("settings", "warned"), [({"damage": 0.4}, True), ({"damage": 1.0}, False), ({"server": "127.0.0.1"}, False)]
)
def test_pooling_an_older_file_with_one_of_another_damage_warns(record, settings, warned):
    old, new = record("old.db"), record("new.db", seed=20)
    with TournamentWriter.reopen(new) as file:
        file.change_settings(settings)
    notes = " ".join(analyse([old, new]).notes)
    assert ("damage" in notes) == warned
    assert ("warning: it was played at damage 0.4, but is pooled with play at 1," in notes) == warned
