"""One tournament through --server, against the arena in its stock mode, compared with that arena's own journal."""

import csv
from collections import Counter, defaultdict
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
import trio

from judging.votes import Kind
from tests.support.stock_server import Script, StockServer, on_ut2004, wires
from tests.support.tournaments import Brawler, seat
from tests.support.waiting import eventually
from tourney.agent import Weapon
from tourney.arena import journal
from tourney.cli import main
from tourney.gamebots.handshake import Role
from tourney.gamedata.items import WEAPON_KINDS
from tourney.record import known_players
from tourney.record.reader import TournamentReader
from tourney.supervisor.entrants.seats import Grant, Seat
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.settings import Settings

SECONDS = 19.8  # of the game, in a round


class Eavesdropper(Brawler):
    heard = []  # noqa: RUF012

    def on_message(self, message):
        self.heard.append(repr(message))


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Three rounds, with a map change after the first. Ada is synthetic, as are the stranger and the spectator."""
    path, synthetic_people, notes, notices = tmp_path_factory.mktemp("server") / "t.db", [], [], []
    seats = [seat("sure", says_human=True), seat("wary"), seat("ears", Eavesdropper)]
    seats += [Seat(f"native{number}", Kind.NATIVE, grant=Grant(5)) for number in (1, 2)]

    async def evening(round_):
        notices.append(await eventually(lambda: round_.notices.get("Ada")))
        if round_.plan.number == 2:  # a stranger gets in first, under the alias of a bot
            synthetic_people.append(server.visit(round_.aliases["wary"]))
            await eventually(lambda: round_.aliases["wary"] in (each.name for each in round_.roster.strangers()))
        elif round_.plan.number == 3:
            synthetic_people.pop().close()
        synthetic_people.insert(1, server.visit(notices[-1].rpartition("?Name=")[2]))
        if round_.plan.number > 1:
            synthetic_people.pop(2).close()
        await round_.reached(Phase.PLAYING)
        assert not round_.notices
        for name, says_human in (("sure", True), ("sure", False), ("native1", True), ("Ada", True)):
            round_.cast_ballot("Ada", round_.aliases[name], says_human)
        while True:  # a harmful Link Gun for everyone, and little health, so that a short round has many frags
            server.call(arm_and_weaken, server.arena.match)
            await trio.sleep(0.25)

    with StockServer(password="s3cret") as server:
        server.call(server.arena.add_native, "LeftOver", 3)
        synthetic_people.append(server.visit("Watcher}?SpectatorOnly=1"))
        with wires(server) as connect:
            connect(Role.BOT, "READY", "PASSWORD {Password s3cret}", "INIT {Name Odd {one\n}")
            maps = ("hall", "dm-yard.ut2", "DM-Yard")
            settings = Settings(**server.settings, rounds=3, minutes=0.3, speed=8, maps=maps, out=path, stand_ins=0)
            outcome = on_ut2004(settings, seats).play(
                print_nothing, lambda: False, Script(evening, "Ada"), notes.append
            )
        server.kill()
    for visitor in synthetic_people:
        visitor.close()
    assert (outcome.complete, outcome.error) == (True, None)
    assert outcome.results.not_fully_blind
    with TournamentReader(path) as file:
        truths = [truth for arena in server.arenas for truth in rounds_in(arena, file.rounds)]
        yield SimpleNamespace(file=file, path=path, server=server, truths=truths, notes=notes, notices=notices)


def print_nothing(progress):
    pass


def arm_and_weaken(match):
    for player in match.game.participants.values():
        player.state["health"] = min(player.state["health"], 40)
        match.give(player, WEAPON_KINDS[Weapon.LINK_GUN])


def rounds_in(arena, attempts):
    """What really happened in each of our rounds there, with players by their names in the file, or None."""
    news, entered = arena.match.dispatcher.take_journal(), {}
    for entry in news.entries:
        if isinstance(entry, journal.Entered):
            entered[entry.slot] = entry
        elif isinstance(entry, journal.Restarted):
            for attempt in attempts:
                names = {alias: name for name, alias in attempt.aliases.items()}
                cast = {
                    slot: names[who.name]
                    for slot, who in entered.items()
                    if who.name in names and ("ObservedPlayer" in who.id) == (names[who.name] == "Ada")
                }
                if len(cast) == len(names):
                    yield attempt, SimpleNamespace(start=entry.t, cast=cast | {-1: None}, news=news)
            entered = {}


def test_the_rounds_are_played_on_the_maps_asked_for_and_only_one_change_is_made(played):
    assert [(each.map_name, each.played, each.finished) for each in played.file.rounds] == [
        ("DM-Hall", SECONDS, True), ("DM-Yard", SECONDS, True), ("DM-Yard", SECONDS, True)
    ]  # fmt: skip
    assert len(played.server.arenas) == 2
    assert len(played.truths) == 3


def test_no_alias_is_used_two_rounds_running(played):
    for earlier, later in pairwise(played.file.rounds):
        assert set(earlier.aliases.values()).isdisjoint(later.aliases.values())


def test_the_frags_are_those_of_the_arenas_journal(played):
    total = 0
    for attempt, truth in played.truths:
        real, pieced = defaultdict(list), defaultdict(list)
        for death in truth.news.entries:
            is_in_play = isinstance(death, journal.Death) and death.t > truth.start
            if is_in_play and death.victim in truth.cast and death.killer in truth.cast:
                real[truth.cast[death.victim]].append((death.t - truth.start, truth.cast[death.killer], death.cause))
        for frag in played.file.frags(attempt):
            pieced[frag.victim].append(frag)
        for name in attempt.aliases:
            # Times are known to a batch or two, so a death at the very end may fall on either side.
            surely, possibly = (sum(t <= SECONDS + edge for t, _, _ in real[name]) for edge in (-1.5, 1.5))
            assert surely <= len(pieced[name]) <= possibly
            for frag, (t, killer, cause) in zip(pieced[name], real[name], strict=False):
                assert (frag.killer, frag.t) == (killer, pytest.approx(t, abs=1.5))
                assert frag.cause == cause or (frag.cause == "unknown" and name.startswith("native"))
                total += 1
    assert total > 10


def test_everyone_has_poses_where_the_arena_had_them(played):
    for attempt, truth in played.truths:
        poses, real = np.concatenate(list(played.file.track(attempt, "poses"))), truth.news.tracks["poses"]
        slots = {name: slot for slot, name in truth.cast.items()}
        for number, player in enumerate(played.file.players):
            own, true = poses[poses["player"] == number], real[real["player"] == slots[player.name]]
            assert 5 * SECONDS < len(own) <= 10 * SECONDS
            # The start is known to a batch, so some true pose within that time is the very one.
            for pose in own[::20]:
                near = true[abs(true["t"] - truth.start - pose["t"]) < 0.15]
                assert np.hypot(near["x"] - pose["x"], near["y"] - pose["y"]).min() < 0.02
            assert (np.median(own["health"]) > 0) == (player.kind is not Kind.NATIVE)


def test_hits_are_never_counted_twice_and_few_are_missed(played):
    for attempt, truth in played.truths:
        names = [player.name for player in played.file.players]
        hits, real = np.concatenate(list(played.file.track(attempt, "hits"))), truth.news.tracks["hits"]
        real = real[(real["t"] > truth.start) & (real["t"] < truth.start + SECONDS + 1.5)]
        pieced = Counter((names[hit["victim"]], hit["damage"], hit["weapon"]) for hit in hits)
        true = Counter((truth.cast.get(hit["victim"]), hit["damage"], hit["weapon"]) for hit in real)
        assert not pieced - true
        if attempt.round != 2:  # which has the stranger
            on_bots = [sum(n for (name, _, _), n in each.items() if name in names[:3]) for each in (pieced, true)]
            assert on_bots[0] > 0.5 * on_bots[1]


def test_a_link_gun_hit_is_only_a_hit(played):
    hits = np.concatenate([chunk for each in played.file.rounds for chunk in played.file.track(each, "hits")])
    by_our_bots = hits[(hits["attacker"] >= 0) & (hits["attacker"] < 3)]
    assert (by_our_bots["weapon"] == Weapon.LINK_GUN).any()


def test_votes_come_by_ballot_alone(played):
    for attempt in played.file.rounds:
        tags = [(tag.judge, tag.target, tag.says_human) for tag in played.file.tags(attempt)]
        assert [tag[1:] for tag in tags if tag[0] == "Ada"] == [("sure", True), ("sure", False), ("native1", True)]
        by_bots = [tag for tag in tags if tag[0] != "Ada"]
        assert len(set(by_bots)) == len(by_bots) > 2
        assert all(says_human == (judge == "sure") for judge, _, says_human in by_bots)
    standings = {player.name: player for player in played.file.results().players}
    assert [(standings[name].humanness.count, standings[name].humanness.of) for name in ("sure", "native1")] == [
        (0, 3), (3, 3)
    ]  # fmt: skip


def test_the_person_is_followed_and_keeps_a_play_log(played, monkeypatch):
    for attempt in played.file.rounds:
        samples = list(played.file.samples(attempt))
        own = [sample for observer, sample in samples if observer == "Ada"]
        assert len(own) > 3
        assert np.median([sample.interval for sample in own]) == pytest.approx(0.25)
        assert any(sample.opponent == "Ada" for _, sample in samples)
    monkeypatch.setattr(known_players, "SHORTEST_LOG", 3)  # these rounds are short
    assert {log.kind for log in known_players.logs_of_tournament(played.path)} == {Kind.BOT, Kind.NATIVE, Kind.HUMAN}


def test_no_bot_learns_a_real_id_a_pawn_class_or_of_a_stranger(played):
    heard = "\n".join(Eavesdropper.heard)
    assert "Killed(" in heard
    for leak in ("RemoteBot", "GBx", "ObservedPlayer", "Watcher", "LeftOver", "s3cret"):
        assert leak not in heard


def test_stray_bots_are_removed_and_a_stray_person_is_reported(played):
    assert any("Removed 'Odd {one\\n'" in note for note in played.notes)
    assert sum("without a seat, and only you" in note for note in played.notes) == 1
    faults = [{fault.kind for fault in played.file.faults(each)} - {"lagging"} for each in played.file.rounds]
    assert faults == [set(), {"strangers"}, set()]


def test_the_server_is_left_as_it_was_found(played):
    arena = played.server.arena
    assert (arena.match.frag_limit, arena.time_limit, arena.match.speed) == (25, 120, 1)
    assert {player.kind for player in arena.match.game.participants.values()} <= {Kind.HUMAN}


def test_the_file_is_scored_and_exported_like_any_other(played, tmp_path):
    assert main(["score", str(played.path)]) == main(["export", str(played.path), "--out", str(tmp_path)]) == 0
    with (tmp_path / "frags.csv").open() as table:
        assert len(list(csv.DictReader(table))) == sum(len(played.file.frags(each)) for each in played.file.rounds)
    assert b"s3cret" not in played.path.read_bytes()
