"""The mod's XML, rewritten from CSV logs as its source is described. No file here came from the mod itself."""

import csv
import json
import random
from itertools import groupby

import pytest

from tests.record.vote_logs import test_merge
from tests.record.vote_logs.test_rows import EXPECTED, LOG, counts
from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tourney.record.vote_logs.reading import read_log_folder


def guess(row):
    def player(role):
        kind, name, alias = (row[role.title() + field] for field in ("Type", "Name", "Alias"))
        return f'  <{role} type="{kind}" name="{name}" alias = "{alias}" skill="0"></{role}>\r\n'

    opening = f'<guess correct="{row["correct"]}" attempt="{row["attempt"]}">\r\n'
    return f"{opening}{player('player')}{player('guesser')}</guess>\r\n"


def rotated(text, folder, size):
    """Files of `size` tags. A match's last is left as by a server that was stopped."""
    files, rows = [], csv.DictReader(text.splitlines(), delimiter=";", quoting=csv.QUOTE_NONE)
    folder.mkdir(exist_ok=True)
    for (level, time), match in groupby(rows, lambda row: (row["level"], row["time"])):
        guesses = list(map(guess, match))
        for start in range(0, len(guesses), size):
            is_last, (hour, minute) = start + size >= len(guesses), divmod(3 * len(files), 60)
            files.append(folder / f"BotPrize_3_6_2014_{9 + hour}_{minute}.{'tmp' if is_last else 'log'}")
            head = f'<?xml version="1.0" encoding="ISO-8859-1"?>\r\n<match_data level="{level}" time="{time}">\r\n'
            body = "".join(guesses[start : start + size]) + ("" if is_last else "</match_data>\r\n")
            files[-1].write_bytes((head + body).encode("iso-8859-1"))
    return files


def results(tourney, *arguments):
    status, output, errors = tourney("score", *arguments, "--json")
    assert status == 0, errors
    return json.loads(output) | {"file": None}


@needs_public_data
@pytest.mark.parametrize("log", ["Round1.csv", "Round2.csv", "Round4.csv"])
@pytest.mark.parametrize("renamed", [False, True])
def test_the_2014_logs_as_shuffled_xml_give_the_expected_counts(tourney, tmp_path, log, renamed):
    rows = csv.reader((PUBLIC_DATA / "votes/expected.csv").read_text().splitlines())
    expected = {n.lower(): (kind.replace("epic", "native"), *map(int, x)) for f, n, kind, *x in rows if f == log}
    files = rotated((PUBLIC_DATA / "votes" / log).read_text(), tmp_path, 97)
    random.Random(1).shuffle(files)
    if renamed:
        files = [file.rename(tmp_path / f"{number}.xml") for number, file in enumerate(files)]
    _, output, errors = tourney("score", *files, "--json")
    assert (counts(output), "warning" in errors) == (expected, False)
    for method in ("first", "all", "2014"):
        as_csv = results(tourney, PUBLIC_DATA / "votes" / log, "--method", method)
        assert results(tourney, *files, "--method", method) == as_csv


@pytest.mark.parametrize(
    "name", ["Zoë", "R&D &amp; <b>", 'a"b', '"', 'x" alias = "y', '"></player>', "</guess>", "<!--", "</match_data>"]
)
def test_names_are_taken_literally(tourney, tmp_path, name):
    for file in (files := rotated(LOG, tmp_path, 1)):
        file.write_bytes(file.read_bytes().replace(b"Robo", name.encode("iso-8859-1")))
    expected = {name.lower() if key == "robo" else key: value for key, value in EXPECTED.items()}
    assert counts(tourney("score", *files[::-1], "--json")[1]) == expected


def test_a_folder_with_scores_copies_and_repeats_scores_as_the_csv(tourney, tmp_path):
    (tmp_path / "log.csv").write_text(LOG)
    files = rotated(LOG, folder := tmp_path / "UserLogs", 3)
    (folder / "BotPrize_3_6_2014_9_9.scores.log").write_text("Robo score 3\nGuest score -1\n")
    (folder / "copy.tmp").write_bytes(files[0].read_bytes().partition(b"</guess>")[0] + b"</guess>")
    as_csv = results(tourney, tmp_path / "log.csv", "--method", "all")
    assert results(tourney, *folder.iterdir(), files[1], "--method", "all") == as_csv
    (folder / "server.log").write_text("Log: something else")
    assert results(tourney, folder, "--method", "all") == as_csv
    said = tourney("score", folder)[1]
    assert ("skipped copy.tmp" in said, "skipped 1 file of scores" in said, "warning" in said) == (True, True, False)
    log, _ = read_log_folder(folder)
    assert (len(log.rows), len(log.rounds)) == (8, 2)
    assert "would count twice" in tourney("score", folder, tmp_path / "log.csv")[2]


