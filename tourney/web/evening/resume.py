"""Brings a resumed evening back to where it stood."""

from judging.votes import Kind
from tourney.record.fact_reader import FactReader
from tourney.record.facts import Decision, Enrolment
from tourney.web.evening.saved_entries import read_attempts
from tourney.web.evening.state import EveningPhase, EveningState

PLAYED_AGAIN = "Round {} is played again, and its verdicts must be given again."


def restore(state: EveningState, file: FactReader) -> None:
    state.decided = {kind for kind, _ in file.decisions()}
    if Decision.WAIVE in state.decided:
        state.judges.waive_practice()
    state.saved = file.enrolments()
    state.judges.restore(state.saved or _from_format_2(file))
    state.attempts = read_attempts(file)
    if state.attempts:
        state.attempt, state.phase = state.attempts[max(state.attempts)], EveningPhase.BREAK
        if not state.saved and state.attempt.finished and state.attempt.round == state.settings.rounds:
            state.phase = (
                EveningPhase.TRUTH
            )  # format 2 does not say whether it was shown, and no card may come after it


def _from_format_2(file: FactReader) -> list[Enrolment]:
    """Nobody holds a seat until they give their name."""
    return [
        Enrolment(p.name, p.options.get("consent", ""), p.options.get("agreed", ""), 1, True, True, True)
        for p in file.players
        if p.kind is Kind.HUMAN
    ]
