import re

import pytest

from tests.support.arena.command_effects import EFFECTS, Scene, arguments
from tests.support.arena.pogamut import check_bot_stream, check_control_stream
from tests.support.arena.rig import Client
from tests.support.paths import DOCS, SAMPLES
from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tourney.gamebots import commands
from tourney.gamebots.handshake import Role
from tourney.gamebots.vocabulary import Command

OURS = SAMPLES / "protocol" / "commands.txt"
POGAMUT = PUBLIC_DATA / "protocol" / "pogamut-commands.txt"
MANUAL = (DOCS / "reference" / "protocol.md").read_text(encoding="utf-8")


def listed(heading):
    """The commands in the first column of the tables under a heading of the manual."""
    section = MANUAL.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return set(re.findall(r"`([A-Z]+)`", " ".join(re.findall(r"^\|([^|]*)\|", section, re.MULTILINE))))


def runs(path):
    """The role and lines under each heading."""
    parts = re.split(r"^# ", path.read_text(), flags=re.MULTILINE)[1:] if path.exists() else []
    return [(Role.BOT if part.startswith("bot") else Role.CONTROL, part.splitlines()[1:]) for part in parts]


LINES = list(dict.fromkeys((role, line) for role, lines in runs(OURS) + runs(POGAMUT) for line in lines))


@pytest.mark.parametrize(("role", "line"), LINES, ids=[f"{role.name}:{line[:60]}" for role, line in LINES])
def test_a_line_has_its_effect_or_the_manual_says_that_it_is_ignored(role, line):
    scene, keyword = Scene(role), line.split()[0]
    line = scene.with_our_ids(line)
    if keyword in listed("Ignored commands"):
        before = scene.game.world.players.tobytes()
        assert (scene.sender.ask(line), scene.enemy.read()) == ([], [])
        assert scene.game.world.players.tobytes() == before
    else:
        EFFECTS[keyword](scene, line, arguments(line))


def test_our_own_lines_use_every_check():
    assert {line.split()[0] for _, lines in runs(OURS) for line in lines} >= set(EFFECTS)


def test_the_manual_lists_every_command_once():
    known = {kind.keyword for kind in vars(commands).values() if Command in getattr(kind, "__bases__", ())}
    assert known <= listed("Commands") | listed("Ignored commands")
    assert not listed("Commands") & listed("Ignored commands")


@pytest.mark.parametrize("path", [OURS, pytest.param(POGAMUT, marks=needs_public_data)], ids=["ours", "pogamut"])
def test_each_run_in_order_gets_only_what_pogamut_can_take(path):
    whole_runs = [(role, lines) for role, lines in runs(path) if lines[0] == "READY"]
    assert {role for role, _ in whole_runs} == {Role.BOT, Role.CONTROL}
    for role, lines in whole_runs:
        scene = Scene(role)
        client = Client(scene, role)
        for line in lines:
            client.send(scene.with_our_ids(line))
            scene.run(0.25)
        seen = (check_bot_stream if role is Role.BOT else check_control_stream)(client.raw())
        assert seen["END"] > 3
