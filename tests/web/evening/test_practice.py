import pytest

from judging.votes import Rules
from tourney.web.evening.practice import Practice


@pytest.mark.parametrize(
    ("rules", "damage", "played"), [(Rules.BOTPRIZE2012, None, 0.4), (Rules.DEATHMATCH, None, 1), (Rules.CEC2011, 2, 2)]
)
def test_the_room_has_the_damage_of_play(rules, damage, played):
    assert Practice(rules, damage).options.damage_scale == played
