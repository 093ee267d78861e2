"""What stands between one bot and the server, so that it plays blind and fair."""

from judging.votes import Rules
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.vocabulary import Command, Message
from tourney.supervisor.gateway.aliases import AliasTable
from tourney.supervisor.gateway.command_filter import CommandFilter
from tourney.supervisor.gateway.grants import Grant
from tourney.supervisor.gateway.message_filter import MessageFilter


class Gateway:
    def __init__(
        self,
        alias_table: AliasTable,
        seat: int,
        grant: Grant,
        rules: Rules,
        password: str | None = None,
        by_ballot: bool = False,
    ) -> None:
        self.message_filter = MessageFilter(alias_table, alias_table.by_seat[seat], rules)
        self.command_filter = CommandFilter(alias_table, alias_table.by_seat[seat], grant, by_ballot)
        self._password = password  # the bot never learns it
        self._own_commands: list[Command] = []

    def reconnect(self) -> None:
        self._own_commands = []
        self.message_filter.reconnect()
        self.command_filter.reconnect()

    def to_bot(self, messages: list[Message]) -> list[Message]:
        if self._password and any(isinstance(message, m.PasswordNeeded) for message in messages):
            self._own_commands = [c.Password(self._password)]
        return self.message_filter.filter(messages)

    def to_server(self, commands: list[Command]) -> list[Command]:
        """Call it after every `to_bot`, even if the bot has nothing to say."""
        if not self._own_commands:
            return self.command_filter.filter(commands) if commands else []
        own, self._own_commands = self._own_commands, []
        return own + self.command_filter.filter(commands)
