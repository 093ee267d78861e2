import json
from itertools import permutations

import numpy as np
import pytest
from scipy.spatial.distance import mahalanobis

from judging.neural_gas.nearest import KnownGases, Search, distance, whitening
from judging.votes import Kind
from tests.support.log_styles import CHARGER, LURKER, gas_of, library, players


def verdict(known, style, k):
    return Search(known, gas_of(style), k).advance().says_human()


def test_the_distance_is_the_mean_mahalanobis_distance_under_the_best_pairing():
    rng = np.random.default_rng(0)
    points, one, other = rng.random((200, 3)) @ rng.random((3, 3)), rng.random((4, 3)), rng.random((4, 3))
    inverse, whitener = np.linalg.inv(np.cov(points.T) + 1e-3 * np.eye(3)), whitening(points)
    means = [
        np.mean([mahalanobis(a, b, inverse) for a, b in zip(one, order, strict=True)]) for order in permutations(other)
    ]
    assert distance(one @ whitener, other @ whitener) == pytest.approx(min(means))


@pytest.mark.parametrize("seed", range(3))
def test_a_search_in_pieces_finds_what_comparing_all_would(seed):
    rng = np.random.default_rng(seed)
    gas, *gases = rng.random((101, 27, 3)) * rng.random((101, 1, 3))
    whitener = whitening(gas)
    search, pieces = Search(KnownGases(np.array(gases), np.zeros(100, bool), whitener), gas, 5), 1
    while not search.advance(2).done:
        pieces += 1
    assert search.nearest() == sorted(range(100), key=lambda i: distance(gas @ whitener, gases[i] @ whitener))[:5]
    assert 3 <= pieces < 25


def test_it_judges_by_style_even_if_everyone_holds_one_weapon():
    far, near = (1500, "minigun", 0), (400, "minigun", 0)
    known = KnownGases.of(library(players(Kind.HUMAN, far, 2), players(Kind.BOT, near, 2)))
    known = KnownGases.from_json(json.loads(json.dumps(known.as_json())))
    assert (verdict(known, far, 3), verdict(known, near, 3)) == (True, False)


def test_a_few_people_are_not_outvoted_by_many_bots():
    known = KnownGases.of(library(players(Kind.HUMAN, LURKER, 1), players(Kind.BOT, CHARGER, 6)))
    assert (verdict(known, LURKER, 7), verdict(known, CHARGER, 7)) == (True, False)


def test_a_tie_is_no_verdict():
    known = KnownGases.of(library(players(Kind.HUMAN, LURKER, 1), players(Kind.BOT, CHARGER, 1)))
    assert verdict(known, LURKER, 4) is None


@pytest.mark.parametrize(("people", "human"), [(3, True), (4, False)])
def test_stand_ins_stop_counting_as_human_with_four_people(people, human):
    sniper = (2800, "lightning-gun", -300)
    groups = players(Kind.HUMAN, sniper, people), players(Kind.STAND_IN, LURKER, 2), players(Kind.BOT, CHARGER, 2)
    assert verdict(KnownGases.of(library(*groups)), LURKER, 3) is human
