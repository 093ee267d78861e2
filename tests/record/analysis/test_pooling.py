"""Which rounds and which players of several files are the same."""

import json
import random
import re
import unicodedata
from pathlib import Path

import pytest

from judging.votes import Kind
from tests.support.paths import SAMPLES
from tests.support.public_data import PUBLIC_DATA, needs_public_data

LOG = (SAMPLES / "record" / "votes.csv").read_text()
SPELLINGS = [
    "6/12/2014 12:6",
    "12.06.2014 12:06",
    "2014-06-12 12:06:00",
    "12-6-2014 12:6:00",
    "41802.50417",
    "12-Jun-14",
]


@pytest.fixture
def score(tourney, tmp_path):
    def run(*files, options=()):
        paths = [file if isinstance(file, Path) else tmp_path / f"{n}.csv" for n, file in enumerate(files)]
        for path, file in zip(paths, files, strict=True):
            if path is not file:
                path.write_text(file, "utf-8")
        status, out, err = tourney("score", *paths, "--json", *options)
        return json.loads(out) | {"file": None} if status == 0 else err

    return run


def real(number):
    return (PUBLIC_DATA / "votes" / f"Round{number}.csv").read_text()


def redated(text, old, new, rows):
    return "\n".join(line.replace(old, new) if rows(n, line) else line for n, line in enumerate(text.splitlines()))


@needs_public_data
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_real_round_is_known_again_however_its_time_is_spelled(score, spelling):
    both = (real(1) + real(2)).replace("2014-6-12 12:6:00", spelling)
    assert "would count twice" in score(real(1), both)
    assert "would count twice" in score(real(1), "\n".join(both.splitlines()[:4]))
    together, apart = score(real(4), both), score(real(4), real(1), real(2))
    assert (together["rounds"], together["first_person"]["humans"]) == (3, apart["first_person"]["humans"])


@needs_public_data
@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize(
    "rows",
    [lambda n, _: n > 200, lambda n, _: n % 2, lambda n, _: n == 9, lambda _, line: ";Player;Johnson;0;" in line],
)
def test_a_real_log_with_some_rows_dated_anew_is_one_round(score, spelling, rows):
    assert score(redated(real(1), "2014-6-12 12:6:00", spelling, rows)) == score(real(1))


def test_a_round_is_known_again_in_a_log_that_has_more(score):
    first = "\n".join(LOG.splitlines()[:-1])
    assert "would count twice" in score(first, LOG.replace("2020-1-2 10:5:00", "1/2/2020 10:5"))


def test_a_log_with_some_rows_dated_anew_keeps_its_rounds(score):
    text = "\n".join(LOG.splitlines()[:-1])
    assert score(redated(text, "2020-1-2 10:5:00", "1/2/2020 10:5", lambda n, _: n in (2, 4))) == score(text)


def test_rows_that_fit_two_rounds_are_refused(score):
    assert "Spell all the times in one way" in score(
        redated(LOG + LOG.splitlines()[1], "2020-1-2", "1/2/2020", lambda n, _: n == 9)
    )


def test_two_rounds_on_one_map_stay_two_though_their_times_are_spelled_differently(score):
    text = "\n".join(LOG.splitlines()[:-1])
    later = re.sub(r";(Al|Bo|Cy|Di);", r";\1x;", text).replace("2020-1-2 10:5:00", "1/2/2020 10:25")
    assert score(text, later)["rounds"] == score(f"{text}\n{later}")["rounds"] == 2


def test_names_that_differ_in_case_or_unicode_form_are_one_player(score):
    one = LOG.replace("Robo", "Zoë Straße")
    other = LOG.replace("Robo", unicodedata.normalize("NFD", "ZOË STRASSE")).replace("DM-A", "DM-B")
    for results in (score(one, other), score(one + other)):
        assert [(p["name"], p["humanness"]["of"]) for p in results["players"] if p["kind"] == "bot"] == [
            ("Zoë Straße", 6)
        ]


def test_a_name_with_two_aliases_in_a_round_is_said_to_be_several_people(tourney, score, tmp_path):
    assert {p["name"]: p["seats"] for p in score(LOG)["players"]} == {"Guest": 2, "Robo": 1, "Xan": 1}
    assert "Guest is several people: 2 had that name in one round" in tourney("score", tmp_path / "0.csv")[1]


def test_older_files_whose_bots_had_other_options_are_kept_apart(score, record):
    files = record("a.db"), record("b.db", seed=70, options={"k": 5})
    assert [p["name"].partition("@")[0] for p in score(*files)["players"]] == ["ice", "ann", "ice"]
    assert [(p["name"], p["frags"]) for p in score(*files, options=["--same", "ICE"])["players"]] == [
        ("ice", 4),
        ("ann", 0),
    ]


def test_a_log_pools_with_the_one_version_that_a_tournament_has(score, record):
    assert [p["name"] for p in score(record(bot="ROBO", judge=Kind.HUMAN), LOG)["players"]] == [
        "ROBO",
        "ann",
        "Guest",
        "Xan",
    ]


@needs_public_data
def test_a_copy_is_known_though_a_cell_was_mended_or_its_time_is_of_another_zone(score):
    mended = real(1).replace(";no;2;bot;Mike", ";yes;2;bot;Mike", 1)
    for time in ("6/12/2014 12:6", "2014-6-12 10:6:00"):
        assert "would count twice" in score(real(1), mended.replace("2014-6-12 12:6:00", time))
    assert "would count twice" in score(real(1) + real(1).replace(" 12:6:00", " 10:6:00"))


@needs_public_data
def test_rows_that_carry_on_a_rounds_attempts_are_of_that_round(score):
    assert score(redated(real(1), "12:6:00", "12:6:01", lambda n, _: n > 500)) == score(real(1))


def test_where_aliases_are_just_names_other_dates_are_other_rounds(score):
    header, row = LOG.splitlines()[0], "DM-A;{};yes;1;bot;Robo;Robo;4;human;{judge};{judge};0"
    rows = [row.format(time, judge=judge) for time, judge in (("2020-1-2 10:5:00", "Bo"), ("7/30/2021 9:00", "Cy"))]
    assert score("\n".join([header, *rows]))["rounds"] == 2
    assert score("\n".join([header, *rows]).replace("7/30/2021 9:00", "1/2/2020 10:05"))["rounds"] == 1


@pytest.mark.parametrize("aliases", [8, 60])
def test_many_rounds_on_one_map_are_never_joined_by_chance(score, aliases):
    rng, lines = random.Random(1), LOG.splitlines()[:1]
    for number in range(300):
        day, hour, minute = number // 100 + 1, number // 10 % 10, number % 10
        time = f"1/{day}/2020 {hour}:{minute}" if number % 2 and aliases > 8 else f"2020-1-{day} {hour}:{minute}:00"
        worn = rng.sample(range(aliases), 6)
        lines += [
            f"DM-A;{time};{rng.choice(['yes', 'no'])};1;bot;b{bot};a{worn[bot]};4;human;h{judge};a{worn[judge]};0"
            for bot in range(4)
            for judge in (4, 5)
        ]
    assert score("\n".join(lines))["rounds"] == 300
