import re
import subprocess
import sys

import attrs
import pytest

from tourney.cli import main
from tourney.supervisor.settings import Settings


@pytest.fixture
def help_of(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "400")

    def help_of(command):
        assert main([*command.split(), "--help"]) == 0
        return capsys.readouterr().out

    return help_of


def flags_in(text):
    return dict(re.findall(r"^\W+ (--[a-z0-9-]+)(.*)", text, re.MULTILINE))


def test_the_commands_are_listed_without_importing_any():
    code = "import sys, tourney.cli as c; c.main(['--help']); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "Play a tournament." in done.stdout
    assert "Commands of the bot falcon." in done.stdout
    assert not [name for name in done.stderr.split() if name.startswith(("tourney.cli.", "tourney_bots", "numpy"))]


def test_every_setting_is_a_flag_of_run_with_its_own_help_and_default(help_of):
    flags = flags_in(help_of("run"))
    for field in attrs.fields(Settings):
        assert field.metadata["help"].replace("`", "") in flags[f"--{field.name.replace('_', '-')}"]
    assert "[default: ice,falcon,hunter,advanced]" in flags["--bots"]
    assert "[default: random]" in flags["--seed"]
    assert "[default" not in flags["--password"]


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("doctor", "--server-ports"),
        ("map capture", "--password"),
        ("compare", "--jobs"),
        ("falcon experiment", "--jobs"),
    ],
)
def test_a_shared_flag_reads_as_it_does_for_run(help_of, command, flag):
    assert flags_in(help_of(command))[flag].split() == flags_in(help_of("run"))[flag].split()


def test_resume_shows_no_default_since_the_files_settings_stand(help_of):
    text = help_of("resume")
    assert "--server-ports" in text
    assert "[default" not in text.replace("[default: one on each core]", "")  # of --jobs, which no file keeps


def test_a_commands_help_has_its_whole_description(help_of):
    assert "The exit status is 1 if there is a problem." in help_of("doctor")
