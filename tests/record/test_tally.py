from hypothesis import given, settings
from hypothesis import strategies as st

from judging.standings import Share
from judging.votes import Kind, Rules, Tag
from tourney.record.facts import Frag, Penalty, PlayerRecord
from tourney.record.tally import Tally

PLAYERS = [PlayerRecord("a", Kind.HUMAN), PlayerRecord("b", Kind.BOT), PlayerRecord("c", Kind.HUMAN)]


def standings(facts, rules=Rules.BOTPRIZE2012):
    tally = Tally(rules, PLAYERS)
    for fact in facts:
        tally.add(fact)
    return tally.results(1, None).players


def scores(facts):
    return [(p.frags, p.deaths, p.score) for p in standings(facts, Rules.CEC2011)]


def test_a_frag_scores_one_and_a_suicide_or_fall_costs_one():
    facts = [Frag(1, "a", "b", "x"), Frag(2, "a", "a", "x"), Frag(3, None, "c", "x")]
    assert scores(facts) == [(1, 1, 0), (0, 1, 0), (0, 1, -1)]


def test_a_penalty_is_ten_points_and_a_death_but_no_frag():
    assert scores([Penalty(1, "a", "b", right=True)]) == [(0, 0, 10), (0, 1, 0), (0, 0, 0)]
    assert scores([Penalty(1, "a", "b", right=False)]) == [(0, 1, -10), (0, 0, 0), (0, 0, 0)]
    assert scores([Penalty(1, "a", "b", right=False, fatal=False)]) == [(0, 0, -10), (0, 0, 0), (0, 0, 0)]


NAMES = st.sampled_from("abc")
TAGS = st.lists(st.builds(Tag, st.integers(1, 2), st.integers(0, 5), NAMES, NAMES, st.booleans()), max_size=40)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(TAGS, st.sampled_from(Rules))
def test_running_totals_equal_a_count_of_the_final_votes(tags, rules):
    def share(outcomes):
        return Share(sum(outcomes), len(outcomes)) if outcomes else None

    by_time = sorted((tag for tag in tags if tag.judge != tag.target and rules.judging), key=lambda tag: tag.t)
    final = {(t.round, t.judge, t.target): t for t in (by_time[::-1] if rules is Rules.CEC2011 else by_time)}.values()
    for p in standings(tags, rules):
        assert p.humanness == share([v.says_human for v in final if v.target == p.name and v.judge != "b"])
        assert p.accuracy == share([v.says_human == (v.target != "b") for v in final if v.judge == p.name])
