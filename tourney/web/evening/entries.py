"""Saves or refuses the votes and cards that come from a page's outbox.

A page sends one entry at a time, until it has the receipt. So only the latest can come twice, and then the file already
says what it says: it is confirmed again and not written, even after its round or a resume.
"""

from typing import Any

from judging.votes import Tag
from tourney.record.facts import Card
from tourney.supervisor.rounds.phase import Phase
from tourney.web.evening.connections.websocket import field
from tourney.web.evening.judges import HumanJudge, Refusal
from tourney.web.evening.saved_entries import SavedEntries, verdict
from tourney.web.evening.state import EveningPhase, EveningState

LONGEST_REASON = 1000


def save_vote(state: EveningState, judge: HumanJudge, entry: dict[str, Any]) -> None:
    """Returns only if the vote is on the disk."""
    attempt, alias, human = _attempt(state, judge, entry), field(entry, "alias", str), field(entry, "human", bool)
    if not (state.settings.on_stock_server and state.settings.rules.judging):
        raise Refusal("Here no vote is cast on a page.")
    if alias not in attempt.aliases.values() or alias == attempt.aliases[judge.name]:
        raise Refusal(f"You had no such opponent in round {attempt.round}.")
    if attempt.votes[judge.name].get(alias) == verdict(human):
        return
    round_ = state.round if attempt is state.attempt else None
    if round_ is None or round_.phase is Phase.OVER:
        raise Refusal(f"It arrived after round {attempt.round} had ended.")
    if judge not in state.playing:
        raise Refusal("The organiser had taken you out of the round.")
    if round_.phase is not Phase.PLAYING:
        raise Refusal(f"Round {attempt.round} had not begun.")
    assert state.recorder
    round_.cast_ballot(judge.name, alias, human)
    state.recorder.save()
    tag = Tag(attempt.round, round_.played, judge.name, attempt.name_of(alias), human)
    attempt.count(tag, state.settings.rules)


def save_card(state: EveningState, judge: HumanJudge, entry: dict[str, Any]) -> None:
    """Returns only if the card is on the disk. One that was held up is taken until the truth is shown."""
    attempt, alias = _attempt(state, judge, entry), field(entry, "alias", str)
    confidence, reason = field(entry, "confidence", int, type(None)), field(entry, "reason", str)
    if confidence not in (None, 1, 2, 3, 4, 5) or len(reason) > LONGEST_REASON:
        raise Refusal(f"A card has a confidence of 1 to 5, and a reason of up to {LONGEST_REASON:,} characters.")
    if not attempt.finished or alias not in attempt.votes[judge.name]:
        raise Refusal(f"You have no closed vote on that player in round {attempt.round}.")
    # A browser can send half of a surrogate pair, which no file can hold.
    card = Card(judge.name, attempt.name_of(alias), confidence, reason.encode(errors="replace").decode())
    if card == attempt.cards[judge.name].get(alias):
        return
    if state.phase is EveningPhase.TRUTH:
        raise Refusal("It arrived after the truth was shown.")
    if judge.removed:
        raise Refusal("The organiser had taken you out of the tournament.")
    assert state.recorder
    state.recorder.save_card(card, attempt.key)
    attempt.cards[judge.name][alias] = card


def _attempt(state: EveningState, judge: HumanJudge, entry: dict[str, Any]) -> SavedEntries:
    attempt, number = state.attempts.get(field(entry, "attempt", int)), field(entry, "round", int)
    if field(entry, "judge", str) != judge.name:
        raise Refusal("It was entered under another name than the one that this browser has now.")
    if attempt is None or attempt.round != number or judge.name not in attempt.aliases:
        raise Refusal(f"You did not play that round {number} in this tournament.")
    if not attempt.finished and not (state.round and attempt is state.attempt):
        raise Refusal(f"Round {number} was cut short and does not count. Judge afresh when it is played again.")
    return attempt
