"""Judging as a study's design lays down: consent, a questionnaire, a set of trials, and the way back to the panel."""

import re
import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from urllib.parse import quote

import attrs
import trio
from starlette.exceptions import HTTPException

from judging.names import plain_name
from tourney.errors import WriteError
from tourney.record.appending import Change
from tourney.record.study.dealing import Dealer
from tourney.record.study.design import MOST_PARTICIPANTS
from tourney.record.study.facts import Participant, Stage, Vote
from tourney.record.study.panel_ids import PanelId, read_ids
from tourney.record.study.places import Places
from tourney.record.study.reader import Study
from tourney.record.study.rows import answers_row, participant_rows, vote_row
from tourney.record.study.writer import StudyWriter
from tourney.web.evening.connections.websocket import Misbehaviour, field
from tourney.web.study.clip_data import ClipData
from tourney.web.study.entries import plain_text, read_answers
from tourney.web.study.judging import Json, Judging
from tourney.web.study.markdown import render

ID_PATTERN = r"[A-Za-z0-9][\w.@+=:\-]{0,127}"  # for the page too. A placeholder that a panel left unfilled fails it
_SHORTEST_TELLING_ID = 6  # a shorter one may be in a text by chance


class PanelStudy(Judging):
    """A study that is being served. A visitor's key is their panel's id, so they are the same on any device."""

    def __init__(
        self, study: Study, dealer: Dealer, clip_data: ClipData, files: StudyWriter, on_note: Callable[[str], None]
    ) -> None:
        super().__init__(clip_data, files.id)
        self._design, self._files, self._on_note = study.design, files, on_note
        self.arrivals_at_once, self.places = study.design.starts_per_address, Places(self._design, dealer)
        self._rehearsal = study.tournaments.rehearsal
        self._consent, self._debrief = render(study.design.consent), render(study.design.debrief)
        self._ids: dict[str, PanelId] = {}
        self._participants: dict[str, Participant] = {}
        self._take_up(study)

    def _take_up(self, study: Study) -> None:
        self._ids, now = read_ids(study.path), datetime.now(UTC)
        self._participants = {who.name: who for who in study.participants}
        for who in study.participants:
            self._note_step(who, ago=max(0, (now - who.last_step).total_seconds()))

    def setup(self) -> Json:
        design = self._design
        link = {"idParameter": design.panel.id_parameter, "otherParameters": design.panel.other_parameters}
        return {"title": design.title, "phones": design.phones, "idPattern": ID_PATTERN} | link

    def key(self, header: str) -> str:
        if not re.fullmatch(ID_PATTERN, header, re.ASCII):
            raise Misbehaviour("the participant's id is missing or malformed")
        return plain_name(header)

    def participant(self, key: str) -> Participant | None:
        return self._participants.get(self._ids[key].participant) if key in self._ids else None

    def stranger(self) -> HTTPException:
        return HTTPException(409, "The study has no record of you. Reload the page.")

    def state(self, key: str) -> Json:
        return {"rehearsal": self._rehearsal} | self._step(key)

    def _step(self, key: str) -> Json:
        if not (who := self.participant(key)):
            if not self.places.has_room(trio.current_time()):
                return {"step": "full" if self.places.is_full else "busy"}
            way_out = self._design.panel.declined_url
            return {"step": "consent", "html": self._consent, "design": self._files.design, "url": way_out}
        if not who.answered:
            return {"step": "questions", "questions": [attrs.asdict(each) for each in self._design.questions]}
        done = sum(trial.vote is not None for trial in who.trials.values())
        progress = {"judged": done, "total": len(who.trials)}
        if (position := who.position) is None:
            code = self._design.panel.completion_code
            url = self._design.panel.completion_url.replace("{code}", quote(code, safe=""))  # the page fills in {id}
            return {"step": "finished", "html": self._debrief, "code": code, "url": url} | progress
        trial = who.trials[position]
        return {"step": trial.task, "ticket": self.ticket(who, position), "asksFor": trial.asks_for} | progress

    async def join(self, key: str, body: Json) -> None:
        """They have agreed. If there is no room, or the text has changed, their state says so and nothing is kept."""
        device, given, now = field(body, "device", str), field(body, "id", str), datetime.now(UTC)
        if device not in ("computer", "phone") or self.key(given) != key:
            raise Misbehaviour("the device or the id is wrong")
        if device == "phone" and not self._design.phones:
            raise HTTPException(409, "This study needs a computer.")
        link = field(body, "parameters", dict)
        more = {
            name: plain_text(field(link, name, str)) for name in self._design.panel.other_parameters if name in link
        }
        if field(body, "design", int) != self._files.design or not self.places.has_room(trio.current_time()):
            return
        identity = self._ids.setdefault(key, PanelId(given, f"p-{secrets.token_hex(5)}", more))
        who = Participant(
            identity.participant, now, self._files.design, device, None if self._design.questions else now
        )
        self.places.deal(who, trio.current_time())
        try:
            await self._keep_id(identity)  # first, or a kill could leave results that `forget` cannot find
            await self._keep(*participant_rows(who))
        except WriteError:
            self.places.remove(who)
            raise
        self._participants[who.name] = who
        self._note_step(who)

    async def answer(self, key: str, body: Json) -> None:
        if not (who := self.known(key)).answered:
            answers, now = read_answers(body, self._design.questions), datetime.now(UTC)
            answers |= {q.name: _without(key, answers[q.name]) for q in self._design.questions if not q.choices}
            await self._keep(answers_row(who.name, now, answers))
            who.answered, who.answers = now, answers
            self._note_step(who)

    async def vote(self, key: str, ticket: str, vote: Vote) -> None:
        await super().vote(key, ticket, attrs.evolve(vote, reason=_without(key, vote.reason)))

    async def _save(self, who: Participant, position: int, vote: Vote) -> None:
        await self._keep(vote_row(who.name, position, vote))
        who.trials[position] = attrs.evolve(who.trials[position], vote=vote)
        before = self.places.filled
        self._note_step(who)
        if who.stage is Stage.FINISHED:
            outcome = "has finished" if self.places.filled > before else "has finished, and is excluded"
            self._on_note(
                f"{who.name} {outcome}. {self.places.filled:,} of {self._design.participants:,} places filled."
            )

    async def _keep(self, *changes: Change) -> None:
        await self._files.results.save(*changes)

    async def _keep_id(self, identity: PanelId) -> None:
        await self._files.private.save(identity.row())

    def _note_step(self, who: Participant, ago: float = 0) -> None:
        self._turns[who] = trio.current_time() - ago
        self.places.note_step(who, self._turns[who])


class Preview(PanelStudy):
    """The same pages for the researcher. It saves nothing, has no quota, and lets a clip be skipped."""

    must_watch = False

    def _take_up(self, study: Study) -> None:
        """It knows none of the real participants."""
        self.places.quota = MOST_PARTICIPANTS

    def setup(self) -> Json:
        return super().setup() | {"preview": True}

    async def _keep(self, *changes: Change) -> None:
        pass

    async def _keep_id(self, identity: PanelId) -> None:
        pass


def _without(given_id: str, text: str) -> str:
    """People paste their id into any box that they are given."""
    return re.sub(re.escape(given_id), "[id]", text, flags=re.I) if len(given_id) >= _SHORTEST_TELLING_ID else text
