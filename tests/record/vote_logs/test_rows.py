import csv
import json

import pytest

from tests.support.paths import SAMPLES
from tests.support.public_data import PUBLIC_DATA, needs_public_data

LOG = (SAMPLES / "record" / "votes.csv").read_text()

# Kind, times judged human, times judged, right votes and votes, worked out on paper. Two people played as Guest.
EXPECTED = {"guest": ("human", 1, 1, 3, 4), "robo": ("bot", 1, 3, 1, 2), "xan": ("native", 0, 0, 0, 0)}

RESAVED = {
    "as found": lambda text: text,
    "commas": lambda text: text.replace(";", ","),
    "tabs": lambda text: text.replace(";", "\t"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "upper case": str.upper,
    "lower case": str.lower,
    "empty rows": lambda text: text.replace("\n", "\n\n;;;;\n"),
    "title": lambda text: 'Votes, "by level; time\n\n' + text,
    "quoted": lambda text: "".join('"' + line.replace(";", '";"') + '"\n' for line in text.splitlines()),
    "sorted": lambda text: "\n".join([text.splitlines()[0], *sorted(text.splitlines()[1:])]),
    "joined to itself": lambda text: text + text,
}


@pytest.fixture
def score(tourney, tmp_path):
    def run(text, *options):
        (tmp_path / "log.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        return tourney("score", tmp_path / "log.csv", *options)

    return run


def counts(output):
    def pair(share):
        return (share["count"], share["of"]) if share else (0, 0)

    players = json.loads(output)["players"]
    return {p["name"].lower(): (p["kind"], *pair(p["humanness"]), *pair(p["accuracy"])) for p in players}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_votes_are_picked_by_alias_and_totalled_by_name(score, resave):
    assert counts(score(resave(LOG), "--json")[1]) == EXPECTED


@needs_public_data
@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_the_2014_logs_give_the_expected_counts(score, resave):
    expected = {}
    for file, name, kind, *figures in list(csv.reader((PUBLIC_DATA / "votes/expected.csv").read_text().splitlines()))[
        1:
    ]:
        expected.setdefault(file, {})[name.lower()] = (kind.replace("epic", "native"), *map(int, figures))
    assert len(expected) == 3
    for file, players in expected.items():
        assert counts(score(resave((PUBLIC_DATA / "votes" / file).read_text()), "--json")[1]) == players


def test_a_log_has_rounds_but_no_frags(score):
    results = json.loads(score(LOG, "--json")[1])
    assert (results["rounds"], results["rules"], results["rehearsal"]) == (2, "botprize2012", False)
    assert {p[figure] for p in results["players"] for figure in ("frags", "deaths", "score")} == {None}


def test_dropped_rows_are_accounted_for(score):
    note = "9 rows, 6 votes; dropped 3 (1 replaced by a later tag, 1 with an unknown target, 1 empty)"
    assert note in score(LOG + "\n")[1]
    assert note in score(LOG + "\n", "--json")[2]


def test_two_names_under_one_alias_get_a_warning(score):
    assert "warning" not in score(LOG)[1]
    assert "warning: 'Rob0' and 'Robo' share an alias" in score(LOG.replace("Robo", "Rob0", 1))[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "neither a tournament file nor a vote log"),
        (LOG.encode("utf-16"), "save a vote log as UTF-8"),
        (LOG.replace("GuesserAlias", "GuesserAlais"), "no column GuesserAlias (is it misspelt as 'guesseralais'?)"),
        (LOG.replace("PlayerSkill", "correct"), "the column correct twice"),
        ("Title\n" + LOG.replace(";no;2", ";maybe;2"), "line 4: correct must be yes or no, not 'maybe'"),
        (LOG.replace(";no;2", ";no;nan"), "line 3: attempt must be a whole number"),
        (LOG.replace("epic", "epik"), "line 8: unknown PlayerType 'epik'. Nearest: 'epic'"),
        (LOG.replace("Xan", "Robo"), "line 8: 'Robo' is a native here but a bot above"),
        (LOG.replace(";Di;", ";;"), "line 8: PlayerAlias is empty"),
        (LOG.replace("Xan", "X;an"), "line 8: the header has 12 columns, but this row has 13"),
        (LOG[:-20], "line 9: the header has 12 columns"),
        (LOG.replace("Xan", '"Xan'), "unexpected end of data"),
        (LOG + "x" * 20_000, "over the limit of 10,000 characters"),
    ],
    ids=range(13),
)
def test_a_broken_log_is_refused_with_the_cause(score, text, message):
    status, output, errors = score(text, "--json")
    assert (status, output) == (2, "")
    assert message in errors
