import re

import pytest

from tests.support.paths import SAMPLES
from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tourney.gamebots import commands as c
from tourney.gamebots.codec import message_decoder
from tourney.gamebots.handshake import ClientHandshake, Role

OURS = SAMPLES / "protocol" / "short-game.txt"
POGAMUT = PUBLIC_DATA / "protocol" / "accepted-by-pogamut.txt"
NO_FIELD = {("PRJ", "Visible"), ("DAM", "WeaponName")}  # the real server sends neither to a bot


def wire_bytes(path):
    return b"".join(line + b"\r\n" for line in path.read_bytes().splitlines())


def attributes(line):
    return {(name, value.lower()) for name, value in re.findall(r"\{(\w+) ([^}]*)\}", line)}


@pytest.mark.parametrize("path", [OURS, pytest.param(POGAMUT, marks=needs_public_data)], ids=["ours", "pogamut"])
def test_every_line_of_a_game_is_read_with_all_its_values(path, feed):
    lines, messages = path.read_text().splitlines(), feed(message_decoder, wire_bytes(path), b"PONG")
    assert [message.keyword for message in messages] == [line.split()[0] for line in lines]
    for line, message in zip(lines, messages, strict=True):
        assert {(message.keyword, name) for name, _ in attributes(line) - attributes(message.line())} <= NO_FIELD


@pytest.mark.parametrize(
    ("path", "player_id", "counts"),
    [
        (OURS, "DM-Yard.RemoteBot7", (2, 1, 1, 1)),
        pytest.param(POGAMUT, "DM-Mock.RemoteBot128", (25, 80, 7, 9), marks=needs_public_data),
    ],
    ids=["ours", "pogamut"],
)
def test_its_handshake_is_followed(path, player_id, counts, feed):
    client, sent = ClientHandshake(Role.BOT, c.Init(name="Ada")), []
    for message in feed(message_decoder, wire_bytes(path), b"PONG"):
        sent += [] if client.done else client.receive(message)
    description = client.description
    links = sum(map(len, description.links.values()))
    assert (sent, client.player_id) == ([c.Ready(), c.Init(name="Ada")], player_id)
    assert (len(description.nav_points), links, len(description.items), len(description.item_classes)) == counts
