import csv
from collections import defaultdict

import pytest

from judging.votes import Kind, Rules, Tag
from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tourney.cli import main
from tourney.record.facts import PlayerRecord
from tourney.record.reader import TournamentReader
from tourney.record.writer import TournamentWriter

PLAYERS = {"Ada": Kind.HUMAN, "Bo": Kind.HUMAN, "ice": Kind.BOT, "native": Kind.NATIVE}
# Agate is a person in round 1 and a bot in round 3. Rounds 1 and 2 have no map change between them.
ROUNDS = [
    ("DM-Deck17", ["Agate", "Birch", "Cedar", "Dune"]),
    ("DM-Deck17", ["Ember", "Flint", "Gale", "Heron"]),
    ("DM-Rankin", ["Ibex", "Jasper", "Agate", "Kelp"]),
]
HEADER = "level;time;correct;attempt;PlayerType;PlayerName;PlayerAlias;GuesserType;GuesserName;GuesserAlias\n"
LOG = """\
DM-DECK17;12:00;no;2;bot;Cedar;Tom;human;Agate;Sam
DM-DECK17;12:00;yes;1;bot;Cedar;Tom;human;Agate;Sam
DM-DECK17;12:00;yes;1;human;Agate;Sam;human;Birch;Ned
DM-DECK17;12:00;yes;1;epic;Ophelia;Heron;human;Ember;Sam
DM-DECK17;12:00;yes;1;human;Visitor;Max;human;Ember;Sam
DM-DECK17;12:00;no;1;unknown;unknown;;human;Ember;Sam
DM-Rankin;12:30;yes;1;bot;Agate;Lou;human;Ibex;Joe
DM-Rankin;12:30;no;1;human;Ibex;Joe;bot;Agate;Lou
"""


def tournament(path, rounds=ROUNDS, players=PLAYERS, rules=Rules.BOTPRIZE2012, map_text=""):
    """Bo casts a ballot in round 1."""
    with TournamentWriter(
        path, rules=rules, seed=1, settings={}, players=[PlayerRecord(*p) for p in players.items()]
    ) as file:
        for number, (level, aliases) in enumerate(rounds, 1):
            worn = dict(zip(players, aliases, strict=True))
            file.begin_round(number, map_name=level, map_text=map_text, seed=1, aliases=worn)
            if number == 1 and "Bo" in players:
                file.add(Tag(1, 5.0, "Bo", "ice", False))
            file.end_round(played=60.0, finished=True, learned={})
    return path


@pytest.fixture
def merge(tmp_path, capsys):
    def merge(path, rows, name="log.csv"):
        (tmp_path / name).write_text(HEADER + rows)
        status = main(["merge", str(path), str(tmp_path / name)])
        said = capsys.readouterr()
        return status, said.out + said.err

    return merge


def tags(path):
    with TournamentReader(path) as file:
        return [[(tag.judge, tag.target, tag.says_human) for tag in file.tags(each)] for each in file.rounds]


def test_rows_find_their_rounds_and_players_and_ballots_stand(tmp_path, merge):
    status, said = merge(path := tournament(tmp_path / "t.db"), LOG)
    assert status == 0
    assert tags(path) == [
        [("Bo", "ice", False), ("Ada", "ice", False), ("Ada", "ice", True)],
        [("Ada", "native", False)],
        [("Ada", "ice", False), ("ice", "Ada", False)],
    ]
    for part in ("Bo has votes by ballot in round 1", "had no seat", "did not know one of the players", "t.db: 5"):
        assert part in said
    with TournamentReader(path) as file:
        assert file.merged_judges(file.rounds[0]) == {"Ada": "log.csv"}
        humanness = file.results().players[2].humanness
    assert (humanness.count, humanness.of) == (1, 3)


