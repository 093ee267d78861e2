"""Keeps the judging gun from a seat that does not judge."""

from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import GameDescription
from tourney.gamebots.vocabulary import Command, Message

ASKED_FOR_GUN = "it asked for the Link Gun, which judges, and was refused. If it means to vote, set judges = true"


def _is_link_gun(name: str | None) -> bool:
    """Of a class, a pickup class or an inventory id."""
    return "linkgun" in (name or "").rpartition(".")[2].lower()


class GunFilter:
    """The server gives everyone the gun, but this bot is never told so, and can neither draw nor fire it.

    A bot that was written for plain deathmatch therefore picks its next best weapon. The server sees only a player who
    leaves the gun alone.
    """

    def __init__(self, gun_judges: bool) -> None:
        """If not `gun_judges`, the Link Gun is left as a weapon unless the server turns out to run the BotPrize mod."""
        self.asked = False  # whether the bot has tried to draw it
        self._gun_judges = gun_judges
        self._other_weapon = ""  # the id of the one that it last held or, in a new life, was first given
        self._gun_in_hand = self._must_put_away = False

    def to_bot(self, messages: list[Message]) -> list[Message]:
        if not self._gun_judges:
            mutators = [message for message in messages if type(message) is m.Mutator]
            self._gun_judges = bool(mutators) and GameDescription(mutators=mutators).has_judging_gun
        return [message for message in messages if self._may_know(message)] if self._gun_judges else messages

    def to_server(self, commands: list[Command]) -> list[Command]:
        if not self._gun_judges:
            return commands
        passed: list[Command] = []
        if self._must_put_away and self._other_weapon:
            self._must_put_away = False
            passed.append(c.ChangeWeapon(self._other_weapon))  # which also releases the trigger
        for command in commands:
            if type(command) is c.ChangeWeapon and _is_link_gun(command.id):
                self.asked = True
            elif not (self._gun_in_hand and type(command) is c.Shoot):
                passed.append(command)
        return passed

    def _may_know(self, message: Message) -> bool:
        match message:
            case m.Self():
                if self._note_in_hand(message.weapon):
                    message.weapon = self._other_weapon  # Pogamut needs one that it was told of
            case m.WeaponChanged():
                return not self._note_in_hand(message.id)
            case m.WeaponAdded() if not _is_link_gun(message.id):
                self._other_weapon = self._other_weapon or message.id
            case m.WeaponAdded() | m.WeaponPutAway() | m.Thrown():
                return not _is_link_gun(message.id)
            case m.PickedUp():
                return not _is_link_gun(message.type)
            case m.Spawned():
                self._other_weapon, self._gun_in_hand, self._must_put_away = "", False, False
        return True

    def _note_in_hand(self, weapon_id: str | None) -> bool:
        """Whether it is the gun. Our arena never draws it unasked, but a real server picks weapons by its own rules."""
        self._gun_in_hand = self._must_put_away = _is_link_gun(weapon_id)
        if weapon_id and not self._gun_in_hand:
            self._other_weapon = weapon_id
        return self._gun_in_hand
