"""The bot `ice`: its two states, item collection and battle, and the rules for changing state (section V)."""

import math
from pathlib import Path
from typing import Any, Literal

import attrs

from judging.neural_gas.gas import GasUpdate
from judging.neural_gas.library import LONGEST_LOG, UPDATE
from judging.neural_gas.nearest import THRESHOLD, K, KnownGases
from judging.playlog import PlayLogger
from tourney.agent import UNITS_PER_DEGREE, Bot, Figure, Journey, Opponent, Rules, Vec, Weapon, bearing, turn_between
from tourney.errors import InputError
from tourney.gamedata.weapons import WEAPON_NAMES
from tourney.record.judges import read_judge
from tourney.record.known_players import read_library, require_players

from .collection import ItemCollection, ItemGoal, good_weapons
from .features import FeatureReader, Features
from .judge import FEWEST_SAMPLES, ConductJudge, GasJudge, IceJudge
from .manoeuvres import Manoeuvres
from .model import IceModel, read_model
from .tactics import Tactic
from .weapons import IceWeapons

_BAD_HEALTH = 30
_FOUND_NOBODY_WITHIN, _LONGEST_CHASE = 100.0, 15.0
_LOOKS_AFTER_TARGET_FOR = 1.5
_PROVOKED_FOR = 2.0
_DRAWS_WITHIN, _TAGS_WITHIN = 1400.0, 1000.0
_CLEAR_OF_BYSTANDERS, _CROWDED = 20 * UNITS_PER_DEGREE, 250.0