def test_merging_again_or_a_rival_log_changes_nothing(tmp_path, merge):
    merge(path := tournament(tmp_path / "t.db"), LOG)
    before = path.read_bytes()
    assert merge(path, LOG)[0] == 0
    assert "Ada has votes from log.csv in round 3" in merge(path, LOG.replace("yes", "no"), "other.csv")[1]
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("made_with", "rows", "cause"),
    [
        ({}, "DM-Gael;1;yes;1;bot;Cedar;Tom;human;Agate;Sam\n", "DM-Gael at 1 is on a map that was not played"),
        ({}, "DM-Deck17;1;yes;1;human;Cedar;Tom;human;Agate;Sam\n", "has other players"),
        ({}, LOG.splitlines(True)[0] + "DM-Deck17;12:00;no;1;bot;Wren;Al;human;Agate;Sam\n" * 3, "has other players"),
        ({"rounds": ROUNDS[:1] * 2}, LOG.splitlines()[0], "fits rounds 1 and 2 equally well"),
        ({}, LOG + "DM-Rankin;12:30;perhaps;1;bot;Agate;Lou;human;Ibex;Joe", "line 10: correct must be yes or no"),
        ({"map_text": "{}"}, LOG, "played in our arena"),
        ({"rules": Rules.DEATHMATCH}, LOG, "have no votes"),
    ],
)
def test_what_cannot_be_merged_says_why_and_changes_nothing(tmp_path, merge, made_with, rows, cause):
    before = (path := tournament(tmp_path / "t.db", **made_with)).read_bytes()
    status, said = merge(path, rows)
    assert (status, path.read_bytes()) == (2, before)
    assert cause in said


@needs_public_data
def test_a_real_log_gives_the_counts_that_are_known_for_it(tmp_path):
    log, worn = PUBLIC_DATA / "votes" / "Round4.csv", defaultdict(dict)
    with log.open(newline="") as file:
        for row in csv.DictReader(file, delimiter=";"):
            for role in ("Player", "Guesser"):
                if row[f"{role}Type"] != "unknown":
                    worn[row["level"], row["time"]][row[f"{role}Alias"]] = row[f"{role}Name"], row[f"{role}Type"]
    # A seat for each alias, since several people played under one name.
    kinds = {"human": Kind.HUMAN, "bot": Kind.BOT, "epic": Kind.NATIVE}
    seats = {f"{name}/{alias}": kinds[kind] for match in worn.values() for alias, (name, kind) in match.items()}
    players = [PlayerRecord(*each) for each in seats.items()]
    with TournamentWriter(tmp_path / "t.db", rules=Rules.BOTPRIZE2012, seed=1, settings={}, players=players) as file:
        for number, ((level, _), match) in enumerate(worn.items(), 1):
            aliases = {f"{name}/{alias}": alias for alias, (name, _) in match.items()}
            file.begin_round(number, map_name=level, map_text="", seed=1, aliases=aliases)
            file.end_round(played=990.0, finished=True, learned={})
    assert main(["merge", str(tmp_path / "t.db"), str(log)]) == 0

    found = defaultdict(lambda: [0, 0, 0, 0])
    with TournamentReader(tmp_path / "t.db") as file:
        for player in file.results().players:
            shares = [(share.count, share.of) if share else (0, 0) for share in (player.humanness, player.accuracy)]
            name = player.name.partition("/")[0]
            found[name] = [a + b for a, b in zip(found[name], (*shares[0], *shares[1]), strict=True)]
    with (PUBLIC_DATA / "votes" / "expected.csv").open(newline="") as file:
        expected = {row[1]: list(map(int, row[3:])) for row in csv.reader(file) if row[0] == log.name}
    assert found == expected


def test_a_merged_log_cannot_be_pooled_with_its_tournament_under_any_name(tmp_path, merge, capsys):
    path = tournament(tmp_path / "t.db")
    merge(path, LOG)
    (tmp_path / "renamed.csv").write_text(HEADER + LOG.replace("12:00", "noon").replace(";bot;Agate", ";bot;Other"))
    assert main(["score", str(path), str(tmp_path / "renamed.csv")]) == 2
    assert "would count twice" in capsys.readouterr().err


def test_a_judges_last_tag_stays_last_when_some_rows_are_dated_anew(tmp_path, merge):
    paths = tournament(tmp_path / "a.db"), tournament(tmp_path / "b.db")
    merge(paths[0], LOG)
    merge(paths[1], LOG.replace("12:00;no;2", "12:00:00 PM;no;2"))
    assert tags(paths[1]) == tags(paths[0])
