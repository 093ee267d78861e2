import math
import random
import typing

import attrs
import pytest

from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.codec import command_decoder, encode, message_decoder
from tourney.gamebots.values import Ref, Rot, Vec
from tourney.gamebots.vocabulary import Command, Message

EXACT = [
    (c.Ready(), "READY"),
    (m.ObservedLeft(), "LOST CHILD"),
    (c.Init(name="Ada", desired_skill=4), "INIT {Name Ada} {DesiredSkill 4.00}"),
    (c.Move((1e-7, -2.456, 1e7), None, "A.B"), "MOVE {FirstLocation 0.00,-2.46,10000000.00} {FocusTarget A.B}"),
    (c.TurnTo(rotation=(0.4, 16383.6, 0)), "TURNTO {Rotation 0,16384,0}"),
    (c.StartPlayers(True, False), "STARTPLRS {Humans True} {GBBots False}"),
    (c.Trace("t", (0, 0, 0)), "TRACE {Id t} {From 0.00,0.00,0.00} {TraceActors False}"),
    (m.Score("a", 3.0, 2), "PLS {Id a} {Score 3} {Deaths 2}"),
    (m.Killed("a"), "KIL {Id a} {KilledPawn None} {Killer None}"),
    (m.ControlMessage("go", {"PI1": "3", "PS1": "a}b"}), "CTRLMSG {Type go} {PI1 3} {PS1 a_b}"),
    (c.Say("a}{b\r\nQUIT\r\nZoë ✓", True), "MESSAGE {Text a__b__QUIT__Zo_ _} {Global True}"),
    (c.Move((math.nan, -math.inf, 1e300)), "MOVE {FirstLocation 0.00,0.00,2147483647.00}"),
    (c.TurnTo(rotation=(math.nan, math.inf, 0)), "TURNTO {Rotation 0,0,0}"),
    (c.Rotate(math.inf), "ROTATE {Amount 0}"),
    (c.Jump(force=math.nan), "JUMP {Force 0.00}"),
]


@pytest.mark.parametrize(("item", "line"), EXACT, ids=[line for _, line in EXACT])
def test_lines_are_exact_and_end_in_cr_lf(item, line):
    assert encode([item, item]) == f"{line}\r\n{line}\r\n".encode()


def kinds_in(module, base):
    return [kind for kind in vars(module).values() if isinstance(kind, type) and base in kind.__bases__]


def any_value(hint, rng):
    def real():
        return round(rng.uniform(-1e5, 1e5), 2)

    def text():
        return "".join(rng.choices("abXY09 _.-%',[]", k=rng.randint(1, 12)))

    makers = {
        str: text,
        int: lambda: rng.randint(-70000, 70000),
        float: real,
        bool: lambda: rng.random() < 0.5,
        Vec: lambda: (real(), real(), real()),
        Rot: lambda: tuple(rng.randrange(65536) for _ in range(3)),
        Ref: lambda: rng.choice([None, text()]),
        dict[str, str]: lambda: {f"Extra{n}": text() for n in rng.sample(range(9), 3)},
    }
    if hint in makers:
        return makers[hint]()
    return rng.choice([None, any_value(typing.get_args(hint)[0], rng)])


@pytest.mark.parametrize(
    ("module", "base", "make_decoder"), [(m, Message, message_decoder), (c, Command, command_decoder)], ids=["m", "c"]
)
def test_everything_comes_back_as_it_was_written(module, base, make_decoder):
    rng, kinds = random.Random(1), kinds_in(module, base)
    assert len(kinds) > 50
    for kind in kinds:
        hints = typing.get_type_hints(kind, include_extras=True)
        items = [kind(*(any_value(hints[name], rng) for name in attrs.fields_dict(kind))) for _ in range(20)]
        read = make_decoder().feed(encode(items))
        assert read == items
        assert encode(read) == encode(items)
