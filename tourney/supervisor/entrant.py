"""One Python bot behind its gateway for one round. Whatever it raises is its own fault, and ends only its round."""

import json
import traceback
from typing import Any

from tourney.agent.client import BotClient
from tourney.gamebots.vocabulary import Command, Message
from tourney.supervisor.gateway import Gateway


class Entrant:
    def __init__(self, client: BotClient, gateway: Gateway) -> None:
        self.client, self.gateway = client, gateway
        self.faults: list[tuple[str, str]] = []  # kind and detail, until the round takes them
        self.out = False  # of this round

    def exchange(self, messages: list[Message]) -> list[Command]:
        if self.out:
            return []
        for_the_bot = self.gateway.to_bot(messages)
        try:
            return self.gateway.to_server(self.client.receive(for_the_bot))
        except (Exception, SystemExit):
            self.crash()
            return []

    def crash(self) -> None:
        """Blames the exception being handled on the bot."""
        self.fail("crash", traceback.format_exc())

    def fail(self, kind: str, detail: str) -> None:
        if not self.out:
            self.faults.append((kind, detail))
        self.out = True

    def learned(self, before: Any) -> Any:
        """As the file will hold it, so that the next round starts from exactly what a resumed one would."""
        if self.out:
            return before
        try:
            return json.loads(json.dumps(self.client.learned()))
        except Exception:
            self.crash()
            return before
