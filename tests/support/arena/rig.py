"""An arena with the codec around each connection, so that tests send and receive what a socket would carry."""

from tests.support.maps.small_maps import hall
from tourney.arena.engine.players import TICKS_PER_SECOND
from tourney.arena.options import GameOptions
from tourney.arena.server import Arena
from tourney.gamebots import messages as m
from tourney.gamebots.codec import command_decoder, encode, message_decoder
from tourney.gamebots.handshake import Role
from tourney.gamedata.items import WEAPON_KINDS

EAST, SOUTH, WEST = 0, 16384, 32768  # +x, +y and -x


class Client:
    def __init__(self, rig, role):
        self.rig, self.connection = rig, rig.arena.connect(role)
        self._decoder = command_decoder()

    def send(self, *lines):
        for command in self._decoder.feed("".join(f"{line}\r\n" for line in lines).encode("latin-1")):
            self.connection.receive(command)

    def raw(self):
        return encode(self.connection.take())

    def read(self, *kinds):
        """What has come since the last reading: all of it, or the messages of these kinds."""
        taken = [message for message in self.connection.take() if not kinds or isinstance(message, kinds)]
        return message_decoder().feed(encode(taken))

    def keywords(self):
        return [message.keyword for message in self.read()]

    def ask(self, *lines):
        """The immediate replies."""
        self.connection.take()
        self.send(*lines)
        return self.read()

    def batch(self, *kinds):
        """Plays on to the end of the next batch, and gives its messages of these kinds."""
        self.connection.take()
        for _ in range(3 * TICKS_PER_SECOND):
            self.rig.tick()
            if any(isinstance(message, m.BatchEnd) for message in self.connection.outbox):
                return self.read(*kinds)
        raise AssertionError("no batch came")


class Player(Client):
    def __init__(self, rig, init):
        super().__init__(rig, Role.BOT)
        self.send(init)
        self.id, self.state = self.connection.player.id, self.connection.player.state

    def __getattr__(self, field):
        """The engine's own figure, which is exact and does not wait for a batch."""
        return self.state[field].item()

    @property
    def position(self):
        return self.x, self.y, self.z

    def report(self):
        return self.batch(m.Self)[0]

    def arm(self, weapon):
        if not self.owned >> weapon & 1:
            self.send(f"ADDINV {{Type {WEAPON_KINDS[weapon].class_name}}}")
        self.send(f"CHANGEWEAPON {{Id {self.rig.game.weapon_id(weapon)}}}")
        self.rig.run(0.75)
        self.connection.take()

    def fire(self, seconds=0.025, alt=False, at=None):
        """Holds the trigger. Without a player `at`, it shoots level from the eye, with no aim error."""
        self.send(f"SHOOT {{Target {at.id if at else ''}}} {{Alt {alt}}}")
        self.rig.run(seconds)
        self.send("STOPSHOOT")

    def damage(self):
        return [message.damage for message in self.read(m.Damaged)]


class Rig:
    def __init__(self, level=None, maps=(), **options):
        self.arena = Arena(level or hall(), GameOptions(**options), maps)
        self.match, self.game = self.arena.match, self.arena.match.game

    def bot(self, x=0, y=0, z=44, yaw=EAST, name="Bot", more=""):
        return Player(self, f"INIT {{Name {name}}} {{Location {x},{y},{z}}} {{Rotation 0,{yaw},0}} {more}")

    def duel(self, distance, weapon=None, health=100):
        """A shooter at the origin and a target east of it, face to face and past their spawn protection."""
        shooter, target = self.bot(name="Shooter"), self.bot(distance, yaw=WEST, name="Target")
        self.run(2)
        if weapon:
            shooter.arm(weapon)
        target.state["health"] = health
        shooter.read(), target.read()
        return shooter, target

    def client(self, role):
        client = Client(self, role)
        client.ask("READY")
        return client

    def control(self):
        return self.client(Role.CONTROL)

    def observer(self, player):
        observer = self.client(Role.OBSERVER)
        observer.ask(f"INIT {{Id {player.id}}}")
        return observer

    def tick(self, count=1):
        until = self.game.tick + count
        while self.game.tick < until:
            self.arena.step(until)
            if self.match.paused:
                return

    def run(self, seconds):
        self.tick(round(seconds * TICKS_PER_SECOND))

    def until(self, condition, most=20):
        """The seconds that pass before the condition holds."""
        for ticks in range(round(most * TICKS_PER_SECOND)):
            if condition():
                return ticks / TICKS_PER_SECOND
            self.tick()
        raise AssertionError(f"not within {most} s")
