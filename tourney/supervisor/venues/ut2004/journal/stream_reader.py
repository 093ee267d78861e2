"""Reads one player's stream, a bot's own or an observer's, for what the control connection is never told."""

import math

from tourney.gamebots import messages as m
from tourney.gamebots.vocabulary import Message
from tourney.supervisor.venues.ut2004.journal.builder import LONGEST_GAP, JournalBuilder
from tourney.supervisor.venues.ut2004.journal.deduplicate import Event

_NOBODY = ""  # a killer that is known to be nobody, where None is an attacker that was not seen
_SURELY_LATER = 0.5  # than the restart, whose time is known only to the last control batch


class StreamReader:
    """Passes one stream's hits, deaths and spawns to the journal builder, with an estimate of their times."""

    def __init__(self, builder: JournalBuilder, seat: int, player_id: str = "") -> None:
        """A bot's id comes with its stream."""
        self.player_id = player_id
        self.turned_away = False  # by a full server
        self.finished = False  # it was kicked, or the match is over
        self._builder, self._seat = builder, seat
        self._clock = 0.0
        self._next_batch_by = math.inf
        self._restarting = self._past_the_start = False

    def on_messages(self, messages: list[Message]) -> None:
        builder = self._builder
        untimed: list[Message] = []
        for message in messages:
            match message:
                case m.BatchStart():
                    self._report_events(untimed, min(builder.now, message.time))
                    self._clock, builder.now = message.time, max(builder.now, message.time)
                    self._next_batch_by = message.time + LONGEST_GAP
                    if builder.started_at is not None and self._clock > builder.started_at + _SURELY_LATER:
                        self._past_the_start = True
                case m.Self():
                    builder.note_self(self.player_id, message, self._clock)
                case m.Player() if message.location:
                    builder.note_sighting(message, self._clock)
                case m.Died() | m.Killed() | m.Hit() | m.Damaged() if self._past_the_start and not self._restarting:
                    untimed.append(message)
                case m.Spawned():
                    builder.roster.note_spawn(self.player_id)
                    builder.forget_state(self.player_id)
                case m.Restart():
                    self._restarting = not message.finished
                    self._past_the_start |= bool(message.finished) and builder.awaits_restart
                case m.HelloBot():
                    self.turned_away, self.finished, self._restarting = bool(message.server_full), False, False
                case m.Inited():
                    self.player_id = message.bot_id
                    builder.roster.seat(self._seat, message.bot_id)
                case m.Finished():
                    self.finished = True
        self._report_events(untimed, builder.now)

    def _report_events(self, messages: list[Message], latest: float) -> None:
        """An event lies between the batch before it and the one after, however late this stream is read."""
        builder, me, t = (
            self._builder,
            self.player_id,
            max(self._clock, min(latest, self._next_batch_by)),
        )
        for message in messages:
            match message:
                case m.Died():
                    self._next_batch_by = math.inf  # the dead get none
                    self._report_death(Event(t, me, message.killer or _NOBODY, message.damage_type or None))
                case m.Killed() if message.id != me:  # an observer is told of its player's death twice
                    self._report_death(Event(t, message.id, message.killer or _NOBODY, message.damage_type or None))
                case m.Hit() if message.damage > 0:
                    # Everyone but a native reports the hits that they take.
                    add = builder.hits.add if builder.roster.is_native(message.id) else builder.hits.add_claim
                    add(Event(t, message.id, me, message.damage_type, message.damage))
                case m.Damaged() if message.damage > 0:
                    builder.hits.add(Event(t, me, message.instigator, message.damage_type, message.damage))
        messages.clear()

    def _report_death(self, death: Event) -> None:
        self._builder.reported_deaths[death.victim] += self._builder.deaths.add(self._seat, death)
