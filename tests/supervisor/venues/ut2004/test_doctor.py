import os
import re
import socket

import pytest

from tests.support.stock_server import HOST, StockServer, wires
from tourney.cli import main
from tourney.gamebots.handshake import Role

INI = """\
[GameBots2004.BotConnection]
bAllowCheats=False
visionTime=0.250000
bExportNavPoints=True
;bIterative=True

[GameBots2004.ControlConnection]
bExportNavPoints=False
bAllowPause=True  # for the organiser
UpdateTime=0.1

[GameBots2004.BotCTFGame]
MaxLives=3

[GameBots2004.BotDeathMatch]
MaxLives=0

[GameBots2004.GBHUD]
DisplayPlayerPositions=0
"""


@pytest.fixture(scope="module")
def server():
    with StockServer(password="s3cret") as server:
        yield server


@pytest.fixture
def examine(capsys):
    def examine(*arguments):
        status = main(["doctor", *map(str, arguments)])
        said = capsys.readouterr()
        return status, said.out + said.err

    return examine


def test_a_sound_server_passes_every_step_and_is_left_alone(server, examine):
    status, said = examine(*server.flags, "--password", "s3cret", "--maps", "yard")
    assert (status, "skipped" in said) == (0, False)
    for step in ("accepts the password", "has DM-Yard", "can pause", "27 navigation points", "follows a player"):
        assert step in said
    assert "not fully blind" in said
    match = server.arena.match
    assert (match.paused, match.frag_limit, server.arena.time_limit) == (False, 25, 120)


def test_each_fault_has_its_own_fix_and_the_other_ports_are_still_checked(server, examine):
    bot, control, _ = server.ports.values()
    with socket.socket() as unused:
        unused.bind((HOST, 0))
        ports = f"{control},{bot},{unused.getsockname()[1]}"
        status, said = examine("--server", HOST, "--server-ports", ports)
    assert status == 1
    for part in ("it says HELLO_BOT", "as bot,control,observer", "nothing is listening", "bAllowObservingServer=True"):
        assert part in said
    assert examine(*server.flags)[1].count("Fix: give it with --password") == 3
    assert examine(*server.flags, "--password", "wrong")[1].count("refuses the password") == 3


def test_it_keeps_out_of_a_game_in_progress_and_finds_a_wrong_map_and_speed(server, examine):
    with wires(server) as connect:
        bot = connect(Role.BOT, "READY", "PASSWORD {Password s3cret}", "INIT {Name Busy}")
        server.arena.match.speed = 0.4
        status, said = examine(*server.flags, "--password", "s3cret", "--maps", "DM-Yarn")
        server.arena.match.speed = 1
        assert not [line for line in bot.ask() if line.startswith(("JOIN", "PAUSED"))]
    assert status == 1
    for part in ("in the game already: 'Busy'", "Nearest: 'DM-Yard'", "times normal speed", "skipped"):
        assert part in said


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_an_ini_is_read_by_section(examine, tmp_path, encoding):
    path = tmp_path / "GameBots2004.ini"
    path.write_bytes(INI.replace("\n", "\r\n").encode(encoding))
    assert examine("--ini", path) == (0, "ok       GameBots2004.ini: no risky setting\nProblems: 0. Warnings: 0.\n")
    risky = INI.replace("Cheats=False", "Cheats=True").replace("bExportNavPoints=True", "bexportnavpoints = false")
    path.write_bytes(risky.replace("MaxLives=0", "MaxLives=1").encode(encoding))
    status, said = examine("--ini", path)
    assert status == 1
    for part in ("line 2: [GameBots2004.BotConnection] bAllowCheats=True", "set bExportNavPoints=True", "MaxLives=0"):
        assert part in said
    assert said.endswith("Problems: 2. Warnings: 1.\n")


@pytest.mark.parametrize(
    ("lines", "fixes"),
    [
        ("DisplayPlayerPositions=0\nbHealthBars=False", []),
        ("DisplayPlayerPositions=1\nbHealthBars=True", ["set DisplayPlayerPositions=0", "set bHealthBars=False"]),
        ("displayplayerpositions = 2", ["set DisplayPlayerPositions=0"]),
        (";DisplayPlayerPositions=0\nbHealthBars=False", ["set DisplayPlayerPositions=0 under [GameBots2004.GBHUD]"]),
    ],
)
def test_a_judges_ini_must_turn_the_debug_display_off(examine, tmp_path, lines, fixes):
    (path := tmp_path / "GameBots2004.ini").write_text(f"[GameBots2004.GBHUD]\n{lines}\n")
    status, said = examine("--ini", path)
    assert (status, re.findall(r"Fix: (.*)\.", said)) == (int(bool(fixes)), fixes)


def test_the_debug_display_is_only_a_warning_in_a_servers_folder(server, examine, tmp_path):
    (tmp_path / "GameBots2004.u").touch()
    (tmp_path / "GameBots2004.ini").write_text(INI.replace("Positions=0", "Positions=1"))
    status, said = examine("--ut2004", tmp_path, *server.flags, "--password", "s3cret")
    assert (status, "sees names through walls" in said) == (0, True)


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for ucc is a script with a #! line")
def test_a_folder_is_checked_and_its_server_tried(examine, tmp_path):
    (system := tmp_path / "system").mkdir()
    (system / "gamebots2004.ini").write_text(INI)
    (system / "ucc-bin").write_text("#!/bin/sh\necho Commandlet server not found\n")
    assert "chmod +x" in examine("--ut2004", tmp_path)[1]
    (system / "ucc-bin").chmod(0o755)
    status, said = examine("--ut2004", tmp_path)
    assert status == 1
    for part in ("has no GameBots2004.u", "no risky setting", "lacks the dedicated server"):
        assert part in said


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name what to check"),
        (["--server", "lab:3001"], "a host alone"),
        (["--ini", os.devnull], "has no section"),
        (["--ini", __file__, "--maps", "x"], "maps does nothing"),
    ],
)
def test_bad_arguments_are_refused(examine, arguments, cause):
    status, said = examine(*arguments)
    assert (status, cause in said) == (2, True)
