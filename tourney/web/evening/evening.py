"""The course of an evening: lobby, then break, countdown and round in turn, then the truth."""

import math
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

import trio
from starlette.routing import BaseRoute, Route, WebSocketRoute

from judging.standings import Results
from judging.votes import Tag
from tourney.arena.maps.model import Map
from tourney.errors import ServerError
from tourney.record.fact_reader import FactReader
from tourney.record.facts import Decision, PlayerRecord
from tourney.supervisor.organiser import Organiser
from tourney.supervisor.people import PeopleHooks, Person
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.rounds.round import Round, RoundPlan
from tourney.supervisor.settings import Settings
from tourney.web.evening.connections.relay import ArenaRelay
from tourney.web.evening.connections.spectators import SpectatorFeed
from tourney.web.evening.equipment import trial_map
from tourney.web.evening.judges import Judges
from tourney.web.evening.organiser_commands import attendance, run_command
from tourney.web.evening.pages import status
from tourney.web.evening.practice import Practice
from tourney.web.evening.presence import Presence
from tourney.web.evening.requests import RequestHandler
from tourney.web.evening.resume import PLAYED_AGAIN, restore
from tourney.web.evening.reveal import truths
from tourney.web.evening.saved_entries import SavedEntries
from tourney.web.evening.state import EveningPhase, EveningState
from tourney.web.links import Links, keep_links, read_links
from tourney.web.server import Site, page, serving

CONSENT = (
    "I agree that my name, my play and my votes are recorded and used for research. "
    "I can leave at any time, and can ask the organiser to remove my data."
)
_SPOILED = f"The game's server failed. {PLAYED_AGAIN}"
_BREAK, _SPECTATOR_DELAY, _COUNTDOWN = 60.0, 30.0, 5.0
_GRACE = 60.0  # for someone who is offline, still practising, or whose browser is still building the map
_HANDING_IN = 5.0
_STEP = 0.1


