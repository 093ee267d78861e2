import pytest

from tourney.gamebots import messages as m
from tourney.gamebots.codec import MAX_LINE, ProtocolError, message_decoder

TRAPS = {
    "keywords with a space": (b"LOST CHILD\r\nUNKNOWN PLAYER\r\n", [m.ObservedLeft(), m.UnknownPlayer()]),
    "the XML's spellings": (
        b"LOSTCHILD\r\nTRC {HitID A.B}\r\nPASSWORD {BlockedByIp x}\r\n",
        [m.ObservedLeft(), m.TraceResult(hit_id="A.B"), m.PasswordNeeded("x")],
    ),
    "unknown and blank lines": (b"SOAKED\r\nSEL {Id a}\r\n\r\nan echo\r\nVEH {Id b}\r\n{}}{\r\nSPW\r\n", [m.Spawned()]),
    "unknown attributes": (b"BEG {Weather fine} {Time 2.50}\r\n", [m.BatchStart(2.5)]),
    "empty values": (
        b"HIT {Id a} {WeaponName } {Damage 7}\r\nFTR {Id } {Result True}\r\n",
        [m.Hit("a", 7), m.FastTraceResult(result=True)],
    ),
    "spaces, apostrophes and percent signs": (
        b"DIE {Killer a} {DeathString %o ate %k's flak.}\r\n",
        [m.Died("a", death_string="%o ate %k's flak.")],
    ),
    "an opening brace in a name": (b"PLR {Id a} {Name x {y} {Team 1}\r\n", [m.Player("a", name="x {y", team=1)]),
    "a closing brace in a name": (b"PLR {Id a} {Name x}y z} {Team 1}\r\n", [m.Player("a", name="x", team=1)]),
    "a name that forges an id": (b"JOIN {Id a} {Name x} {Id b}\r\n", [m.Joined("a", "x")]),
    "a line feed in a name": (b"JOIN {Id a} {Name x\nFIN\ny}\r\n", [m.Joined("a", "x\nFIN\ny")]),
    "a carriage return in chat": (b"VMS {Id a} {Text x\ry}\r\n", [m.Chat("a", text="x\ry")]),
    "bytes that are not ASCII": (b"JOIN {Id a} {Name Zo\xeb\x85\xff}\r\n", [m.Joined("a", "Zo\xeb\x85\xff")]),
    "None for an id or class": (
        b"DIE {Killer None}\r\nSLF {Weapon None} {Combo None}\r\nIPK {InventoryId None}\r\nTRC {HitId None}\r\n",
        [m.Died(None), m.Self(weapon=None, combo=None), m.PickedUp(inventory_id=None), m.TraceResult(hit_id=None)],
    ),
    "None for a mover, a weapon or an item": (
        b"NAV {Mover None} {Item None} {ItemClass None}\r\nPLR {Weapon None}\r\nDAM {Instigator None}\r\n",
        [m.NavPoint(), m.Player(), m.Damaged()],
    ),
    "a player called None": (b"JOIN {Id a} {Name None}\r\n", [m.Joined("a", "None")]),
    "one keyword in several shapes": (
        b"NAV {Id a} {Location 1,2,3} {Visible false}\r\nNAV {Id a} {Visible True} {ItemSpawned False}\r\nNAV\r\n",
        [m.NavPoint("a", (1, 2, 3)), m.NavPoint("a", visible=True, item_spawned=False), m.NavPoint()],
    ),
    "a link that repeats itself": (
        b"INGP {Id a} {CalculatedGravityZ -950} {NeededJump 1,2,3} {CalculatedGravityZ -950} {NeededJump 1,2,3}\r\n",
        [m.NavLink("a", calculated_gravity_z=-950, needed_jump=(1, 2, 3))],
    ),
    "a real where an integer belongs": (b"PLS {Id a} {Score -2.00}\r\n", [m.Score("a", -2)]),
    "attributes with no field": (
        b"CTRLMSG {Type go} {PS1 x} {PI1 3} {PS1 y}\r\n",
        [m.ControlMessage("go", {"PS1": "x", "PI1": "3"})],
    ),
    "a line of two kilobytes": (
        b"ITC {PickupType a}" + b"".join(b" {Attribute%d 0.00}" % n for n in range(110)) + b"\r\n",
        [m.ItemClass(pickup_type="a", details={f"Attribute{n}": "0.00" for n in range(110)})],
    ),
}


@pytest.mark.parametrize("trap", TRAPS)
def test_a_client_reads(trap, feed):
    data, expected = TRAPS[trap]
    assert feed(message_decoder, data, b"PONG") == expected


@pytest.mark.parametrize("end", [b"\n", b"\r"])
def test_half_a_line_end_ends_no_message(end):
    assert message_decoder().feed(b"SPW" + end + b"SPW" + end) == []


def test_the_longest_line_is_read_however_it_is_split():
    line = b"VMS {Text ".ljust(MAX_LINE - 1, b"x") + b"}\r\n"
    decoder = message_decoder()
    assert decoder.feed(line[:-1]) == []
    assert decoder.feed(line[-1:]) == message_decoder().feed(line) != []


@pytest.mark.parametrize("filler", [b"x", b"{", b"{a ", b"\n", b"\r"])
def test_an_endless_line_is_refused_before_it_fills_memory(filler):
    decoder = message_decoder()
    decoder.feed(b"VMS " + filler * (MAX_LINE // 4))
    with pytest.raises(ProtocolError, match="longer than"):
        decoder.feed(filler * MAX_LINE)


def test_many_short_lines_in_one_read_are_no_long_line():
    assert len(message_decoder().feed(b"SPW\r\n" * MAX_LINE)) == MAX_LINE
