"""The course of an evening: the lobby, then a break, a countdown and a round in turn, and at the end the reveal."""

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
from tourney.supervisor.people import PeopleHooks, Person, RoundControls
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.rounds.plan import RoundPlan
from tourney.supervisor.rounds.recorder import Recorder
from tourney.supervisor.settings import DEFAULT_BREAK_SECONDS, DEFAULT_SPECTATOR_DELAY, Settings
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
_COUNTDOWN = 5.0
_GRACE = 60.0  # for someone who is offline, still practising, or whose browser is still building the map
_HANDING_IN = 5.0
_STEP = 0.1


def _looks(round_: RoundControls) -> dict[str, int]:
    """By alias."""
    return {alias: int(opaque.removeprefix("Player")) for alias, opaque in round_.opaque_ids.items()}


class Evening(PeopleHooks):
    """Serves the pages, and makes the tournament wait for the judges at each of its hooks."""

    _state: EveningState
    _site: Site

    def __init__(self, settings: Settings, organiser: Organiser) -> None:
        self._settings, self._organiser = settings, organiser
        self._break = DEFAULT_BREAK_SECONDS if settings.break_seconds is None else settings.break_seconds
        self._just_gathered = True  # which takes the place of a break

    def on_settings(self, settings: Settings) -> None:
        self._settings = settings

    @asynccontextmanager
    async def open(self, players: Sequence[PlayerRecord], resumed: Path | None) -> AsyncIterator[None]:
        settings = self._settings
        with FactReader(resumed) if resumed else nullcontext() as file:
            self._links = links = read_links(file.id) if file else Links()
            must_practise = settings.rules.judging and not settings.botprize_mod  # whose gun is only in the game
            judges = Judges(settings.humans, settings.consent or CONSENT, players, must_practise, links.token)
            self._state = EveningState(settings, judges, has_practice_room=not settings.on_ut2004)
            if file:
                restore(self._state, file)
        self._spectators = SpectatorFeed(
            DEFAULT_SPECTATOR_DELAY if settings.spectator_delay is None else settings.spectator_delay
        )
        async with trio.open_nursery() as nursery:
            self._requests, self._nursery = RequestHandler(self._state, nursery), nursery
            routes: dict[str, list[BaseRoute]] = {}
            for link_name, serve in (("join", self._requests.serve), ("watch", self._spectators.serve)):
                if link_name == "join" or not settings.on_ut2004:
                    routes[link_name] = [page("evening/index.html"), WebSocketRoute("/socket", serve)]
            routes["join"].append(Route("/trial-map", trial_map))
            async with serving(routes, token_of=links.token, hosting=settings, last_port=links.port) as self._site:
                nursery.start_soon(self._update_pages_and_terminal)
                nursery.start_soon(self._spectators.run)
                yield
            nursery.cancel_scope.cancel()

    async def gather(self, recorder: Recorder, next_round: int) -> None:
        state, compiled = self._state, trio.Event()
        state.recorder, recorder.on_tag, state.number = recorder, self._confirm, min(next_round, self._settings.rounds)
        self._keep_links(recorder.tournament_id)
        if state.phase is EveningPhase.TRUTH or Decision.TRUTH in state.decided:
            return
        if next_round > self._settings.rounds:
            state.phase = EveningPhase.LAST_CARDS
        # After play has begun, a seat that nobody holds is not waited for.
        fills_every_seat = state.phase is EveningPhase.LOBBY or not state.judges.seated

        def all_ready() -> bool:
            ready = (j.ready and j.online and j.can_play and not j.practising for j in state.judges.seated)
            return sum(ready) >= (state.judges.seats if fills_every_seat else max(len(state.judges.seated), 1))

        if state.has_practice_room and not state.is_ending:
            self._nursery.start_soon(self._run_practice_room, compiled)
            if state.phase is EveningPhase.LOBBY:
                await compiled.wait()
        cut_short = state.attempt and not state.attempt.finished and state.attempt.round == next_round
        state.note = f"The tournament was stopped. {PLAYED_AGAIN.format(next_round)}" if cut_short else ""
        await self._wait(math.inf, all_ready, shown=False)

    def _keep_links(self, tournament_id: str) -> None:
        if self._site.links["join"] != self._links.join:  # a browser keeps its key under the link
            for judge in self._state.judges.seated:
                judge.claimable, judge.link_changed = True, not judge.claimable
        self._state.save()
        keep_links(tournament_id, self._links, self._site, "join", self._organiser.answer)

    async def before_round(self, plan: RoundPlan) -> bool:
        state, from_the_lobby = self._state, self._state.phase is EveningPhase.LOBBY
        just_gathered, self._just_gathered = self._just_gathered, False
        state.phase, state.number, state.map_name = EveningPhase.BREAK, plan.number, plan.map_name
        where = f", on {plan.map_name}" if plan.map_name else ""
        title = "About to begin" if from_the_lobby else "Break"
        self._spectators.announce(title, f"Next: round {plan.number} of {self._settings.rounds}{where}.")

        def can_play() -> list[bool]:
            return [judge.online and judge.can_play for judge in state.judges.seated]

        if not just_gathered and not await self._wait(self._break, self._all_are_ready) and not all(can_play()):
            state.note = "The break is longer, for a judge who is offline or still has to practise."
            await self._wait(_GRACE, lambda: all(can_play()))
        while not state.skipped and not any(can_play()):
            state.note = "No judge can play. The round waits for one who is connected and has practised."
            await trio.sleep(_STEP)
        skipped, state.skipped, state.note = state.skipped, False, ""
        return not skipped

    def people(self) -> list[Person]:
        self._state.playing = [judge for judge in self._state.judges.seated if judge.can_play]
        for judge in self._state.playing:
            judge.practising = False
        return [judge.person for judge in self._state.playing]

    @asynccontextmanager
    async def attend(self, round_: RoundControls) -> AsyncIterator[None]:
        state, plan = self._state, round_.plan
        attempt = SavedEntries(max(state.attempts, default=0) + 1, plan.number, round_.aliases)
        state.attempt = state.attempts[attempt.key] = attempt
        state.phase, state.round, state.map_name, state.start_typed = EveningPhase.ROUND, round_, plan.map_name, False
        round_.hold()
        if isinstance(plan.level, Map):
            state.room = ArenaRelay(plan.level, plan.rules, _looks(round_), plan.password)
        presence, playing = Presence(state, round_), list(state.playing)
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._run_round, round_, presence, nursery)
                yield
                nursery.cancel_scope.cancel()
        finally:
            if state.room:
                state.room.close()
            state.phase, state.round, state.room, state.seconds, state.paused = (
                EveningPhase.BREAK,
                None,
                None,
                None,
                False,
            )
            attempt.finished = round_.phase is Phase.OVER
            state.note = "" if attempt.finished else _SPOILED.format(plan.number)
            if not round_.has_reached(Phase.STARTING):  # it has left no trace in the file
                del state.attempts[attempt.key]
            for judge in playing:
                judge.ready = False

    async def finish(self, results: Results) -> None:
        state = self._state
        self._spectators.announce("That was the last round", "Thank you for watching.")
        if Decision.TRUTH not in state.decided and any(state.votes(judge) for judge in state.judges.seated):
            state.phase = EveningPhase.LAST_CARDS
            await self._wait(0 if self._just_gathered else self._break, self._all_are_ready)
            state.cards_closed = True
            await self._wait(_HANDING_IN, lambda: all(j.handed_in or not j.online for j in state.judges.seated), False)
        state.phase, state.truths = EveningPhase.TRUTH, truths(Path(str(results.file)))
        state.save()
        if self._organiser.at_a_terminal:
            state.note = "Everyone has seen the truth. Type end to close the pages and print the standings."
            await self._wait(math.inf, lambda: False, shown=False)
        elif not await self._wait(self._break + _GRACE, lambda: not state.yet_to_see_the_truth()):
            state.note = "The projector is catching up. Type end not to wait."
            await self._wait(math.inf, self._spectators.is_done, shown=False)
        self._spectators.show_end()
        await trio.sleep(_STEP)

    def _all_are_ready(self) -> bool:
        state = self._state
        return all(judge.ready and (state.is_ending or not judge.to_practise) for judge in state.judges.seated)

    async def _wait(self, seconds: float, done: Callable[[], bool], shown: bool = True) -> bool:
        """Waits until `done`, for at most `seconds` without pauses. True if the organiser cut the wait short."""
        state = self._state
        try:
            while not (state.start_typed or state.skipped) and (state.paused or (seconds > 0 and not done())):
                state.seconds, before = max(seconds, 0) if shown else None, trio.current_time()
                await trio.sleep(_STEP)
                seconds -= 0 if state.paused else trio.current_time() - before
            return state.start_typed or state.skipped
        finally:
            state.seconds, state.start_typed = None, False

    async def _run_round(self, round_: RoundControls, presence: Presence, nursery: trio.Nursery) -> None:
        """Counts the held round in, and then watches who is at the controls. It is cancelled when the round ends."""
        state, room = self._state, self._state.room
        await round_.reached(Phase.READY)
        state.map_name = round_.plan.map_name  # which the BotPrize mod may have chosen itself
        if room:
            await self._wait(_GRACE, lambda: all(j.loaded == room.number for j in state.playing), False)
        await self._wait(min(_COUNTDOWN, max(self._break, 1)), lambda: False)
        state.seconds, state.paused = 0.0, False
        round_.release()
        await round_.reached(Phase.PLAYING)
        state.seconds, state.start_typed = None, False
        if state.paused:  # in the moment between the countdown and the start
            round_.pause(True)
        if room and state.recorder and round_.phase is Phase.PLAYING:
            looks = _looks(round_)
            state.recorder.add_looks({name: looks[alias] for name, alias in round_.aliases.items()})
        if room:
            room.port = round_.browser_port
            self._requests.refresh()
            nursery.start_soon(self._spectators.follow_round, room)
        while room:
            presence.check()
            self._spectators.set_status(status(state))
            await trio.sleep(_STEP)

    def _confirm(self, tag: Tag) -> None:
        """Shows a judge a tag of theirs that is on the disk. A ballot is confirmed by its receipt instead."""
        state = self._state
        if (
            state.attempt
            and not self._settings.on_stock_server
            and any(judge.name == tag.judge for judge in state.judges.everyone)
        ):
            state.attempt.count(tag, self._settings.rules)
            self._requests.refresh()

    async def _run_practice_room(self, compiled: trio.Event) -> None:
        """After the lobby, its arena runs only while a newcomer is in it."""
        state = self._state

        def wanted() -> bool:
            return state.phase is EveningPhase.LOBBY or any(
                j.practising and state.may_practise(j) for j in state.judges.seated
            )

        try:
            while True:
                while not wanted():
                    await trio.sleep(_STEP)
                async with trio.open_nursery() as nursery:
                    state.practice = Practice(self._settings.rules, self._settings.damage)
                    nursery.start_soon(
                        state.practice.run, lambda n: setattr(state, "note", f"{n.capitalize()}."), compiled
                    )
                    while wanted():
                        await trio.sleep(_STEP)
                    state.practice = None
                    nursery.cancel_scope.cancel()
        except* ServerError:
            state.practice, state.has_practice_room = None, False
            state.judges.waive_practice()
            for judge in state.judges.seated:
                judge.practising = False
            self._organiser.answer("The practice room's arena has stopped. The tournament can go on without it.")

    async def _update_pages_and_terminal(self) -> None:
        while not self._requests.failure:
            answers = [run_command(line, self._state) for line in self._organiser.typed_commands()]
            self._state.save()
            for answer in answers:
                self._organiser.answer(answer)
            self._requests.refresh()
            self._organiser.show(attendance(self._state, self._site))
            await trio.sleep(_STEP)
        raise self._requests.failure
