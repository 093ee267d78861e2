import pytest

from tourney.gamebots import commands as c
from tourney.gamebots.codec import MAX_LINE, ProtocolError, command_decoder

LARGEST = 2**31 - 1
RULES = {
    "CR ends a command, with or without LF": (b"STOP\rJUMP\r\nSTOP\r", [c.Stop(), c.Jump(), c.Stop()]),
    "commands ended by LF run as one": (b"SETNAME {Name a}\nSTOP\nSETNAME {Name b}\r\n", [c.SetName("a")]),
    "a bare keyword before an LF is garbled": (b"STOP\nJUMP\r\n", []),
    "a keyword in any case": (b"sToP\r\nconf {Name a}\r\n", [c.Stop(), c.Configure(name="a")]),
    "no leading space": (b" STOP\r\n", []),
    "a space before the first brace": (b"SETWALK{Walk True}\r\n", []),
    "unknown and blank commands": (b"DANCE {Style tango}\r\n\r\n\x00\xff\r\nSTOP\r\n", [c.Stop()]),
    "arguments in any order": (b"SHOOT {Alt True} {Target a}\r\n", [c.Shoot("a", alt=True)]),
    "the 32nd argument": (b"SETNAME" + b" {X y}" * 31 + b" {Name a}\r\n", [c.SetName("a")]),
    "but not the 33rd": (b"SETNAME" + b" {X y}" * 32 + b" {Name a}\r\n", [c.SetName()]),
    "a value is not trimmed": (b"SETNAME {Name  a b }\r\n", [c.SetName(" a b ")]),
    "a value ends at the first brace": (b"MESSAGE {Text a {b} c} {Global true}\r\n", [c.Say("a {b", True)]),
    "an argument with no value leaks into nothing": (
        b"SHOOT {Target} {Alt True}\r\nSHOOT\r\n",
        [c.Shoot(alt=True), c.Shoot()],
    ),
    "an unclosed argument": (b"SHOOT {Alt True} {Target a\r\n", [c.Shoot(alt=True)]),
    "names in any case, and the first wins": (b"SHOOT {tARGET Ab} {Target c}\r\n", [c.Shoot("Ab")]),
    "an empty value is absent": (
        b"MOVE {FirstLocation } {FocusTarget } {FocusTarget a}\r\n",
        [c.Move(None, None, "a")],
    ),
    "CONF minds the case": (b"CONF {name a}\r\n", [c.Configure(details={"name": "a"})]),
    "in CONF the last wins": (b"CONF {Name a} {Name b}\r\n", [c.Configure(name="b")]),
    "in CONF an empty value counts": (b"CONF {AutoTrace }\r\n", [c.Configure(auto_trace=False)]),
    "true": (
        b"SETWALK {Walk True}\rSETWALK {Walk true}\rSETWALK {Walk 1}\rSETWALK {Walk -3}\r",
        [c.SetWalk(True)] * 4,
    ),
    "false": (b"SETWALK {Walk False}\rSETWALK {Walk false}\rSETWALK {Walk 0}\rSETWALK {Walk yes}\r", [c.SetWalk()] * 4),
    "what is no number is 0": (
        b"ROTATE {Amount lots}\rROTATE {Amount nan}\rJUMP {Force Infinity}\rJUMP {Force 1e999}\r",
        [c.Rotate(0), c.Rotate(0), c.Jump(force=0), c.Jump(force=0)],
    ),
    "numbers have 32 bits": (
        b"ROTATE {Amount 1e30}\rJUMP {Force -1e30}\r",
        [c.Rotate(LARGEST), c.Jump(force=-LARGEST)],
    ),
    "Java's reals": (
        b"TURNTO {Location 1.0E-4,-2.5E7,3.} {Rotation 0.0,16384.0,0.0}\r\n",
        [c.TurnTo(rotation=(0, 16384, 0), location=(0.0001, -25_000_000, 3))],
    ),
    "spaces in a vector": (b"MOVE {FirstLocation 1 2 3} {SecondLocation 4, 5, 6}\r\n", [c.Move((1, 2, 3), (4, 5, 6))]),
    "a short or long vector": (
        b"MOVE {FirstLocation 1,2} {SecondLocation 4,5,6,7}\r\n",
        [c.Move((1, 2, 0), (4, 5, 6))],
    ),
    "a rotation of zero is there": (b"TURNTO {Rotation 0,0,0}\r\n", [c.TurnTo(rotation=(0, 0, 0))]),
    "synonyms": (
        b"CHATTR {Health 5}\rCHATRR {Health 5}\rQUIT\rDISCONNECT\r",
        [c.SetAttributes(health=5)] * 2 + [c.Quit()] * 2,
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_a_server_reads(rule, feed):
    data, expected = RULES[rule]
    assert feed(command_decoder, data, b"PING") == expected


def test_the_longest_command_is_read_after_another():
    line = b"MESSAGE {Text ".ljust(MAX_LINE - 1, b"x") + b"}\r\n"
    assert len(command_decoder().feed(line + line)) == 2


@pytest.mark.parametrize(
    "data", [b"x" * (MAX_LINE + 1), b"x" * (MAX_LINE + 1) + b"\r\n", b"STOP\n" * MAX_LINE], ids=len
)
def test_a_longer_one_is_refused(data):
    with pytest.raises(ProtocolError, match="longer than"):
        command_decoder().feed(data)
