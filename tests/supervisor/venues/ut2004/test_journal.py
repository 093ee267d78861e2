"""Worked examples of making one record from several streams, written as the mod would send them."""

import pytest

from judging.votes import Kind, Rules
from tourney.arena import journal
from tourney.gamebots import commands as c
from tourney.gamebots.codec import message_decoder
from tourney.supervisor.entrants.session import BotSession
from tourney.supervisor.gateway.aliases import draw_aliases
from tourney.supervisor.venues.ut2004.journal.builder import JournalBuilder
from tourney.supervisor.venues.ut2004.journal.stream_reader import StreamReader
from tourney.supervisor.venues.ut2004.message_filter import Ut2004MessageFilter
from tourney.supervisor.venues.ut2004.roster import Roster

A, B, ADA, REX, STRANGER = "M.RemoteBot0", "M.ObservedRemoteBot1", "M.GBxPlayer2", "M.GBxBot3", "M.ObservedPlayer4"
ROCKET = "XWeapons.DamTypeRocket"
RESTART = "GAMERESTART {Started True}", "DIE {Killer None} {DamageType Engine.Suicided}", "GAMERESTART {Finished True}"


def lines(*texts):
    return message_decoder().feed("".join(f"{text}\r\n" for text in texts).encode())


class Game:
    """Two bots, a person and a native, in a round that began at 100 s."""

    def __init__(self):
        self.alias_table = draw_aliases(4, 1)
        self.roster = Roster([Kind.BOT, Kind.BOT, Kind.HUMAN, Kind.NATIVE], self.alias_table)
        self.journal_builder = JournalBuilder(self.roster)
        self.names = dict(zip((A, B, ADA, REX), self.alias_table.by_seat, strict=True))
        self.streams = {who: StreamReader(self.journal_builder, seat, who) for seat, who in enumerate((A, B, ADA))}
        for bot in (A, B):
            self.say(bot, f"INITED {{BotId {bot}}}", f"KIL {{Id {REX}}} {{Killer {A}}}")
        self.at(100)
        self.journal_builder.awaits_restart = True
        self.journal_builder.on_control_messages(lines(RESTART[0], RESTART[2]))
        for who in self.streams:
            self.say(who, *RESTART)

    def at(self, time, *more):
        listed = [f"PLR {{Id {who}}} {{Name {name}}}" for who, name in self.names.items()]
        self.journal_builder.on_control_messages(lines(f"BEG {{Time {time}}}", *more, *listed, f"END {{Time {time}}}"))

    def say(self, who, *texts):
        self.streams[who].on_messages(lines(*texts))

    def settled(self):
        journals = [self.journal_builder.take() for _ in range(4)]
        self.hits = [row.tolist() for each in journals for row in each.tracks.get("hits", ())]
        return [entry for each in journals for entry in each.entries if isinstance(entry, journal.Death)]


@pytest.fixture
def game():
    return Game()


def test_deaths_before_and_during_the_restart_are_not_frags(game):
    assert game.settled() == []


def test_one_death_told_four_times_is_one_frag_with_the_cause_that_only_the_victim_knew(game):
    game.at(105)
    unseen = f"KIL {{Id {ADA}}} {{Killer {REX}}}"
    game.say(A, unseen)
    game.say(ADA, f"DIE {{Killer {REX}}} {{DamageType {ROCKET}}} {{WeaponName }}", unseen)
    game.at(105.2)
    game.say(B, unseen)
    assert game.settled() == [journal.Death(105, 2, 3, ROCKET)]


def test_two_like_deaths_in_a_moment_stay_two(game):
    game.at(105)
    for who in (A, B):
        game.say(who, *[f"KIL {{Id {REX}}} {{Killer {A}}}"] * 2)
    assert game.settled() == [journal.Death(105, 3, 0, "unknown")] * 2


def test_a_stream_that_is_read_a_long_while_late_adds_nothing(game):
    fall = f"KIL {{Id {REX}}} {{Killer None}} {{DamageType Engine.Fell}}"
    game.at(105)
    game.say(A, fall)
    game.at(130)
    assert game.settled() == [journal.Death(105, 3, -1, "Engine.Fell")]
    game.say(B, "BEG {Time 104.9}", fall, "BEG {Time 105.15}", "BEG {Time 130}")
    game.say(ADA, "BEG {Time 104.9}", fall)
    assert game.settled() == []


