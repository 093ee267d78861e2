"""Closes a leak that only a real server has: a killing hit brings a HIT only if the victim is a remote bot."""

from collections.abc import Callable

from judging.votes import Rules
from tourney.gamebots import messages as m
from tourney.gamebots.vocabulary import Message
from tourney.supervisor.gateway.aliases import AliasTable
from tourney.supervisor.gateway.message_filter import MessageFilter


class Ut2004MessageFilter(MessageFilter):
    """Hits wait for the next update, and those on a player who has died since the last one are dropped."""

    def __init__(self, alias_table: AliasTable, alias: str, rules: Rules, started: Callable[[], bool]) -> None:
        super().__init__(alias_table, alias, rules, started)
        self._hits: list[m.Hit] = []
        self._victims: set[str] = set()

    def filter(self, messages: list[Message]) -> list[Message]:
        passed: list[Message] = []
        for message in messages:
            if isinstance(message, m.Hit):
                self._hits.append(message)
                continue
            if isinstance(message, m.Killed):
                self._victims.add(message.id)
            elif isinstance(message, m.Update | m.BatchStart):
                passed += [hit for hit in self._hits if hit.id not in self._victims]
                self._hits, self._victims = [], set()
            passed.append(message)
        return super().filter(passed)
