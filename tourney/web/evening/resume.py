"""Brings a resumed evening back to where it stood."""

from judging.votes import Kind
from tourney.record.fact_reader import FactReader
from tourney.record.facts import Decision, Enrolment
from tourney.web.evening.saved_entries import read_ledger
from tourney.web.evening.state import EveningPhase, EveningState

PLAYED_AGAIN = "Round {} is played again, and its verdicts must be given again."


def restore(now: EveningState, file: FactReader) -> None:
    now.decided = {kind for kind, _ in file.decisions()}
    if Decision.WAIVE in now.decided:
        now.judges.waive_practice()
    now.saved = file.enrolments()
    now.judges.restore(now.saved or _from_format_2(file))
    now.ledger = read_ledger(file)
    if now.ledger:
        now.attempt, now.phase = now.ledger[max(now.ledger)], EveningPhase.BREAK
        if not now.saved and now.attempt.finished and now.attempt.round == now.settings.rounds:
            now.phase = EveningPhase.TRUTH  # format 2 does not say whether it was shown, and no card may come after it


def _from_format_2(file: FactReader) -> list[Enrolment]:
    """Nobody holds a seat until they give their name."""
    return [
        Enrolment(p.name, p.options.get("consent", ""), p.options.get("agreed", ""), 1, True, True, True)
        for p in file.players
        if p.kind is Kind.HUMAN
    ]