def test_a_death_by_command_and_those_with_a_stranger_are_left_out(game):
    game.names[STRANGER] = game.names[A]
    game.at(105)
    game.say(A, f"DIE {{Killer {STRANGER}}} {{DamageType {ROCKET}}}", f"KIL {{Id {STRANGER}}} {{Killer {B}}}")
    game.say(B, "DIE {Killer None} {DamageType engine.damagetype}")
    assert (game.settled(), game.journal_builder.with_strangers) == ([], 2)
    assert STRANGER not in game.alias_table.opaque_by_real


def test_a_hit_is_one_row_whether_one_side_tells_of_it_or_both(game):
    game.at(105)
    game.say(B, *[f"DAM {{Damage 40}} {{DamageType {ROCKET}}}"] * 2, "DAM {Damage 0}")
    game.say(A, f"HIT {{Id {B}}} {{Damage 40}} {{DamageType {ROCKET}}}", f"HIT {{Id {REX}}} {{Damage 9}}")
    game.settled()
    assert game.hits == [(105, 1, 0, 8, 40), (105, 1, -1, 8, 40), (105, 3, 0, 0, 9)]


def test_two_like_hits_at_once_go_to_the_right_attackers(game):
    game.at(105)
    game.say(ADA, f"HIT {{Id {B}}} {{Damage 7}}")
    game.say(B, "DAM {Damage 7}", f"DAM {{Damage 7}} {{Instigator {ADA}}}")
    game.say(A, f"HIT {{Id {B}}} {{Damage 7}}")
    game.settled()
    assert game.hits == [(105, 1, 0, 0, 7), (105, 1, 2, 0, 7)]


def test_a_death_that_only_the_scores_show_is_counted_as_missed(game):
    game.at(105, f"PLS {{Id {REX}}} {{Score 0}} {{Deaths 2}}")
    game.say(A, f"KIL {{Id {REX}}} {{Killer {A}}}")
    game.settled()
    assert game.journal_builder.unreported_deaths() == {3: 1}


def test_a_seat_passes_to_a_namesake_only_once_its_holder_has_gone(game):
    game.names[STRANGER] = game.names[ADA]
    game.at(105)
    assert game.roster.ids[2] == ADA
    del game.names[ADA]
    game.at(106)
    assert game.roster.ids[2] == STRANGER


def test_a_bot_cannot_tell_from_its_killing_hit_what_it_has_killed(game):
    def told(*texts):
        message_filter = Ut2004MessageFilter(game.alias_table, game.names[A], Rules.BOTPRIZE2012, lambda: True)
        message_filter.filter(lines(f"INITED {{BotId {A}}}"))
        return [message for text in texts for message in message_filter.filter(lines(text))]

    hit, kill = f"HIT {{Id {B}}} {{Damage 9}}", f"KIL {{Id {B}}} {{Killer {A}}}"
    as_for_a_person = told(hit, "UPD", kill, "UPD")
    assert [message.keyword for message in as_for_a_person] == ["HIT", "UPD", "KIL", "UPD"]
    assert told(hit, "UPD", hit, kill, "UPD") == told(hit, "UPD", kill, hit, "UPD") == as_for_a_person


def test_each_run_of_a_bot_is_told_all_of_a_real_map_and_of_a_class_that_came_before_the_round(game):
    lift = "NAV {Id M.LiftExit0} {Visible False} {LiftExit True} {LiftJumpExit True} {NoDoubleJump True}"
    link = "INGP {Id M.JumpSpot0} {Flags 8} {CollisionR 25} {CollisionH 44} {NeverImpactJump True}"
    gun = "ITC {InventoryType XWeapons.LinkGun} {PickupType XWeapons.LinkGunPickup} {ItemCategory Weapon}"
    message_filter = Ut2004MessageFilter(game.alias_table, game.names[A], Rules.BOTPRIZE2012, lambda: False)
    session = BotSession(0.25)
    session.on_messages(
        message_filter.filter(lines("HELLO_BOT", lift, link, "EHS", f"INITED {{BotId {A}}}", "SPW", gun))
    )
    for _ in range(2):
        session.greet()
        session.on_commands([c.Ready(), c.Init()])
        told = [message.line() for message in session.for_bot]
        assert (told[1:3], told[-1]) == ([lift, link], gun)
        session.disconnect()
