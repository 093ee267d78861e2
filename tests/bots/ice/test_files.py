"""The files in tests/samples/ice are as version 1 of each format wrote them, and must stay readable."""

import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from judging.neural_gas.gas import train_gas
from judging.neural_gas.library import UPDATE
from judging.votes import Kind
from tests.support.paths import SAMPLES
from tourney.errors import InputError
from tourney.files.versioned_json import Format
from tourney.record.known_players import ENCODING, read_logs
from tourney_bots.ice.lab.tactic_log import read_log
from tourney_bots.ice.model import read_model
from tourney_bots.ice.tactics import TAUGHT

DATA = SAMPLES / "ice"
LOG, MODEL, KNOWN = "tactic-log-1.json", "model-1.json", "version-1.known.json"
READERS = {LOG: read_log, MODEL: read_model, KNOWN: read_logs}


def test_version_1_of_the_tactic_log():
    log = read_log(DATA / LOG)
    assert (log.teacher, [len(each.tactics) for each in log.rounds]) == ("a person", [30, 30])
    assert set(log.rounds[0].tactics) == set(TAUGHT)


def test_version_1_of_the_model():
    tactics = read_model(DATA / MODEL).tactics
    situations = [[endurance, far, 0.5, 0.5, far, *[0.5] * 11] for endurance in (0, 1) for far in (1, 0)]
    assert [tactics.choose(each) for each in situations] == list(TAUGHT)


def test_version_1_of_the_library_gives_the_gases_that_would_be_trained_today():
    logs = read_logs(DATA / KNOWN)
    assert [log.kind for log in logs] == [Kind.STAND_IN, Kind.BOT]
    for log in logs:
        assert log.gas == pytest.approx(train_gas(ENCODING.points(log.readings), UPDATE), abs=1e-3)


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda text: b" \n", "is empty"),
        (lambda text: text[:-40], "is damaged"),
        (lambda text: b"[1]", "is not a file of the format"),
        (lambda text: b"[" * 100_000, "is damaged"),
        (lambda text: text.decode().encode("utf-16"), "is not UTF-8"),
        (lambda text: text.replace(b'"version":1', b'"version":9'), "upgrade tourney"),
        (lambda text: text.replace(b'"version":1', b'"version":1,"colour":1'), "unknown key 'colour'"),
    ],
)
def test_a_spoilt_file_is_refused(name, spoil, complaint):
    Path(name).write_bytes(spoil((DATA / name).read_bytes()))
    with pytest.raises(InputError, match=f"{name}.*{complaint}"):
        READERS[name](Path(name))


@pytest.mark.parametrize(
    ("name", "place", "value"),
    [
        (LOG, ("rounds", 0, "features", 0, 0), float("nan")),
        (LOG, ("rounds", 0, "features", 0, 0), -0.1),
        (LOG, ("rounds", 0, "features", 0), [0.5]),
        (LOG, ("rounds", 0, "tactics", 0), "hide"),
        (LOG, ("rounds", 0, "times"), [1]),
        (LOG, ("features", 0), "luck"),
        (MODEL, ("weapons", "neurons", 0, "sources", 0), 99),
        (MODEL, ("weapons", "neurons", 0, "weights", 0), 1e308),
        (MODEL, ("weapons", "outputs", 0), 0),
        (MODEL, ("tactics", "recover_or_retreat", "inputs"), 15),
        (KNOWN, ("logs",), []),
        (KNOWN, ("logs", 0, "kind"), "robot"),
        (KNOWN, ("logs", 0, "weapons", 0), 9),
        (KNOWN, ("logs", 0, "speeds", 0), "fast"),
        (KNOWN, ("logs", 0, "distances"), [1]),
        (KNOWN, ("logs", 0, "gas"), [[0, 0, 0]]),
    ],
)
def test_a_wrong_value_is_refused(name, place, value):
    content = json.loads((DATA / name).read_text())
    reduce(getitem, place[:-1], content)[place[-1]] = value
    Path(name).write_text(json.dumps(content))
    with pytest.raises(InputError, match=f"{name} is damaged"):
        READERS[name](Path(name))


def test_nothing_is_overwritten_or_over_the_limit_and_no_draft_is_left():
    small, path = Format("note", 1, max_bytes=50), Path("notes", "a.json")
    small.write(path, {"n": 1})
    with pytest.raises(InputError, match="already exists"):
        small.write(path, {"n": 2})
    with pytest.raises(InputError, match="over the limit"):
        small.write(path.with_name("b.json"), {"n": "x" * 50})
    with pytest.raises(InputError, match="over the limit"):
        Format("note", 1, max_bytes=10).read(path, dict)
    assert (small.read(path, dict), list(path.parent.iterdir())) == ({"n": 1}, [path])
