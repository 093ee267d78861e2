"""The latest frags, votes and faults, and their wording."""

import re
from collections import deque
from collections.abc import Mapping

from judging.votes import Kind, Rules, Tag
from tourney.durations import clock
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.facts import Fault, Frag, Penalty
from tourney.supervisor.rounds.progress import Progress
from tourney.terminal.live.grid import Line
from tourney.terminal.results.rankings import COLOURS
from tourney.terminal.text import printable

Fact = Frag | Penalty | Tag | Fault

_KEPT = 100
_WIDTH_FOR_TIMES = 42
_WIDTH_FOR_WEAPONS = 54


class Feed:
    """This round's events, newest first. Votes are also kept apart, since frags would soon push them out of sight."""

    def __init__(self) -> None:
        self.everything: deque[Fact] = deque(maxlen=_KEPT)
        self.fighting: deque[Fact] = deque(maxlen=_KEPT)
        self.judging: deque[Fact] = deque(maxlen=_KEPT)
        self._round = 0
        self._verdicts: dict[tuple[str, str], bool] = {}

    def update(self, progress: Progress) -> None:
        if progress.round != self._round:
            self._round = progress.round
            for kept in (self.everything, self.fighting, self.judging, self._verdicts):
                kept.clear()
        for fact in progress.news:
            if isinstance(fact, Tag) and not self._changes_a_vote(fact, progress):
                continue
            self.everything.appendleft(fact)
            (self.judging if isinstance(fact, Tag | Penalty) else self.fighting).appendleft(fact)

    def _changes_a_vote(self, tag: Tag, progress: Progress) -> bool:
        previous = self._verdicts.get((tag.judge, tag.target))
        self._verdicts[tag.judge, tag.target] = tag.says_human
        return previous is None or (previous != tag.says_human and progress.results.rules is Rules.BOTPRIZE2012)


def label(name: str, kinds: Mapping[str, Kind]) -> tuple[str, str]:
    """A name in its kind's colour, starred if it is a synthetic stand-in's."""
    kind = kinds.get(name, Kind.BOT)
    return printable(name) + "*" * (kind is Kind.STAND_IN), COLOURS[kind]


def fault_summary(fault: Fault) -> str:
    # A traceback's last line names the error.
    last_line = fault.detail.strip().rpartition("\n")[2][:200]
    return printable(f"{fault.kind}: {last_line}" if last_line else fault.kind)


def describe(fact: Fact, kinds: Mapping[str, Kind], width: int) -> Line:
    words = _words(fact, kinds, with_weapons=width >= _WIDTH_FOR_WEAPONS)
    # The time matches the round's clock, which shows time as a player feels it.
    time = (f"{clock(fact.t / GAME_SECONDS_PER_SECOND):>5} ", "dim")
    return [time, *words] if width >= _WIDTH_FOR_TIMES else words


def _words(fact: Fact, kinds: Mapping[str, Kind], with_weapons: bool) -> Line:
    match fact:
        case Frag():
            cause = (f" ({_cause(fact.cause)})" if with_weapons else "", "dim")
            if fact.killer is None or fact.suicide:
                return [label(fact.victim, kinds), (" died", ""), cause]
            return [label(fact.killer, kinds), (" fragged ", ""), label(fact.victim, kinds), cause]
        case Tag():
            verdict = ("human" if fact.says_human else "bot", "bold")
            return [label(fact.judge, kinds), (": ", ""), label(fact.target, kinds), (" is ", ""), verdict]
        case Penalty():
            points = (f" {fact.points:+}", "bold green" if fact.right else "bold red")
            return [label(fact.judge, kinds), points, (" on ", ""), label(fact.target, kinds)]
        case Fault():
            return [label(fact.player, kinds), (f" {fault_summary(fact)}", "red")]


def _cause(damage_type: str) -> str:
    """`XWeapons.DamTypeFlakChunk` becomes `flak chunk`."""
    name = damage_type.rpartition(".")[2].removeprefix("DamType")
    return printable(re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
