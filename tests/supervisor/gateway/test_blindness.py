"""Nothing that a bot receives through the gateway tells one kind of player from another."""

import pytest

from judging.votes import Kind, Rules
from tests.support.tournaments import Brawler, play, seat
from tourney.agent.client import BotClient, Briefing
from tourney.arena.maps.catalogue import load_map
from tourney.arena.options import GameOptions
from tourney.arena.server import Arena
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.codec import encode, message_decoder
from tourney.supervisor.entrants.seats import Grant
from tourney.supervisor.gateway.aliases import draw_aliases
from tourney.supervisor.gateway.gateway import Gateway


class Prying(Brawler):
    """Also uses every query whose answer could name a player, and guesses at the ids that give kinds away."""

    def think(self):
        super().think()
        self.send(c.Configure(auto_trace=True))
        self.send(c.AddRay("front", (1, 0, 0), 3000, trace_actors=True))
        for opponent in self.world.visible:
            self.send(c.Trace("look", to=opponent.position, trace_actors=True))
        guess = f"DM-Hollow.{self.random.choice(['GBxBot', 'ObservedPlayer'])}{self.random.randrange(4)}"
        self.send(c.TurnTo(target=guess))
        self.send(c.CheckReach("guess", target=guess))


def streams(kinds, rules):
    """What the server sends to each of four like-minded players, and what each gets from the gateway."""
    arena = Arena(load_map("DM-Hollow"), GameOptions(seed=3, judging=rules.judging))
    alias_table = draw_aliases(len(kinds), seed=4)
    started = False
    raw, filtered = [bytearray() for _ in kinds], [bytearray() for _ in kinds]
    players = [
        (
            arena.connect_bot(kind),
            Gateway(alias_table, index, Grant(), rules, started=lambda: started),
            BotClient(Prying, Briefing(name="x", seed=index, rules=rules)),
        )
        for index, kind in enumerate(kinds)
    ]

    def take_turns():
        for index, (connection, gateway, client) in enumerate(players):
            messages = connection.take()
            raw[index] += encode(messages)
            messages = gateway.to_bot(messages)
            filtered[index] += encode(messages)
            for command in gateway.to_server(client.receive(messages)):
                connection.receive(command)

    for _ in range(3):
        take_turns()
    started = True
    arena.match.restart()
    while arena.match.game.time < 60:
        take_turns()
        arena.step(10**6)
    return raw, filtered


@pytest.mark.parametrize("rules", Rules)
def test_swapping_the_kinds_of_the_players_leaves_every_stream_the_same(rules):
    raw, filtered = streams([Kind.BOT, Kind.BOT, Kind.NATIVE, Kind.HUMAN], rules)
    swapped_raw, swapped_filtered = streams([Kind.BOT, Kind.NATIVE, Kind.HUMAN, Kind.BOT], rules)  # each pair of kinds

    assert all(before != after for before, after in zip(raw, swapped_raw, strict=True)), "the server does tell"
    assert filtered == swapped_filtered
    keywords = {message.keyword for stream in filtered for message in message_decoder().feed(bytes(stream))}
    assert keywords >= {"PLR", "PLS", "KIL", "DIE", "DAM", "HIT", "HRN", "TRC", "ATR", "SPW"}
    for giveaway in (b"GBxBot", b"RemoteBot", b"ObservedPlayer", b"JOIN"):
        assert not any(giveaway in stream for stream in filtered)


def test_in_a_whole_tournament_a_bot_and_a_stand_in_can_swap_seats_unnoticed(tmp_path):
    def heard(name, kinds):
        lines = []

        class Listener(Brawler):
            def on_message(self, message):
                lines.append((self.me.id, message.line()))

        seats = [seat(f"{name}{index}", Listener, kind) for index, kind in enumerate(kinds)]
        play(tmp_path / f"{name}.db", seats, rounds=2, minutes=0.5)
        return lines

    before = heard("first", [Kind.BOT, Kind.STAND_IN, Kind.BOT])
    assert before == heard("second", [Kind.STAND_IN, Kind.BOT, Kind.BOT])
    assert any(line.startswith("HIT") for _, line in before)
    assert len({own_id for own_id, _ in before}) == 6, "a fresh id for each seat in each round"


