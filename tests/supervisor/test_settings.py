import subprocess
import sys
from pathlib import Path

import pytest

from tourney.arena.maps.catalogue import ROTATION
from tourney.errors import InputError
from tourney.supervisor.settings import Settings, load_settings


@pytest.fixture
def load(tmp_path):
    def load(text, **flags):
        (tmp_path / "t.toml").write_text(text)
        return load_settings(tmp_path / "t.toml", flags)

    return load


def test_some_defaults_depend_on_other_settings():
    assert (Settings().stand_ins, Settings(humans=1).stand_ins) == (4, 0)
    assert (Settings().maps, Settings(server="localhost").maps) == (ROTATION, ())


def test_only_a_flag_that_was_given_overrides_the_file(load):
    settings, _ = load("Rounds = 2\nminutes = 3\nStand-Ins = 1", rounds=6, minutes=None, stand_ins=0)
    assert (settings.rounds, settings.minutes, settings.stand_ins) == (6, 3, 0)


def test_a_list_may_be_one_text_with_commas(load):
    settings, _ = load('bots = "ice, hunter,"\nnatives = 5', native_skills="1,2")
    assert (settings.bots, settings.native_skills, settings.natives) == (("ice", "hunter"), (1, 2), None)


def test_paths_in_a_file_start_beside_it_and_paths_in_flags_do_not(load, tmp_path):
    text = 'out = "a.db"\nmaps = ["kiln", "my.json"]'
    settings, folder = load(text)
    assert (settings.out, settings.maps, folder) == (tmp_path / "a.db", ("kiln", str(tmp_path / "my.json")), tmp_path)
    settings, folder = load(text, out="b.db", maps="my.json", bots="./mine.py")
    assert (settings.out, settings.maps, folder) == (Path("b.db"), ("my.json",), Path())


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("rounds = 0", {}, "t.toml: rounds must be from 1 to 10000, not 0"),
        ("", {"stand_ins": 33}, "t.toml with these flags: stand-ins must be from 0 to 32, not 33"),
        ("native-skills = [1, 6]", {}, "native-skills must be from 1 to 5, not 6"),
        ("rounds = 1\nRounds = 2", {}, "rounds is given twice"),
        ("port = 80", {}, "port does nothing without humans"),
    ],
)
def test_an_error_names_the_file_and_the_setting(load, text, flags, message):
    with pytest.raises(InputError, match=message):
        load(text, **flags)


def test_the_password_is_not_recorded():
    assert "secret" not in str(Settings(server="localhost", password="secret").for_the_record())


def test_a_bots_process_does_not_pay_for_the_command_line():
    code = "import sys, tourney.supervisor.settings; sys.exit(bool({'cyclopts', 'rich'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
