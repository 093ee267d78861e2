"""`tourney arena` over real sockets."""

import re
import socket
import subprocess
import sys

import pytest

from tourney.cli import main
from tourney.gamebots.codec import MAX_LINE

ANY_PORTS = ["--bot-port", "0", "--control-port", "0", "--observer-port", "0"]


@pytest.fixture(scope="module")
def ports():
    command = [sys.executable, "-m", "tourney", "arena", "--map", "hollow", *ANY_PORTS]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "GB server on.\n"
            ready = re.fullmatch(
                r"BotServerPort:(\d+) ControlServerPort:(\d+) ObservingServerPort:(\d+)\n", process.stdout.readline()
            )
            yield dict(zip(("bot", "control", "observer"), map(int, ready.groups()), strict=True))
        finally:
            process.kill()


class Peer:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.lines = self.socket.makefile("rb")

    def say(self, *lines):
        self.socket.sendall("".join(f"{line}\r\n" for line in lines).encode("latin-1"))

    def expect(self, start):
        """The next line that starts so, or None if the connection ends first."""
        try:
            return next((line.decode() for line in self.lines if line.startswith(start.encode())), None)
        except ConnectionResetError:
            return None

    def is_playing(self):
        self.say("PING")
        return bool(self.expect("PONG") and self.expect("END"))

    def close(self):
        self.lines.close()
        self.socket.close()


@pytest.fixture
def connect(ports):
    peers = []

    def opened(role, *lines):
        peers.append(Peer(ports[role]))
        peers[-1].say(*lines)
        return peers[-1]

    yield opened
    for peer in peers:
        peer.close()


def test_a_bot_plays_while_a_controller_and_an_observer_watch(connect):
    control = connect("control", "READY")
    assert control.expect("") == "HELLO_CONTROL_SERVER\r\n"
    assert control.expect("EHS")
    bot = connect("bot", "READY", "INIT {Name Ada}", "CMOVE")
    assert "{Name Ada}" in control.expect("JOIN")
    assert "{Name Ada}" in connect("observer", "READY", "INIT {Name ada}").expect("SLF")
    assert bot.expect("UPD")
    bot.close()
    assert any("{Name Ada}" in control.expect("LEFT") for _ in range(40))


def test_an_endless_line_costs_only_its_own_connection(connect):
    good, bad = connect("bot", "INIT"), connect("bot", "INIT")
    bad.socket.sendall(b"MOVE {" * (MAX_LINE // 6 + 1))
    assert bad.expect("no such line") is None
    assert good.is_playing()


def test_malformed_lines_cost_nothing(connect):
    bot = connect(
        "bot", "INIT", "\x00\xff{{{", "MOVE {FirstLocation nan,inf,1e999}", "JUMP {Force x", "}", "SHOOT {Target}"
    )
    assert bot.is_playing()


def test_a_client_that_asks_for_much_and_reads_nothing_is_dropped(connect):
    control, good = connect("control", "READY"), connect("bot", "INIT")
    assert control.expect("EHS")
    connect("bot", "INIT {Name Greedy}", *["GETNAVS"] * 1000)
    assert any("{Name Greedy}" in control.expect("LEFT") for _ in range(40))
    assert good.is_playing()


def test_the_thirty_third_bot_is_told_that_the_server_is_full(connect):
    greetings = [connect("bot").expect("HELLO_BOT") for _ in range(33)]
    assert greetings[-1] == "HELLO_BOT {ServerFull True}\r\n"
    assert greetings.count("HELLO_BOT\r\n") >= 30  # an earlier test's may still be closing


def test_a_map_change_drops_everyone_and_the_next_connection_finds_the_new_map(connect):
    bot, control = connect("bot", "INIT"), connect("control", "READY")
    assert bot.expect("SPW")
    control.say("CHANGEMAP {MapName DM-Warren}")
    for peer in (bot, control):
        assert peer.expect("MAPCHANGE") == "MAPCHANGE {MapName DM-Warren}\r\n"
        assert peer.expect("") == "FIN\r\n"
        assert peer.expect("") is None
    assert "{Level DM-Warren}" in connect("control", "READY").expect("NFO")


def test_a_busy_port_is_refused(capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert main(["arena", "--bot-port", "0", "--control-port", str(port), "--observer-port", "0"]) == 2
    assert f"control port {port}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--map Holow", "DM-Hollow"),
        ("--rules cec2011", "referee"),
        ("--natives 99", "natives"),
        ("--damage 0", "damage"),
        ("--password a}b", "braces"),
    ],
)
def test_bad_settings_are_refused(capsys, arguments, expected):
    assert main(["arena", *ANY_PORTS, *arguments.split()]) == 2
    assert expected in capsys.readouterr().err
