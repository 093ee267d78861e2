"""The command line accepts every `tourney` command in the pages that `test_tutorials.py` does not run."""

import itertools
import re
import shlex
from pathlib import Path

import pytest
from cyclopts import App

from tests.docs.pages import PAGES, TUTORIALS, blocks, name_of
from tourney.cli import main

SHELL_OPERATORS = {"|", ">", ">>", "&", "&&"}
SHELL_VARIABLE = re.compile(r"\$\w+")  # replaced by 1, which serves as a number or a name


def shown_commands():
    for page in sorted(set(PAGES) - set(TUTORIALS)):
        for words in (words for block in blocks(page) if block.language == "sh" for words in block.commands()):
            if Path(words[0]).name == "tourney":
                before_any_pipe = itertools.takewhile(lambda word: word not in SHELL_OPERATORS, words[1:])
                arguments = [SHELL_VARIABLE.sub("1", word) for word in before_any_pipe]
                yield pytest.param(arguments, id=f"{name_of(page)}: {shlex.join(arguments)}")


@pytest.fixture(autouse=True)
def parse_without_running(tmp_path, monkeypatch):
    def parse(app, arguments, **options):
        app.parse_args(arguments, **options)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(App, "__call__", parse)
    # Some examples name other machines, so make sure with a harmless command that nothing is run.
    assert (main(["bot", "new", "probe"]), list(tmp_path.iterdir())) == (0, [])


@pytest.mark.parametrize("arguments", list(shown_commands()))
def test_a_command_in_the_docs_is_accepted(arguments, capsys):
    assert main(arguments) == 0, capsys.readouterr().err


@pytest.mark.parametrize(
    "command", ["scour a.db", "score a.db --methd 2014", "run --rounds many", "map shwo", "export"]
)
def test_a_wrong_command_is_noticed(command):
    assert main(command.split()) == 2
