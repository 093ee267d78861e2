"""Delivers chat, and the messages between bots and controllers."""

from tourney.arena.game.match import Match
from tourney.arena.game.state import Participant
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.values import VALUE_TYPES

_LONGEST_TEXT = 1000
_PARAMETERS = {
    f"P{letter}{number}": VALUE_TYPES[kind]
    for letter, kind in (("S", str), ("I", int), ("F", float), ("B", bool))
    for number in (1, 2, 3)
}


def control_message(command: c.SendControlMessage) -> m.ControlMessage:
    """Each value is written anew by its type: Pogamut sends reals that it could not read back."""
    sent = {name.upper(): text[:_LONGEST_TEXT] for name, text in command.details.items()}
    details = {name: write(read(sent[name])) for name, (read, write) in _PARAMETERS.items() if name in sent}
    return m.ControlMessage(command.type[:_LONGEST_TEXT], details)


def say(match: Match, command: c.Say, speaker: Participant | None) -> None:
    """`speaker` is None for a controller."""
    who = (speaker.id, speaker.name, False) if speaker else (match.game.id_of("ControlConnection"), "Control", True)
    text = command.text[:_LONGEST_TEXT]
    if command.to_all:
        for player in match.game.participants.values():
            if player is not speaker:
                player.send(m.Chat(*who, text))
    elif listener := match.game.by_id.get(command.id or ""):
        listener.send(m.PrivateChat(*who, f"Private:{text}"))
