"""Delivers chat."""

from tourney.arena.game import Participant
from tourney.arena.match import Match
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m

_LONGEST_TEXT = 1000


def say(match: Match, command: c.Say, speaker: Participant | None) -> None:
    """`speaker` is None for a controller."""
    who = (speaker.id, speaker.name, False) if speaker else (match.game.id_of("ControlConnection"), "Control", True)
    text = command.text[:_LONGEST_TEXT]
    if command.to_all:
        for player in match.game.participants.values():
            if player is not speaker:
                player.tell(m.Chat(*who, text))
    elif listener := match.game.by_id.get(command.id or ""):
        listener.tell(m.PrivateChat(*who, f"Private:{text}"))
