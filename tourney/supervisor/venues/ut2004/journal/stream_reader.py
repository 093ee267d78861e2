"""Reads one player's stream, a bot's own or an observer's, for what the control connection never hears."""

import math

from tourney.gamebots import messages as m
from tourney.gamebots.vocabulary import Message
from tourney.supervisor.venues.ut2004.journal.builder import LONGEST_GAP, JournalBuilder
from tourney.supervisor.venues.ut2004.journal.deduplicate import Event
from tourney.supervisor.venues.ut2004.roster import PlayerType, type_of

_NOBODY = ""  # a killer that is known to be nobody, where None is an attacker that was not seen
_SURELY_LATER = 0.5  # than the restart, whose time is known only to the last control batch


class StreamReader:
    def __init__(self, journal_builder: JournalBuilder, seat: int, player_id: str = "") -> None:
        """A bot's id comes with its stream."""
        self.player_id = player_id
        self.turned_away = False  # by a full server
        self.finished = False  # it was kicked, or the match is over
        self._journal_builder, self._seat = journal_builder, seat
        self._clock = 0.0
        self._next_batch_by = math.inf
        self._restarting = self._past_the_start = False

    def on_messages(self, messages: list[Message]) -> None:
        journal_builder = self._journal_builder
        untimed: list[Message] = []
        for message in messages:
            match message:
                case m.BatchStart():
                    self._report_events(untimed, min(journal_builder.now, message.time))
                    self._clock, journal_builder.now = message.time, max(journal_builder.now, message.time)
                    self._next_batch_by = message.time + LONGEST_GAP
                    if (
                        journal_builder.started_at is not None
                        and self._clock > journal_builder.started_at + _SURELY_LATER
                    ):
                        self._past_the_start = True
                case m.Self():
                    journal_builder.note_self(self.player_id, message, self._clock)
                case m.Player() if message.location:
                    journal_builder.note_sighting(message, self._clock)
                case m.Died() | m.Killed() | m.Hit() | m.Damaged() if self._past_the_start and not self._restarting:
                    untimed.append(message)
                case m.Spawned():
                    journal_builder.roster.note_spawn(self.player_id)
                    journal_builder.forget_state(self.player_id)
                case m.Restart():
                    self._restarting = not message.finished
                    self._past_the_start |= bool(message.finished) and journal_builder.awaits_restart
                case m.HelloBot():
                    self.turned_away, self.finished, self._restarting = bool(message.server_full), False, False
                case m.Inited():
                    self.player_id = message.bot_id
                    journal_builder.roster.seat(self._seat, message.bot_id)
                case m.Finished():
                    self.finished = True
        self._report_events(untimed, journal_builder.now)

    def _report_events(self, messages: list[Message], latest: float) -> None:
        """An event lies between the batch before it and the one after, however late this stream is read."""
        journal_builder, me, t = (
            self._journal_builder,
            self.player_id,
            max(self._clock, min(latest, self._next_batch_by)),
        )
        for message in messages:
            match message:
                case m.Died():
                    self._next_batch_by = math.inf  # the dead get none
                    self._report_death(Event(t, me, message.killer or _NOBODY, message.damage_type or None))
                case m.Killed() if message.id != me:  # an observer hears of its player's death twice
                    self._report_death(Event(t, message.id, message.killer or _NOBODY, message.damage_type or None))
                case m.Hit() if message.damage > 0:
                    # Everyone but a native tells of their own wounds.
                    add = (
                        journal_builder.hits.add
                        if type_of(message.id) is PlayerType.NATIVE
                        else journal_builder.hits.add_claim
                    )
                    add(Event(t, message.id, me, message.damage_type, message.damage))
                case m.Damaged() if message.damage > 0:
                    journal_builder.hits.add(Event(t, me, message.instigator, message.damage_type, message.damage))
        messages.clear()

    def _report_death(self, death: Event) -> None:
        self._journal_builder.reported_deaths[death.victim] += self._journal_builder.deaths.add(self._seat, death)
