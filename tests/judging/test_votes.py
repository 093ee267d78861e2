import attrs
import pytest

from judging.votes import Kind, Method, Rules, Tag, VoteTracker, humans, votes

FIRST = Tag(1, 5.0, "ann", "bot", says_human=True)
LAST = Tag(1, 9.0, "ann", "bot", says_human=False)


@pytest.mark.parametrize("tags", [[FIRST, LAST], [LAST, FIRST]])
@pytest.mark.parametrize(
    ("rules", "expected"), [(Rules.BOTPRIZE2012, [LAST]), (Rules.CEC2011, [FIRST]), (Rules.DEATHMATCH, [])]
)
def test_the_rules_pick_the_vote_by_time_whatever_the_order_given(tags, rules, expected):
    assert votes(tags, rules) == expected


def test_of_two_simultaneous_tags_the_one_given_second_is_later():
    other = Tag(1, FIRST.t, "ann", "bot", says_human=False)
    assert votes([FIRST, other], Rules.BOTPRIZE2012) == [other]
    assert votes([FIRST, other], Rules.CEC2011) == [FIRST]


def test_each_round_judge_and_target_has_its_own_vote():
    tags = [FIRST, Tag(1, 6, "bob", "bot", True), Tag(1, 7, "ann", "bob", True), Tag(2, 1, "ann", "bot", True)]
    assert votes(tags, Rules.BOTPRIZE2012) == tags


def test_nobody_votes_on_themselves():
    assert votes([Tag(1, 1, "ann", "ann", True)], Rules.BOTPRIZE2012) == []


@pytest.mark.parametrize(
    ("method", "expected"), [(Method.FIRST, [FIRST]), (Method.ALL, [FIRST, LAST]), (Method.WEIGHTED_2014, [LAST])]
)
def test_a_method_picks_other_tags_but_none_where_nobody_judges(method, expected):
    tags = [LAST, Tag(1, 1, "ann", "ann", True), FIRST]
    assert votes(tags, Rules.BOTPRIZE2012, method) == expected
    assert votes(tags, Rules.DEATHMATCH, method) == []


def test_simultaneous_votes_come_as_the_judges_first_tagged_the_targets():
    early, other, again = Tag(1, 0, "ann", "bot", True), Tag(1, 0, "bo", "ann", True), Tag(1, 0, "ann", "bot", False)
    assert votes([early, other, again], Rules.BOTPRIZE2012) == [again, other]


def test_the_ballot_box_says_whether_each_tag_is_the_vote_so_far():
    tags = [FIRST, attrs.evolve(FIRST), LAST, attrs.evolve(LAST, round=2), attrs.evolve(LAST, target="ann")]
    assert list(map(VoteTracker(Rules.CEC2011).cast, tags)) == [True, False, False, True, False]
    assert list(map(VoteTracker(Rules.BOTPRIZE2012).cast, tags)) == [True, True, True, True, False]


def test_stand_ins_are_the_humans_only_until_a_person_has_a_seat():
    kinds = {"s": Kind.STAND_IN, "b": Kind.BOT, "n": Kind.NATIVE}
    assert humans(kinds) == {"s"}
    assert humans(kinds | {"ann": Kind.HUMAN}) == {"ann"}