class Ice(Bot):
    """ICE-CIG2011: picks tactics as its teacher did, and judges opponents by the known players they resemble."""

    leads_shots = True

    @attrs.frozen
    class Options:
        """What can follow `ice:` in `--bots`."""

        model: Path | None = None
        judge: bool = True
        library: Path | None = None
        starter: bool = True
        k: int = attrs.field(default=K, validator=attrs.validators.ge(1))
        threshold: int = attrs.field(
            default=THRESHOLD, validator=[attrs.validators.ge(FEWEST_SAMPLES), attrs.validators.le(LONGEST_LOG)]
        )
        last_seconds: float = attrs.field(default=60.0, validator=attrs.validators.ge(0))
        update: GasUpdate = UPDATE
        judge_by: Literal["gas", "conduct"] = "gas"
        judge_model: Path | None = None

    @classmethod
    def load(cls, options: Options) -> dict[str, Any]:
        model = read_model(options.model).as_json()
        if not options.judge:
            if options != cls.Options(options.model, judge=False):
                raise InputError("with judge=false, the other options but model do nothing")
            return {"model": model, "known": None}
        if options.judge_by == "conduct":
            if (options.library, options.starter, options.k, options.update) != (None, True, K, UPDATE):
                raise InputError("with judge-by=conduct, the options library, starter, k and update do nothing")
            return {"model": model, "known": None, "conduct": read_judge(options.judge_model)}
        if options.judge_model:
            raise InputError("judge-model does nothing without judge-by=conduct")
        library = read_library(options.library, options.starter)
        require_players(library, options.library)
        if options.k >= len(library.logs):
            raise InputError(f"k is {options.k}, and must be below the library's {len(library.logs)} logs")
        return {"model": model, "known": KnownGases.of(library, options.update).as_json()}

    def __init__(self) -> None:
        self.target: Opponent | None = None  # None in the item-collection state
        self.tactic: Tactic | None = None  # None unless the target is in sight
        self._logger, self._feature_reader, item_goal = PlayLogger(), FeatureReader(self), ItemGoal(self)
        self._collection = ItemCollection(self, item_goal)
        self._manoeuvres = Manoeuvres(self, self._feature_reader, item_goal)
        self._judge: IceJudge | None = None
        self._tagged: set[Opponent] = set()
        self._says_human = False  # of the last tag fired
        self._hurt_at = -math.inf

    def restore(self, learned: Any) -> None:
        self._knowledge, self._model, options = learned, IceModel.from_json(learned["model"]), self.options
        self._weapons = IceWeapons(self, self._model.weapons)
        final = self.rules is Rules.CEC2011
        if learned["known"] and self.rules.judging:
            known = KnownGases.from_json(learned["known"])
            self._judge = GasJudge(known, options.k, options.threshold, options.update, final)
        elif learned.get("conduct") and self.rules.judging:
            self._judge = ConductJudge(self, learned["conduct"], options.threshold, final)

    def save(self) -> Any:
        return self._knowledge

    def choose_tactic(self, features: Features) -> Tactic:
        return self._model.tactics.choose(features)

    def pending_verdict(self, target: Opponent) -> bool | None:
        return self._judge.pending_verdict(target.id) if self._judge else None

    def on_spawn(self) -> None:
        self._feature_reader.begin_life()
        self._leave_battle()

    def on_death(self, killer: Opponent | None, cause: str) -> None:
        self._logger.interrupt()
        self.target = self.tactic = None

    def on_kill(self, victim: Opponent, killer: Figure | None) -> None:
        self._logger.interrupt(victim.id)
        if victim is self.target:
            self._leave_battle()

    def on_damage(self, amount: int, attacker: Opponent | None, cause: str) -> None:
        self._hurt_at = self.world.time
        if self.target is None and attacker is None:
            self._collection.look_back()

    def on_wall(self, normal: Vec) -> None:
        (self._manoeuvres if self.target else self._collection).on_wall()

    def on_tag(self, target: Opponent, human: bool) -> None:
        self._tagged.add(target)
        if self._judge:
            self._judge.note_tag(target.id, self._says_human)  # `human` is not the verdict if it hit a bystander

    def think(self) -> None:
        self._watch()
        self._feature_reader.update(self.target)
        if self.target and self.target.visible:
            self._battle(self.target)
        elif not (self.target and self._chase(self.target)):
            if self.target:
                self._leave_battle()
            self._collection.act()

    def _watch(self) -> None:
        """Feeds the play log and the judge.

        The play logger applies the paper's rule for changing target (another opponent comes within two thirds of the
        distance), so the opponent that it follows is the target.
        """
        world = self.world
        in_sight = {o.id: (o.position, WEAPON_NAMES[o.weapon] if o.weapon else "unknown") for o in world.visible}
        sample = self._logger.observe(world.time, self.me.position, in_sight)
        self.target = world.opponent(self._logger.target) or self.target
        if self._judge:
            if sample:
                self._judge.add_sample(sample)
            if world.time_left < self.options.last_seconds:
                self._judge.judge_short_logs()
            self._judge.advance()

    def _leave_battle(self) -> None:
        self.target = self.tactic = None
        self._manoeuvres.interrupt()
        self._collection.enter()

    def _battle(self, target: Opponent) -> None:
        self.tactic = tactic = self.choose_tactic(self._feature_reader.read(target, target in self._tagged))
        self._feature_reader.note_tactic(tactic)
        verdict = self.pending_verdict(target)
        distance = math.dist(self.me.position, target.position)
        if verdict is not None and not self.judging_gun:  # a ballot needs no aim, so the fight goes on
            self._says_human = verdict
            self.tag(target, verdict)
            verdict = None
        if verdict is not None and distance < _DRAWS_WITHIN and Weapon.LINK_GUN in self.inventory:
            self.switch_to(Weapon.LINK_GUN)
            if distance < _TAGS_WITHIN and not self._endangers_bystander(target):
                self._says_human = verdict
                self.tag(target, verdict)
            else:
                self.hold_fire()
        else:
            self.fight(target, tactic is not Tactic.OBSERVE or self.world.time - self._hurt_at < _PROVOKED_FOR)
        self.look_at(target)
        self.manoeuvre(tactic, target)

    def manoeuvre(self, tactic: Tactic, target: Opponent) -> None:
        self._manoeuvres.carry_out(tactic, target)

    def fight(self, target: Opponent, fires: bool) -> None:
        self.switch_to(self._weapons.choose(target))
        if fires:
            self.shoot(target)
        else:
            self.hold_fire()

    def _endangers_bystander(self, target: Opponent) -> bool:
        """Whether a tag could hit somebody else, which would count as a vote on them."""
        here = self.me.position
        aim = bearing(here, target.position)
        return any(
            abs(turn_between(aim, bearing(here, other.position))) < _CLEAR_OF_BYSTANDERS
            or math.dist(other.position, target.position) < _CROWDED
            for other in self.world.visible
            if other is not target
        )

    def _chase(self, target: Opponent) -> bool:
        """Follows a lost target to where it was last seen. False if that is over, or not worth it."""
        just_lost, self.tactic = self.tactic is not None, None
        self._manoeuvres.interrupt()
        unseen_for = self.world.time - target.seen_at
        if self.me.health < _BAD_HEALTH or not good_weapons(self) or unseen_for > _LONGEST_CHASE:
            return False
        has_arrived = not just_lost and self.navigator.state in (Journey.ARRIVED, Journey.FAILED)
        if has_arrived or math.dist(self.me.position, target.position) < _FOUND_NOBODY_WITHIN:
            return False
        self.hold_fire()
        self.look_at(target.position if unseen_for < _LOOKS_AFTER_TARGET_FOR else None)
        return self.follow(target)

    def follow(self, target: Opponent) -> bool:
        return self.go_to(target.position)
