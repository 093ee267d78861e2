"""What stands between one bot and the server, so that it plays blind and fair."""

from collections.abc import Callable

from judging.playlog import Sample
from judging.votes import Rules
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.vocabulary import Command, Message
from tourney.supervisor.gateway.aliases import AliasTable
from tourney.supervisor.gateway.command_filter import CommandFilter
from tourney.supervisor.gateway.grants import Grant
from tourney.supervisor.gateway.gun_filter import GunFilter
from tourney.supervisor.gateway.message_filter import MessageFilter


class Gateway:
    """Filters one seat's messages and commands, and gives the server's password on the bot's behalf."""

    def __init__(
        self,
        alias_table: AliasTable,
        seat: int,
        grant: Grant,
        rules: Rules,
        *,
        started: Callable[[], bool],
        password: str | None = None,
        by_ballot: bool = False,
        message_filter: type[MessageFilter] = MessageFilter,
        judges: bool = True,
    ) -> None:
        """`started` tells whether the round has started. `by_ballot` lets the bot vote by command, without a gun.

        Unless it `judges`, the bot is kept from the judging gun.
        """
        alias = alias_table.by_seat[seat]
        self._message_filter = message_filter(alias_table, alias, rules, started)
        self._command_filter = CommandFilter(alias_table, alias, grant, started, by_ballot)
        self._gun_filter = None if judges else GunFilter(rules.judging and not by_ballot)
        self._password = password  # the bot never learns it
        self._own_commands: list[Command] = []

    @property
    def blocked(self) -> list[str]:
        """Each kind of command that was dropped or cut down, with the attribute if one was the cause."""
        return self._command_filter.blocked

    @property
    def asked_for_gun(self) -> bool:
        """Whether the bot has tried to draw a judging gun that it may not have."""
        return bool(self._gun_filter and self._gun_filter.asked)

    def take_samples(self) -> list[Sample]:
        """The bot's play log since the last call, by alias and on the server's clock."""
        samples, self._message_filter.samples = self._message_filter.samples, []
        return samples

    def take_ballots(self) -> list[c.Vote]:
        """The bot's votes since the last call, on opaque ids."""
        ballots, self._command_filter.ballots = self._command_filter.ballots, []
        return ballots

    def reconnect(self) -> None:
        self._own_commands = []
        self._message_filter.reconnect()
        self._command_filter.reconnect()

    def to_bot(self, messages: list[Message]) -> list[Message]:
        if self._password and any(isinstance(message, m.PasswordNeeded) for message in messages):
            self._own_commands = [c.Password(self._password)]
        if self._gun_filter:
            messages = self._gun_filter.to_bot(messages)
        return self._message_filter.filter(messages)

    def to_server(self, commands: list[Command]) -> list[Command]:
        """Call it after every `to_bot`, even if the bot has nothing to say."""
        if self._gun_filter:
            commands = self._gun_filter.to_server(commands)
        if not self._own_commands:
            return self._command_filter.filter(commands) if commands else []
        own, self._own_commands = self._own_commands, []
        return own + self._command_filter.filter(commands)
