from functools import partial
from itertools import pairwise

import attrs
import numpy as np
import pytest

from judging.fights.comparison import compare
from judging.fights.fighters import by_match, by_person, fights_in
from judging.fights.match import Match
from judging.movement.cross_validation import Effort, held_out_aucs
from judging.movement.pairs import pair_weights
from judging.votes import Kind
from tests.support.fights.duels import crowd, duel
from tests.support.fights.recorders import at_rate, truncated
from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tourney.record.fights.sources import read_matches

quickly = partial(compare, effort=Effort(groups=2, most_rows=500, thinning=1))


@pytest.fixture(scope="module")
def people():
    return by_person(fights_in(crowd(0, 8)))


def test_a_player_who_never_misses_is_caught_and_told_so(people):
    own = [each for each in fights_in([duel(50, errors=(0.1, 6), seconds=60)]) if each.player == "ann"]
    found = quickly(by_match(own), people)
    assert found.auc.value > 0.99
    locked = next(each for each in found.differences if each.feature.key == "locked")
    assert (locked.direction, locked.player.median) == ("higher", 100)


def test_the_same_hand_through_another_recorder_is_not_caught(people):
    others = (Match("", [truncated(at_rate(track, 22)) for track in match.tracks]) for match in crowd(20, 8))
    auc = quickly(by_person(fights_in(others)), people).auc
    assert auc.low < 0.5 < auc.high < 0.8


def test_a_person_is_held_out_whole_and_weighs_the_same_however_much_they_played(people):
    matches = [duel(seed, ("Ann" if seed % 2 else " ann", f"q{seed}")) for seed in range(30, 36)]
    side = by_person(fights_in(matches))
    assert sorted(len(each.rows) for each in side) == [17] * 6 + [6 * 17]
    assert pair_weights(people, side).sum(axis=0) == pytest.approx(1 / 7)
    owner = {row.tobytes(): each for each in (*side, *people) for row in each.rows}

    def spy(rows, labels, weights, rng):
        def score(new):
            assert {owner[row.tobytes()] for row in rows}.isdisjoint(owner[row.tobytes()] for row in new)
            return new[:, 0]

        return score

    assert held_out_aucs(people, side, np.random.default_rng(0), spy).any()


def test_the_parts_of_one_match_do_not_overlap():
    (own, _) = fights_in([duel(3, seconds=60)])
    starts = attrs.evolve(own, angles=own.angles + 1000 * np.arange(len(own))[:, None, None])
    parts = [(each.windows.angles[:, 0, 1] / 1000).round() * 1.3 for each in by_match([starts])]
    assert len(parts) == 4
    assert all(later[0] - earlier[-1] > 3 for earlier, later in pairwise(parts))


@needs_public_data
def test_quakes_own_bots_are_told_from_its_people():
    files = [
        path for name in ("q3-0[1-3]", "q3-5[0-47-8]", "ql-0[2-5]") for path in PUBLIC_DATA.glob(f"combat/{name}*")
    ]
    fights = fights_in(read_matches(sorted(files)))
    bots, humans = ([each for each in fights if each.kind is kind] for kind in (Kind.BOT, Kind.HUMAN))
    assert quickly(by_match(bots), by_person(humans)).auc.value > 0.9