class Evening(PeopleHooks):
    _now: EveningState
    _site: Site

    def __init__(self, settings: Settings, organiser: Organiser) -> None:
        self._settings, self._organiser = settings, organiser
        self._break = _BREAK if settings.break_seconds is None else settings.break_seconds
        self._just_gathered = True  # which takes the place of a break

    @asynccontextmanager
    async def open(self, players: Sequence[PlayerRecord], resumed: Path | None) -> AsyncIterator[None]:
        settings = self._settings
        with FactReader(resumed) if resumed else nullcontext() as file:
            self._links = links = read_links(file.id) if file else Links()
            judges = Judges(settings.humans, settings.consent or CONSENT, players, settings.rules.judging, links.token)
            self._now = EveningState(settings, judges, has_practice_room=not settings.outside)
            if file:
                restore(self._now, file)
        self._projector = SpectatorFeed(
            _SPECTATOR_DELAY if settings.spectator_delay is None else settings.spectator_delay
        )
        async with trio.open_nursery() as nursery:
            self._reception, self._nursery = RequestHandler(self._now, nursery), nursery
            doors: dict[str, list[BaseRoute]] = {}
            for door, serve in (("join", self._reception.serve), ("watch", self._projector.serve)):
                if door == "join" or not settings.outside:
                    doors[door] = [page("evening/index.html"), WebSocketRoute("/socket", serve)]
            doors["join"].append(Route("/trial-map", trial_map))
            async with serving(doors, settings.host, settings.port or links.port, links.token) as self._site:
                nursery.start_soon(self._keep_everyone_informed)
                nursery.start_soon(self._projector.run)
                yield
            nursery.cancel_scope.cancel()

    async def gather(self, recorder: Recorder, next_round: int) -> None:
        now, compiled = self._now, trio.Event()
        now.recorder, recorder.on_tag, now.number = recorder, self._confirm, min(next_round, self._settings.rounds)
        self._keep_links(recorder.writer.id)
        if now.phase is EveningPhase.TRUTH or Decision.TRUTH in now.decided:
            return
        if next_round > self._settings.rounds:
            now.phase = EveningPhase.LAST_CARDS
        # After play has begun, a seat that nobody holds is not waited for.
        fills_every_seat = now.phase is EveningPhase.LOBBY or not now.judges.seated

        def all_ready() -> bool:
            ready = (j.ready and j.online and j.can_play and not j.practising for j in now.judges.seated)
            return sum(ready) >= (now.judges.seats if fills_every_seat else max(len(now.judges.seated), 1))

        if now.has_practice_room and not now.is_ending:
            self._nursery.start_soon(self._keep_practice_room, compiled)
            if now.phase is EveningPhase.LOBBY:
                await compiled.wait()
        cut_short = now.attempt and not now.attempt.finished and now.attempt.round == next_round
        now.note = f"The tournament was stopped. {PLAYED_AGAIN.format(next_round)}" if cut_short else ""
        await self._wait(math.inf, all_ready, shown=False)

    def _keep_links(self, tournament_id: str) -> None:
        if self._site.links["join"] != self._links.join:  # a browser keeps its key under the link
            for judge in self._now.judges.seated:
                judge.claimable, judge.link_changed = True, not judge.claimable
        self._now.save()
        keep_links(tournament_id, self._links, self._site, "join", self._organiser.answer)

    async def before_round(self, plan: RoundPlan) -> bool:
        now, from_the_lobby = self._now, self._now.phase is EveningPhase.LOBBY
        just_gathered, self._just_gathered = self._just_gathered, False
        now.phase, now.number, now.map_name = EveningPhase.BREAK, plan.number, plan.map_name
        where = f", on {plan.map_name}" if plan.map_name else ""
        title = "About to begin" if from_the_lobby else "Break"
        self._projector.announce(title, f"Next: round {plan.number} of {self._settings.rounds}{where}.")

        def can_play() -> list[bool]:
            return [judge.online and judge.can_play for judge in now.judges.seated]

        if not just_gathered and not await self._wait(self._break, self._all_are_ready) and not all(can_play()):
            now.note = "The break is longer, for a judge who is offline or still has to practise."
            await self._wait(_GRACE, lambda: all(can_play()))
        while not now.skipped and not any(can_play()):
            now.note = "No judge can play. The round waits for one who is connected and has practised."
            await trio.sleep(_STEP)
        skipped, now.skipped, now.note = now.skipped, False, ""
        return not skipped

    def people(self) -> list[Person]:
        self._now.playing = [judge for judge in self._now.judges.seated if judge.can_play]
        for judge in self._now.playing:
            judge.practising = False
        return [judge.person for judge in self._now.playing]

    @asynccontextmanager
    async def attend(self, round_: Round) -> AsyncIterator[None]:
        now, plan = self._now, round_.plan
        attempt = SavedEntries(max(now.ledger, default=0) + 1, plan.number, round_.aliases)
        now.attempt = now.ledger[attempt.key] = attempt
        now.phase, now.round, round_.held = EveningPhase.ROUND, round_, True
        if isinstance(plan.level, Map):
            looks = {
                alias: int(opaque.removeprefix("Player")) for alias, opaque in round_.alias_table.opaque_ids.items()
            }
            now.room = ArenaRelay(plan.level, plan.rules, looks, plan.password)
        presence, playing = Presence(now, round_), list(now.playing)
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._conduct, round_, presence, nursery)
                yield
                nursery.cancel_scope.cancel()
        finally:
            if now.room:
                now.room.close()
            now.phase, now.round, now.room, now.seconds, now.paused = EveningPhase.BREAK, None, None, None, False
            now.note, attempt.finished = "" if round_.over else _SPOILED.format(plan.number), round_.over
            if not round_.alias_table.round_started:  # it has left no trace in the file
                del now.ledger[attempt.key]
            for judge in playing:
                judge.ready = False
            presence.add_faults()

    async def finish(self, results: Results) -> None:
        now = self._now
        self._projector.announce("That was the last round", "Thank you for watching.")
        if Decision.TRUTH not in now.decided and any(now.votes(judge) for judge in now.judges.seated):
            now.phase = EveningPhase.LAST_CARDS
            await self._wait(0 if self._just_gathered else self._break, self._all_are_ready)
            now.cards_closed = True
            await self._wait(_HANDING_IN, lambda: all(j.handed_in or not j.online for j in now.judges.seated), False)
        now.phase, now.truths = EveningPhase.TRUTH, truths(Path(str(results.file)))
        now.save()
        if self._organiser.at_a_terminal:
            now.note = "Everyone has seen the truth. Type end to close the pages and print the standings."
            await self._wait(math.inf, lambda: False, shown=False)
        elif not await self._wait(self._break + _GRACE, lambda: not now.yet_to_see_the_truth()):
            now.note = "The projector is catching up. Type end not to wait."
            await self._wait(math.inf, self._projector.is_done, shown=False)
        self._projector.sign_off()
        await trio.sleep(_STEP)

    def _all_are_ready(self) -> bool:
        now = self._now
        return all(judge.ready and (now.is_ending or not judge.to_practise) for judge in now.judges.seated)

    async def _wait(self, seconds: float, done: Callable[[], bool], shown: bool = True) -> bool:
        """The clock stands while paused. True if the organiser cut the wait short."""
        now = self._now
        try:
            while not (now.hurried or now.skipped) and (now.paused or (seconds > 0 and not done())):
                now.seconds, before = max(seconds, 0) if shown else None, trio.current_time()
                await trio.sleep(_STEP)
                seconds -= 0 if now.paused else trio.current_time() - before
            return now.hurried or now.skipped
        finally:
            now.seconds, now.hurried = None, False

    async def _conduct(self, round_: Round, presence: Presence, nursery: trio.Nursery) -> None:
        now, room = self._now, self._now.room
        while not round_.could_start:
            round_.impatient, now.hurried, now.map_name = round_.impatient or now.hurried, False, round_.map_name
            await trio.sleep(_STEP)
        if room:
            await self._wait(_GRACE, lambda: all(j.loaded == room.number for j in now.playing), False)
        await self._wait(min(_COUNTDOWN, max(self._break, 1)), lambda: False)
        round_.held, now.seconds, now.paused = False, 0.0, False
        while not round_.begun:
            await trio.sleep(_STEP / 10)
        now.seconds, now.hurried = None, False
        if now.paused:  # in the moment between the countdown and the start
            round_.pause(True)
        if room:
            room.port = round_.people_port
            self._reception.refresh()
            nursery.start_soon(self._projector.film, room)
        while room:
            presence.check()
            self._projector.set_status(status(now))
            await trio.sleep(_STEP)

    def _confirm(self, tag: Tag) -> None:
        """A ballot is confirmed by its receipt instead."""
        now = self._now
        if now.attempt and not self._settings.outside and any(judge.name == tag.judge for judge in now.judges.everyone):
            now.attempt.count(tag, self._settings.rules)
            self._reception.refresh()

    async def _keep_practice_room(self, compiled: trio.Event) -> None:
        """After the lobby, its arena runs only while a newcomer is in it."""
        now = self._now

        def wanted() -> bool:
            return now.phase is EveningPhase.LOBBY or any(
                j.practising and now.may_practise(j) for j in now.judges.seated
            )

        try:
            while True:
                while not wanted():
                    await trio.sleep(_STEP)
                async with trio.open_nursery() as nursery:
                    now.practice = Practice(self._settings.rules)
                    nursery.start_soon(now.practice.run, lambda n: setattr(now, "note", f"{n.capitalize()}."), compiled)
                    while wanted():
                        await trio.sleep(_STEP)
                    now.practice = None
                    nursery.cancel_scope.cancel()
        except* ServerError:
            now.practice, now.has_practice_room = None, False
            now.judges.waive_practice()
            for judge in now.judges.seated:
                judge.practising = False
            self._organiser.answer("The practice room's arena has stopped. The tournament can go on without it.")

    async def _keep_everyone_informed(self) -> None:
        while not self._reception.failure:
            answers = [run_command(line, self._now) for line in self._organiser.orders()]
            self._now.save()
            for answer in answers:
                self._organiser.answer(answer)
            self._reception.refresh()
            self._organiser.show(attendance(self._now, self._site))
            await trio.sleep(_STEP)
        raise self._reception.failure
