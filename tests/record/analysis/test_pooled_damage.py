import pytest

from judging.votes import Rules
from tourney.errors import InputError
from tourney.record.analysis.analyse import analyse
from tourney.record.writer import TournamentWriter


def older_file_and_one_with(record, settings, rules=Rules.BOTPRIZE2012):
    old, new = record("old.db", rules=rules), record("new.db", rules=rules, seed=20)
    with TournamentWriter.reopen(new) as file:
        file.change_settings(settings)
    return [old, new]


@pytest.mark.parametrize("settings", [{"damage": 0.4}, {"server": "127.0.0.1", "botprize_mod": True}])
def test_an_older_files_votes_are_pooled_with_those_at_another_damage(record, settings):
    pooled = analyse(older_file_and_one_with(record, settings))
    assert pooled.results.rounds == 4
    assert any("at damage 0.4, but is pooled with play at 1" in note for note in pooled.notes)


def test_deathmatches_of_different_damage_are_not_pooled(record):
    with pytest.raises(InputError, match=r"cannot pool .*old.db with .*new.db: their damage differs \(1 and 0.4\)"):
        analyse(older_file_and_one_with(record, {"damage": 0.4}, Rules.DEATHMATCH))


@pytest.mark.parametrize("settings", [{"damage": 1.0}, {"server": "127.0.0.1"}])
def test_it_is_pooled_with_one_of_the_same_or_an_unknown_damage(record, settings):
    files = older_file_and_one_with(record, settings)
    assert analyse(files).results.rounds == sum(analyse([file]).results.rounds for file in files)
