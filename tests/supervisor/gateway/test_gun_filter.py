"""A command or reserved seat gets the judging gun only with `judges = true`. The programs here are synthetic."""

import shlex
import sqlite3
import sys
from contextlib import closing

import attrs
import pytest

from judging.votes import Kind, Rules, Tag
from tests.support.tournaments import faults_in, play, raw_bot, reports_of, seat
from tourney.agent import Bot
from tourney.cli import main
from tourney.errors import InputError
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.record.reader import TournamentReader
from tourney.supervisor.entrants.seats import Grant, bot_seat
from tourney.supervisor.gateway.aliases import draw_aliases
from tourney.supervisor.gateway.gateway import Gateway
from tourney.supervisor.resume import read_resume_state

RIFLE, GUN = "M.AssaultRifle", "M.LinkGun"
MOD = m.Mutator("M.BotPrizeMutator", "BotPrize")
ASKER = """
import socket, sys
answers = {b"HELLO_BOT": b"READY", b"EHS": b"INIT", b"SLF": b"CHANGEWEAPON {Id XWeapons.LinkGun}"}
server = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
for line in server.makefile("rb"):
    if answer := answers.get(line.split()[0]):
        server.sendall(answer + b"\\r\\n")
"""


class Follower(Bot):
    """Stays in sight, and never shoots."""

    def think(self):
        if self.world.visible:
            self.go_to(self.world.visible[0].position)
        else:
            self.roam()


def linker_plays(folder, **options):
    seats = [
        bot_seat(raw_bot("linker", **options), folder),
        *(seat(f"p{n}", Follower, Kind.STAND_IN) for n in range(6)),
    ]
    assert play(folder / "t.db", seats, rounds=2, minutes=0.4, speed=5).complete
    with TournamentReader(folder / "t.db") as file:
        tags = [fact for attempt in file.rounds for fact in file.scored_facts(attempt) if isinstance(fact, Tag)]
        options = file.players[0].options
    faults = [fault for each in faults_in(folder / "t.db") for fault in each if fault.kind != "lagging"]
    return tags, faults, options, reports_of(folder, "linker")


def test_a_program_that_always_selects_the_link_gun_casts_no_vote_and_fights(tmp_path):
    tags, [fault], options, rounds = linker_plays(tmp_path)

    assert (tags, options) == ([], {"judges": False})
    assert sum(seen["damage"] for seen in rounds) > 0
    assert not any("XWeapons.LinkGun" in seen["weapons"] for seen in rounds)
    assert (fault.player, fault.kind, fault.detail.endswith("set judges = true")) == ("linker", "blocked", True)


def test_with_judges_the_same_program_votes(tmp_path):
    tags, faults, options, rounds = linker_plays(tmp_path, judges=True)

    assert ({tag.judge for tag in tags}, faults, options) == ({"linker"}, [], {"judges": True})
    assert all("XWeapons.LinkGun" in seen["weapons"] for seen in rounds)


def joined(rules, by_ballot, mutators):
    gateway = Gateway(draw_aliases(1, 1), 0, Grant(), rules, started=lambda: True, by_ballot=by_ballot, judges=False)
    gateway.to_bot([*mutators, m.Inited("M.RemoteBot0"), m.Spawned(), m.WeaponAdded(RIFLE, "XWeapons.AssaultRifle")])
    return gateway


@pytest.mark.parametrize(
    ("rules", "by_ballot", "mutators", "withheld"),
    [
        (Rules.BOTPRIZE2012, False, [], True),
        (Rules.CEC2011, False, [], True),
        (Rules.BOTPRIZE2012, True, [MOD], True),
        (Rules.BOTPRIZE2012, True, [], False),
        (Rules.DEATHMATCH, False, [], False),
    ],
)
def test_the_link_gun_is_withheld_only_where_it_judges(rules, by_ballot, mutators, withheld):
    gateway = joined(rules, by_ballot, mutators)
    given = [m.WeaponAdded(GUN, "XWeapons.LinkGun"), m.PickedUp("M.Pickup0", GUN, type="XWeapons.LinkGunPickup")]

    assert gateway.to_bot(given) == ([] if withheld else given)
    assert gateway.to_server([c.ChangeWeapon(GUN)]) == ([] if withheld else [c.ChangeWeapon(GUN)])
    assert gateway.to_server([c.ChangeWeapon(RIFLE)]) == [c.ChangeWeapon(RIFLE)]
    assert (gateway.asked_for_gun, gateway.blocked) == (withheld, [])


def test_a_gun_that_the_server_draws_is_put_away_unfired():
    gateway = joined(Rules.BOTPRIZE2012, True, [MOD])

    [me] = gateway.to_bot([m.WeaponChanged(GUN), m.Self(weapon=GUN)])
    assert (me.weapon, gateway.to_server([c.Shoot()])) == (RIFLE, [c.ChangeWeapon(RIFLE)])
    assert gateway.to_bot([m.WeaponPutAway(GUN), m.WeaponChanged(RIFLE)]) == [m.WeaponChanged(RIFLE)]
    assert (gateway.to_server([c.Shoot()]), gateway.asked_for_gun) == ([c.Shoot()], False)


def test_the_choice_is_part_of_a_seats_version_and_an_older_record_judges():
    plain, judging = bot_seat("reserved"), bot_seat("reserved:judges=true")
    record = plain.for_the_record()

    assert (plain.judges, judging.judges, bot_seat("hunter").judges) == (False, True, True)
    assert record.setup != judging.for_the_record().setup
    assert not plain.as_first_played(record).judges
    assert plain.as_first_played(attrs.evolve(record, options={})).judges
    with pytest.raises(InputError, match="judges must be true or false"):
        bot_seat("reserved:judges=maybe")


def test_a_resumed_file_keeps_what_it_was_played_with(tmp_path):
    path, entry = tmp_path / "t.db", raw_bot("good")
    play(path, [bot_seat(entry, tmp_path)], minutes=0.01, speed=5, bots=(entry,), stand_ins=0, natives=0)
    assert not read_resume_state(path, {}).seats()[0].judges

    with closing(sqlite3.connect(path)) as file, file:
        file.execute("UPDATE players SET options = '{}'")  # as earlier releases wrote it
    assert read_resume_state(path, {}).seats()[0].judges


def test_a_check_says_that_the_gun_was_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    assert main(["bot", "check", shlex.join(raw_bot("linker")["command"])]) == 0

    printed = " ".join(capsys.readouterr().out.split())
    assert "Warning: It asked for the Link Gun, which judges, and was refused" in printed
    assert "set judges = true" in printed


def test_a_check_names_the_gun_if_the_program_does_nothing_but_ask_for_it(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "asker.py").write_text(ASKER)

    assert main(["bot", "check", f"{shlex.quote(sys.executable)} asker.py {{port}}"]) == 1

    printed = " ".join("".join(capsys.readouterr()).split())
    assert "apart from what was refused: asking for the Link Gun, which needs judges = true" in printed
