import subprocess
import sys
from pathlib import Path

import attrs
import numpy as np
import pytest

import tourney
from tourney.agent import Bot
from tourney.api.running import RunSettings
from tourney.supervisor.settings import Settings
from tourney_bots.hunter import Hunter


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_importing_tourney_loads_nothing_else():
    code = "import sys; before = set(sys.modules); import tourney; print(*set(sys.modules) - before)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["tourney"]


def test_the_typed_settings_are_the_commands():
    assert RunSettings.__annotations__.keys() == attrs.fields_dict(Settings).keys()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"round": 2}, "Nearest: 'rounds'"),
        ({"rounds": 0}, "rounds must be from 1"),
        ({"rounds": 2.5}, "a whole number"),
        ({"repeat": "often"}, "repeat must be a whole number"),
        ({"bots": ["huntr"]}, "Nearest: 'hunter'"),
        ({"bots": [type("Mine", (Bot,), {})]}, "Mine cannot be copied"),
        ({"humans": 2}, "needs a terminal"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(settings, message):
    with pytest.raises(tourney.InputError, match=message):
        tourney.run(**settings)
    assert not list(Path().iterdir())


def test_it_takes_a_settings_file_imported_classes_and_numpys_numbers(tmp_path, monkeypatch):
    Path("t.toml").write_text("rounds = 5\nminutes = 0.05\nstand-ins = 0\nnatives = 0\nout = 'mine.db'")
    Path("api_idler.py").write_text("from tourney.agent import Bot\nclass Idler(Bot):\n    def think(self): ...")
    monkeypatch.syspath_prepend(tmp_path)
    from api_idler import Idler

    results = tourney.run("t.toml", bots=[Hunter, Idler], rounds=np.int64(1))
    assert results.files == (tmp_path / "mine.db",)
    assert list(results.players.name) == ["hunter", "api_idler"]
    assert list(results.table("rounds")["round"]) == [1]
