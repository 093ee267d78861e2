"""Saves or refuses the votes and cards that come from a page's outbox.

A page sends one entry at a time, until it has the receipt. So only the latest can come twice, and then the file already
says what it says: it is confirmed again and not written, even after its round or a resume.
"""

from typing import Any

from judging.votes import Tag
from tourney.record.facts import Card
from tourney.web.evening.connections.websocket import field
from tourney.web.evening.judges import HumanJudge, JoinRefused
from tourney.web.evening.saved_entries import SavedEntries, verdict
from tourney.web.evening.state import EveningPhase, EveningState

LONGEST_REASON = 1000


def save_vote(now: EveningState, judge: HumanJudge, entry: dict[str, Any]) -> None:
    """Returns only if the vote is on the disk."""
    attempt, alias, human = _attempt(now, judge, entry), field(entry, "alias", str), field(entry, "human", bool)
    if not (now.settings.outside and now.settings.rules.judging):
        raise JoinRefused("Here no vote is cast on a page.")
    if alias not in attempt.aliases.values() or alias == attempt.aliases[judge.name]:
        raise JoinRefused(f"You had no such opponent in round {attempt.round}.")
    if attempt.votes[judge.name].get(alias) == verdict(human):
        return
    round_ = now.round if attempt is now.attempt else None
    if round_ is None or round_.over:
        raise JoinRefused(f"It arrived after round {attempt.round} had ended.")
    if judge not in now.playing:
        raise JoinRefused("The organiser had taken you out of the round.")
    if not round_.begun:
        raise JoinRefused(f"Round {attempt.round} had not begun.")
    assert now.recorder
    round_.cast_ballot(judge.name, alias, human)
    now.recorder.writer.commit()
    tag = Tag(attempt.round, round_.referee.played, judge.name, attempt.name_of(alias), human)
    attempt.count(tag, now.settings.rules)


def save_card(now: EveningState, judge: HumanJudge, entry: dict[str, Any]) -> None:
    """Returns only if the card is on the disk. One that was held up is taken until the truth is shown."""
    attempt, alias = _attempt(now, judge, entry), field(entry, "alias", str)
    confidence, reason = field(entry, "confidence", int, type(None)), field(entry, "reason", str)
    if confidence not in (None, 1, 2, 3, 4, 5) or len(reason) > LONGEST_REASON:
        raise JoinRefused(f"A card has a confidence of 1 to 5, and a reason of up to {LONGEST_REASON:,} characters.")
    if not attempt.finished or alias not in attempt.votes[judge.name]:
        raise JoinRefused(f"You have no closed vote on that player in round {attempt.round}.")
    # A browser can send half of a surrogate pair, which no file can hold.
    card = Card(judge.name, attempt.name_of(alias), confidence, reason.encode(errors="replace").decode())
    if card == attempt.cards[judge.name].get(alias):
        return
    if now.phase is EveningPhase.TRUTH:
        raise JoinRefused("It arrived after the truth was shown.")
    if judge.removed:
        raise JoinRefused("The organiser had taken you out of the tournament.")
    assert now.recorder
    now.recorder.writer.add_card(card, attempt.key)
    attempt.cards[judge.name][alias] = card


def _attempt(now: EveningState, judge: HumanJudge, entry: dict[str, Any]) -> SavedEntries:
    attempt, number = now.ledger.get(field(entry, "attempt", int)), field(entry, "round", int)
    if field(entry, "judge", str) != judge.name:
        raise JoinRefused("It was entered under another name than the one that this browser has now.")
    if attempt is None or attempt.round != number or judge.name not in attempt.aliases:
        raise JoinRefused(f"You did not play that round {number} in this tournament.")
    if not attempt.finished and not (now.round and attempt is now.attempt):
        raise JoinRefused(f"Round {number} was cut short and does not count. Judge afresh when it is played again.")
    return attempt
