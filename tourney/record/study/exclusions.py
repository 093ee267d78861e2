"""Applies a design's exclusion rules to a participant."""

from statistics import median

from tourney.plurals import count
from tourney.record.study.design import ExclusionRules
from tourney.record.study.facts import Participant, Stage, Task


def rules_in_words(rules: ExclusionRules) -> dict[str, str]:
    """The rules that are in force, by their key in the design. Each completes "Excluded were those who …"."""
    checks = f"more than {count(rules.max_failed_checks, 'attention check')}" if rules.max_failed_checks else None
    answers = " or ".join(f'"{rule.answer}" to the question on {rule.question}' for rule in rules.answers)
    words = {
        "unfinished": "did not finish",
        "max_failed_checks": f"failed {checks or 'an attention check'}",
        "min_watched_share": f"voted after watching less than {rules.min_watched_share:.0%} of a clip",
        "min_response_seconds": f"had a median response time under {rules.min_response_seconds:g} s",
        "min_frame_rate": f"saw a median of under {rules.min_frame_rate:g} frames a second",
        "same_answer": "gave the same verdict on every clip",
        "answers": f"answered {answers}",
    }
    return {key: text for key, text in words.items() if getattr(rules, key) or key == "max_failed_checks"}


def failed_rules(participant: Participant, rules: ExclusionRules) -> tuple[str, ...]:
    """The keys of the rules that exclude them."""
    judged, finished = participant.judged, participant.stage is Stage.FINISHED
    votes = [vote for _, vote in judged]
    verdicts = [vote.says_human for trial, vote in judged if trial.task is Task.SINGLE]
    verdicts = verdicts or [vote.says_human for vote in votes]
    fails = {
        "unfinished": rules.unfinished and not finished,
        "max_failed_checks": participant.failed_checks > rules.max_failed_checks,
        # A browser's sum of frames can fall a hair short of the clip's length.
        "min_watched_share": any(v.watched_seconds + 0.05 < rules.min_watched_share * t.seconds for t, v in judged),
        "min_response_seconds": votes and median(v.response_seconds for v in votes) < rules.min_response_seconds,
        "min_frame_rate": votes and median(vote.frame_rate for vote in votes) < rules.min_frame_rate,
        "same_answer": rules.same_answer and finished and len(verdicts) > 1 and len(set(verdicts)) == 1,
        "answers": any(participant.answers.get(rule.question) == rule.answer for rule in rules.answers),
    }
    return tuple(key for key, failed in fails.items() if failed)
