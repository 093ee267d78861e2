import pytest

from tourney.errors import InputError
from tourney.record.analysis.analyse import analyse
from tourney.record.writer import TournamentWriter


def older_file_and_one_with(record, settings):
    old, new = record("old.db"), record("new.db", seed=20)
    with TournamentWriter.reopen(new) as file:
        file.change_settings(settings)
    return [old, new]


@pytest.mark.parametrize("settings", [{"damage": 0.4}, {"server": "127.0.0.1", "botprize_mod": True}])
def test_an_older_file_is_not_pooled_with_one_of_another_damage(record, settings):
    with pytest.raises(InputError, match=r"cannot pool .*old.db with .*new.db: their damage differs \(1 and 0.4\)"):
        analyse(older_file_and_one_with(record, settings))


@pytest.mark.parametrize("settings", [{"damage": 1.0}, {"server": "127.0.0.1"}])
def test_it_is_pooled_with_one_of_the_same_or_an_unknown_damage(record, settings):
    files = older_file_and_one_with(record, settings)
    assert analyse(files).results.rounds == sum(analyse([file]).results.rounds for file in files)