def test_a_file_cut_off_anywhere_keeps_its_whole_tags(tmp_path):
    second = rotated(LOG, tmp_path, 2)[1]
    whole = second.read_bytes()
    for length in range(len(whole)):
        second.write_bytes(kept := whole[:length])
        log, notes = read_log_folder(tmp_path)
        assert len(log.rows) == 6 + kept.count(b"</guess>")
        if kept.count(b"<guess ") > kept.count(b"</guess>") or not kept:
            assert f"warning: {second.name} is cut off" in notes[0]


def test_a_missing_file_gets_a_warning_in_the_report_too(tourney, tmp_path):
    row = "DM-A;2020-1-2 10:5:00;yes;{};bot;Robo;Al;4;human;Guest;Bo;0\n"
    files = rotated(LOG.splitlines(True)[0] + "".join(map(row.format, range(1, 7))), tmp_path / "private", 2)
    assert "lacks at least 2 tags" in tourney("score", files[2], files[0])[1]
    assert tourney("report", files[2], files[0], "--out", tmp_path / "page.html")[0] == 0
    page = (tmp_path / "page.html").read_text("utf-8")
    assert ("lacks at least 2 tags" in page, "(with 1 more)" in page, "private" in page) == (True, True, False)


def test_of_two_tags_with_one_number_the_later_file_has_the_vote(tourney, tmp_path):
    row = "DM-A;2020-1-2 10:5:00;{};1;bot;Robo;Al;4;human;Guest;Bo;0\n"
    early, late = rotated(LOG.splitlines(True)[0] + row.format("yes") + row.format("no"), tmp_path, 1)
    files = early.rename(tmp_path / "BotPrize_30_6_2014_23_58.log"), late.rename(tmp_path / "BotPrize_1_7_2014_0_1.log")
    for given in (files, files[::-1]):
        assert counts(tourney("score", *given, "--json")[1])["robo"][1:3] == (1, 1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace(b'"no"', b'"maybe"'), "line 7: correct must be yes or no"),
        (lambda text: text.replace(b"<guesser", b"<gesser", 1), "line 3: expected a guess"),
        (lambda text: text.replace(b" level=", b" map="), "line 2: expected match_data"),
        (lambda text: text.decode().encode("utf-16"), "another encoding"),
        (lambda text: text.decode().replace("Robo", "Zoë").encode("utf-8-sig"), "another encoding"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(tourney, tmp_path, change, message):
    first = rotated(LOG, tmp_path, 3)[0]
    first.write_bytes(change(first.read_bytes()))
    status, _, errors = tourney("score", tmp_path)
    assert (status, message in errors, first.name in errors) == (2, True, True)


def test_scores_alone_or_an_empty_folder_are_refused(tourney, tmp_path):
    assert "nor a folder with logs" in tourney("score", tmp_path)[2]
    (tmp_path / "BotPrize1.scores.log").write_text("Robo score 3\n")
    assert "scores but no tags" in tourney("score", tmp_path)[2]


def test_merging_gives_the_tags_of_the_csv_even_after_a_merge_that_lacked_a_file(tourney, tmp_path):
    (tmp_path / "log.csv").write_text(text := test_merge.HEADER + test_merge.LOG)
    files = rotated(text, tmp_path / "UserLogs", 1)
    by_csv, by_xml, in_steps = (test_merge.tournament(tmp_path / f"{name}.db") for name in "abc")
    assert tourney("merge", by_csv, tmp_path / "log.csv")[0] == tourney("merge", by_xml, *files[::-1])[0] == 0
    assert "lacks at least 1 tag" in tourney("merge", in_steps, files[0])[1]
    assert tourney("merge", in_steps, tmp_path / "UserLogs")[0] == 0
    assert test_merge.tags(by_csv) == test_merge.tags(by_xml) == test_merge.tags(in_steps)
    before = by_xml.read_bytes()
    assert (tourney("merge", by_xml, *files)[0], tourney("merge", by_xml, files[0])[0]) == (0, 0)
    assert "name one vote log" in tourney("merge", by_xml, *files, tmp_path / "log.csv")[2]
    assert by_xml.read_bytes() == before


def test_a_native_and_a_bot_with_one_alias_are_two_players(tourney, tmp_path):
    header = "level;time;correct;attempt;PlayerType;PlayerName;PlayerAlias;GuesserType;GuesserName;GuesserAlias"
    tags = [
        "yes;1;epic;Rex;Olga;human;Ada;Nils",
        "no;2;bot;ice;Olga;human;Ada;Nils",
        "yes;1;epic;Rex;Olga;bot;ice;Olga",
    ]
    rotated("\n".join([header, *(f"DM-Hall;2014-6-3 9:5:00;{tag}" for tag in tags)]), tmp_path, 9)
    _, output, errors = tourney("score", tmp_path, "--json")
    players = {player["name"]: player for player in json.loads(output)["players"]}
    shares = players["Rex"]["humanness"], players["ice"]["humanness"], players["ice"]["accuracy"]
    assert [(share["count"], share["of"]) for share in shares] == [(0, 1), (1, 1), (1, 1)]
    assert "warning" not in errors
