"""Who is at the controls in a round in our arena, and who holds the evening up."""

from tourney.record.facts import Away
from tourney.supervisor.people import RoundControls
from tourney.web.evening.judges import HumanJudge
from tourney.web.evening.state import EveningPhase, EveningState


def why_away(judge: HumanJudge, state: EveningState) -> Away | None:
    """For a judge who was given a character in this round. Standing still does not count as away."""
    if judge not in state.playing:
        return Away.REMOVED
    if state.room is None:  # a UT2004 server is played from another program
        return Away.NOT_ON_SERVER if state.round and judge.name in state.round.notices else None
    if not (judge.browser and judge.online):
        return Away.OFFLINE
    if judge.browser.page.hidden:
        return Away.HIDDEN
    if judge.loaded != state.room.number:
        return Away.LOADING
    return None if judge.browser.page.has_clicked_into(state.room.number) else Away.NOT_CLICKED_IN


def is_waited_for(judge: HumanJudge, state: EveningState) -> bool:
    if state.phase is EveningPhase.ROUND:
        if not state.round or state.in_play or state.seconds is not None or judge not in state.playing:
            return False
        return judge.loaded != state.room.number if state.room else judge.name in state.round.notices
    if state.is_ending:
        return state.phase is EveningPhase.LAST_CARDS and not judge.ready
    practising = judge.practising and state.phase is EveningPhase.LOBBY
    return not (judge.ready and judge.online and judge.can_play) or practising


class Presence:
    """Tells a round, at each `check`, which of its judges are away and why."""

    def __init__(self, state: EveningState, round_: RoundControls) -> None:
        self._state, self._round, self._judges = state, round_, list(state.playing)
        self._last_answer: dict[HumanJudge, tuple[object, float]] = {}  # which it was, and the round's time then

    def check(self) -> None:
        for judge in self._judges:
            why, since = why_away(judge, self._state), None
            if browser := judge.browser:
                answer = (browser, browser.page.answers)
                if judge not in self._last_answer or self._last_answer[judge][0] != answer:
                    self._last_answer[judge] = answer, self._round.played
                if why is Away.OFFLINE:  # a silence is noticed only once it has lasted
                    since = self._last_answer[judge][1]
            self._round.note_absence(judge.name, why, since)
