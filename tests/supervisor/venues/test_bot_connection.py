import trio

from tourney.gamebots import messages as m
from tourney.supervisor.venues.bot_connection import BotSocket


def converse(said, reply, *interests):
    """What the socket's owner was given to answer, and all that the server then got."""
    heard, got = [], bytearray()

    def answer(messages):
        heard.extend(messages)
        return reply

    async def talk():
        ours, theirs = map(trio.SocketStream, trio.socket.socketpair())
        async with ours, theirs, trio.open_nursery() as nursery:
            nursery.start_soon(BotSocket(ours).converse, answer, *interests)
            await theirs.send_all(said)
            while len(got) < len(reply):
                got.extend(await theirs.receive_some())
            await theirs.send_eof()

    trio.run(talk)
    return heard, got


def test_only_the_kinds_that_the_bot_would_ignore_go_unread():
    said = b"HIT {Damage 7}\r\nDAM {Damage 9}\r\nEND {Time 1.00}\r\n"
    assert converse(said, b"!")[0] == [m.Hit(damage=7), m.Damaged(9), m.BatchEnd(1.0)]
    assert converse(said, b"!", lambda: (False, {m.Damaged}))[0] == [m.Hit(damage=7), m.BatchEnd(1.0)]


def test_a_reply_too_long_for_the_socket_arrives_whole():
    reply = bytes(range(251)) * 20_000
    assert converse(b"END {Time 1.00}\r\n", reply)[1] == reply