def test_what_natives_do_before_the_round_starts_reaches_no_bot():
    arena, alias_table = Arena(load_map("DM-Hollow"), GameOptions(seed=1)), draw_aliases(9, seed=1)
    connection, gateway = arena.connect_bot(), Gateway(alias_table, 0, Grant(), Rules.DEATHMATCH, started=lambda: False)
    connection.receive(c.Init(name=alias_table.by_seat[0]))
    for alias in alias_table.by_seat[1:]:
        arena.add_native(alias, 5)
    while arena.match.game.tick < 409:  # just short of a batch, with a fight going on
        arena.step(409)
    arena.match.restart()
    arena.step(410)

    keywords = [message.keyword for message in gateway.to_bot(connection.take())]
    assert keywords.count("END") == 1
    assert not {"HRN", "HRP", "PRJ", "KIL", "DAM", "DIE"} & set(keywords)


def playing_gateway(rules, order=(0, 1, 2)):
    alias_table = draw_aliases(3, seed=1)
    gateway = Gateway(alias_table, 0, Grant(), rules, started=lambda: True)
    listed = [m.Player(f"M.Real{index}", name=alias_table.by_seat[index]) for index in order if index]
    handshake = gateway.to_bot([m.PlayersStart(), *listed, m.PlayersEnd(), m.Inited("M.Real0")])
    return gateway, [alias_table.opaque_ids[alias] for alias in alias_table.by_seat], handshake


def test_the_order_of_joining_does_not_show():
    def received(order):
        gateway, _, handshake = playing_gateway(Rules.BOTPRIZE2012, order)
        batch = [m.Score(f"M.Real{index}") for index in order]
        batch += [m.Player(f"M.Real{index}", location=(index, 0, 0)) for index in order if index]
        batch += [m.Noise(f"M.Real{index}", f"GBxPawn{index}") for index in order]
        return handshake + gateway.to_bot([m.BatchStart(1), *batch, m.BatchEnd(1)])

    assert received((0, 1, 2)) == received((2, 1, 0))
    assert len(received((0, 1, 2))) == 15


def test_a_player_who_joined_during_the_bots_own_handshake_is_seen_under_an_alias():
    alias_table = draw_aliases(2, seed=1)
    first, second = (Gateway(alias_table, index, Grant(), Rules.BOTPRIZE2012, started=lambda: True) for index in (0, 1))
    first.to_bot([m.Inited("M.RemoteBot0")])
    second.to_bot([m.Inited("M.RemoteBot1")])

    seen, _ = second.to_bot([m.Player("M.RemoteBot0", location=(0, 0, 0)), m.BatchEnd(1)])
    assert seen.id == alias_table.opaque_ids[alias_table.by_seat[0]]
    assert second.to_bot([m.Died("M.ObservedPlayer7")]) == [m.Died(None)], "a stranger's id is hidden too"


def test_chat_comings_goings_and_people_without_a_seat_are_dropped():
    gateway, _, _ = playing_gateway(Rules.BOTPRIZE2012)
    noise = [m.Chat("M.Real1", "a", False, "I am human"), m.Left("M.Real2"), m.Joined("M.ObservedPlayer9", "Organiser")]
    noise += [m.Player("M.ObservedPlayer9", location=(0, 0, 0)), m.ControlMessage("go"), m.Killed("M.ObservedPlayer9")]

    assert gateway.to_bot([*noise, m.BatchEnd(1)]) == [m.BatchEnd(1)]


def test_under_cec2011_a_bystander_learns_no_cause_and_no_score_but_its_own():
    gateway, ids, _ = playing_gateway(Rules.CEC2011)
    by_verdict = m.Killed("M.Real1", "M.GBxPawn", None, "Engine.DamageType")
    by_rocket = m.Killed("M.Real1", "M.xPawn", "M.Real2", "XWeapons.DamTypeRocket")

    assert gateway.to_bot([by_verdict]) == gateway.to_bot([by_rocket]) != []
    assert gateway.to_bot([m.Killed("M.Real1", None, "M.Real0")])[0].killer == ids[0]
    assert gateway.to_bot([m.Score("M.Real0", 3), m.Score("M.Real1", 10), m.BatchEnd()])[:-1] == [m.Score(ids[0], 3)]
