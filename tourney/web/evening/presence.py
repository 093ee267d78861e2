"""Who is at the controls in a round in our arena, and who holds the evening up."""

from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.facts import Away
from tourney.supervisor.rounds.round import Round
from tourney.web.evening.judges import HumanJudge
from tourney.web.evening.state import EveningPhase, EveningState

_NOTABLE_ABSENCE = 5.0


def why_away(judge: HumanJudge, now: EveningState) -> Away | None:
    """Of a judge who was given a body in this round. Standing still is play."""
    if judge not in now.playing:
        return Away.REMOVED
    if now.room is None:  # an outside server is played from another program
        return Away.NOT_ON_SERVER if now.round and judge.name in now.round.notices else None
    if not (judge.visit and judge.online):
        return Away.OFFLINE
    if judge.visit.page.hidden:
        return Away.HIDDEN
    if judge.loaded != now.room.number:
        return Away.LOADING
    return None if judge.visit.page.has_clicked_into(now.room.number) else Away.NOT_CLICKED_IN


def is_waited_for(judge: HumanJudge, now: EveningState) -> bool:
    if now.phase is EveningPhase.ROUND:
        if not now.round or now.round.begun or now.seconds is not None or judge not in now.playing:
            return False
        return judge.loaded != now.room.number if now.room else judge.name in now.round.notices
    if now.is_ending:
        return now.phase is EveningPhase.LAST_CARDS and not judge.ready
    practising = judge.practising and now.phase is EveningPhase.LOBBY
    return not (judge.ready and judge.online and judge.can_play) or practising


class Presence:
    """Keeps a round's absences up to date."""

    def __init__(self, now: EveningState, round_: Round) -> None:
        self._now, self._round, self._judges = now, round_, list(now.playing)
        self._last_answer: dict[HumanJudge, tuple[object, float]] = {}  # which it was, and the round's time then

    def check(self) -> None:
        for judge in self._judges:
            why, since = why_away(judge, self._now), None
            if visit := judge.visit:
                answer = (visit, visit.page.answers)
                if judge not in self._last_answer or self._last_answer[judge][0] != answer:
                    self._last_answer[judge] = answer, self._round.referee.played
                if why is Away.OFFLINE:  # a silence is noticed only once it has lasted
                    since = self._last_answer[judge][1]
            self._round.absences.note(judge.name, why, since)

    def add_faults(self) -> None:
        for judge in self._judges:
            seconds = self._round.absences.idle_time(judge.name) / GAME_SECONDS_PER_SECOND
            if self._round.plan.map_text and seconds >= _NOTABLE_ABSENCE:
                self._round.add_fault(judge.name, "away", f"nobody controlled their body for {seconds:.0f} s")
