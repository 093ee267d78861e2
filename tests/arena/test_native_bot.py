import pytest

from tests.support.arena.table import Table
from tourney.agent import Rules
from tourney.arena.maps.catalogue import load_map


@pytest.mark.parametrize("rules", [Rules.DEATHMATCH, Rules.BOTPRIZE2012])
@pytest.mark.slow
def test_skill_5_clearly_beats_skill_1_in_duels(rules):
    levels, duels = [load_map("Warren"), load_map("Hollow")], []
    for seed in range(20):
        table = Table(levels[seed % 2], rules, seed)
        for skill in (1, 5) if seed < 10 else (5, 1):
            table.arena.add_native(str(skill), skill)
        table.play(180)
        scores = {player.name: int(player.state["score"]) for player in table.game.participants.values()}
        duels.append((scores["5"], scores["1"]))
    # Equals would win 16 of 20 less than once in a hundred tries.
    assert sum(strong > weak for strong, weak in duels) >= 16, duels
    assert sum(strong for strong, _ in duels) > 1.5 * sum(weak for _, weak in duels), duels
