"""The bot `mirror`. It copies a watcher if there is one, and otherwise judges, fights and collects items."""

from tourney.agent import Bot, Figure, Opponent
from tourney.gamebots.messages import Damaged, FastTraceResult
from tourney.gamebots.vocabulary import Message

from .cues import attacks
from .gaze import Gaze
from .goals import MirrorGoals
from .mimicry import Mimicry
from .subject_choice import SubjectChooser
from .targets import Targets
from .unsticking import Unsticking
from .voting import MirrorVoting
from .weapons import MirrorWeapons

_UPDATES_A_BATCH, _FASTEST_UPDATES = 5, 0.05


class Mirror(Bot):
    """After MirrorBot, the 2012 winner: copies whoever watches it without shooting, and votes as others do."""

    leads_shots = True

    def __init__(self) -> None:
        self._subject_chooser, self._voting = SubjectChooser(self), MirrorVoting(self)
        self._updates = 0  # since the last batch. An update carries no time, so they are counted
        self._reset()

    def _reset(self) -> None:
        self._mimicry: Mimicry | None = None
        self._targets, self._weapons, self._gaze = Targets(self), MirrorWeapons(self), Gaze(self)
        self._goals, self._unsticking = MirrorGoals(self), Unsticking(self)
        self._hurt_by_unseen = False

    @property
    def subject(self) -> Opponent | None:
        """The player whom it is copying."""
        return self._mimicry.subject if self._mimicry else None

    def on_spawn(self) -> None:
        self._reset()

    def on_death(self, killer: Opponent | None, cause: str) -> None:
        self._reset()

    def on_kill(self, victim: Opponent, killer: Figure | None) -> None:
        self._targets.forget(victim)
        if victim is self._goals.enemy:
            self._goals.enemy = None
        if victim is self.subject:
            self._stop_copying()

    def on_tag(self, target: Opponent, human: bool) -> None:
        self._voting.on_tag(target, human)

    def on_noise(self, yaw: float, distance: float) -> None:
        self._gaze.on_noise(yaw)

    def on_message(self, message: Message) -> None:
        if isinstance(message, FastTraceResult):
            self._unsticking.read(message)
        elif isinstance(message, Damaged):
            self._on_damaged(message)

    def _on_damaged(self, hit: Damaged) -> None:
        """`on_damage` cannot tell a shot from behind from a fall or the bot's own splash."""
        if hit.damage <= 0 or hit.caused_by_world or hit.instigator == self.me.id:
            return
        if self._mimicry:
            self._mimicry.hits_taken += 1
        if attacker := self.world.opponents.get(hit.instigator or ""):
            self._subject_chooser.reset(attacker)
            if attacker.visible:
                self._targets.note_attacker(attacker)
        else:
            self._hurt_by_unseen = True

    def on_update(self) -> None:
        if self._mimicry:
            period = max(_FASTEST_UPDATES, self.cycle / _UPDATES_A_BATCH)
            self._mimicry.play(self.world.time + self._updates * period)
        self._updates += 1

    def think(self) -> None:
        self._observe()
        if self._is_stuck():
            self._stop_copying()
            self._goals.give_up()
            self._unsticking.begin()
        if self._mimicry and self._mimicry.is_over:
            self._stop_copying()
        if not self._mimicry and not self.navigator.leaps_within(0) and (subject := self._subject_chooser.choose()):
            self._start_copying(subject)
        if self._mimicry:
            self._mimicry.record()
        else:
            self._play_normally()

    def _observe(self) -> None:
        self._updates = 0
        self._subject_chooser.observe()
        self._targets.observe()
        self._voting.observe()
        if self._hurt_by_unseen and not any(attacks(self, other) for other in self.world.visible):
            self._gaze.look_back()
        self._hurt_by_unseen = False

    def _is_stuck(self) -> bool:
        if self._mimicry:
            return self._unsticking.is_stuck(self._mimicry.is_moving)
        # Unless it is copying, it always has somewhere to go.
        return self._unsticking.is_stuck(not self._unsticking.is_steering)

    def _start_copying(self, subject: Opponent) -> None:
        self._mimicry, self._unsticking = Mimicry(self, subject), Unsticking(self)
        self._goals.drop()
        self.hold_fire()
        self.stop()

    def _stop_copying(self) -> None:
        self._mimicry = None
        self.hold_fire()
        self.crouch(False)
        self.walk(False)

    def _play_normally(self) -> None:
        target = self._targets.choose()
        if verdict := self._voting.due():
            self.tag(*verdict)
        elif not self._weapons.engage(target):
            self._gaze.direct(target)
        self._goals.enemy = target or self._goals.enemy
        if self._unsticking.is_steering:
            self._unsticking.cast()
        else:
            self._goals.follow()
