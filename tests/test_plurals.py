from tourney.plurals import count


def test_only_one_is_singular_and_thousands_are_marked():
    assert [count(number, "vote") for number in (0, 1, 2, 1200)] == ["0 votes", "1 vote", "2 votes", "1,200 votes"]


def test_an_irregular_plural_is_given():
    assert [count(number, "person", "people") for number in (1, 3)] == ["1 person", "3 people"]
