"""Deals each participant of a study their trials. The same seed, arrivals and dropouts give the same trials."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import attrs

from tourney.errors import InputError
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.plurals import count
from tourney.record.clips import Clip
from tourney.record.study.clip_choice import ClipChooser, Item, in_turn, shuffled, singles
from tourney.record.study.design import UNSCORED_SECONDS, Design
from tourney.record.study.facts import Task, Trial
from tourney.record.study.reader import Study


class Dealer:
    """Deals by the votes that it has been told to `count`, so trials that are given back are dealt again."""

    def __init__(
        self, design: Design, clips: Mapping[str, Sequence[Clip]], bots: Sequence[str], people: Sequence[str]
    ) -> None:
        """The `clips` of other players serve for practice and checks. A person who has none is left out."""
        self._design, self._given, self._clips = design, clips, shuffled(clips, random.Random(design.seed))
        self.bots, self.people = list(bots), [name for name in people if clips[name]]
        self._of_people = round(design.human_share * design.clips)
        # Pairs start from the end of each list, so that they rarely want a clip that was dealt singly.
        self._partners = in_turn(self._clips[name][::-1] for name in self.people)
        self._refuse_shortage(clips)
        studied = {name: self._clips[name] for name in (*self.bots, *self.people)}
        self._choosers = {
            Task.SINGLE: ClipChooser(singles(studied), design.votes_per_clip),
            Task.PAIR: ClipChooser(self._pairs() if design.pairs else {}, design.votes_per_clip),
        }
        others = in_turn(own for name, own in self._clips.items() if name not in studied)
        length = min(design.clip_length, round(UNSCORED_SECONDS * GAME_SECONDS_PER_SECOND, 3))
        spare = others + in_turn(studied.values())[::-1]
        self._unscored = [attrs.evolve(clip, length=length) for clip in spare]

    def afresh(self) -> "Dealer":
        """A dealer of the same clips that has counted nothing."""
        return Dealer(self._design, self._given, self.bots, self.people)

    def count(self, trials: Iterable[Trial], change: int = 1) -> None:
        for trial in trials:
            if trial.task.scored:
                self._choosers[trial.task].count(trial.clips, change)

    def deal(self, number: int) -> list[Trial]:
        """The trials of the participant who is the `number`th to consent. They are not yet counted."""
        design, rng, seen = self._design, random.Random(f"{self._design.seed} {number}"), list[Clip]()
        alone = self._take(Task.SINGLE, self.people, self._of_people, seen, rng)
        alone += self._take(Task.SINGLE, self.bots, design.clips - self._of_people, seen, rng)
        pairs = self._take(Task.PAIR, self.bots, design.pairs, seen, rng)
        pairs += [self._any_pair(seen, rng) for _ in range(design.pairs - len(pairs))]
        human_first = rng.sample([(n + number) % 2 for n in range(len(pairs))], len(pairs))
        pairs = [pair[::-1] if first else pair for pair, first in zip(pairs, human_first, strict=True)]
        trials = [Trial(Task.SINGLE, item) for item in rng.sample(alone, len(alone))]
        trials += [Trial(Task.PAIR, item) for item in rng.sample(pairs, len(pairs))]
        practice = [Trial(Task.PRACTICE, self._unscored_clip(seen))] if design.practice else []
        # One check falls in each equal part of the trials.
        part = len(trials) / max(1, design.attention_checks)
        for n in reversed(range(design.attention_checks)):
            check = Trial(Task.CHECK, self._unscored_clip(seen), (rng.random() < 0.5, rng.randint(1, 5)))
            trials.insert(math.ceil((n + rng.random()) * part), check)
        return practice + trials

    def foresee(self, first: int, end: int) -> list[Trial]:
        """What those with this range of numbers will be dealt, if none of them drops out."""
        trials: list[Trial] = []
        for number in range(first, end):
            self.count(own := self.deal(number))
            trials += own
        self.count(trials, -1)
        return trials

    def _take(self, task: Task, players: list[str], wanted: int, seen: list[Clip], rng: random.Random) -> list[Item]:
        items, met = list[Item](), Counter[str]()
        while len(items) < wanted and players:
            if chosen := self._choosers[task].choose(players, met, seen, rng):
                met[chosen[0]] += 1
                items.append(chosen[1])
                seen += chosen[1]
            else:  # those met least have no clip left
                players = [player for player in players if met[player] > min(met[other] for other in players)]
        return items

    def _pairs(self) -> dict[str, list[Item]]:
        """Each bot meets the people in turn, starting from a place of its own."""
        partners, people = self._partners, len(self.people)
        step = len(partners) // len(self.bots) // people * people + 1  # far apart, and at the next person
        return {
            bot: [(clip, partners[(b * step + n) % len(partners)]) for n, clip in enumerate(self._clips[bot][::-1])]
            for b, bot in enumerate(self.bots)
        }

    def _any_pair(self, seen: list[Clip], rng: random.Random) -> Item:
        """For when clips are so few that each of the usual pairs has one that was seen."""
        unseen = {bot: [clip for clip in self._clips[bot] if clip not in seen] for bot in self.bots}
        bot = min((bot for bot in self.bots if unseen[bot]), key=lambda bot: len(self._clips[bot]) - len(unseen[bot]))
        pair = rng.choice(unseen[bot]), rng.choice([clip for clip in self._partners if clip not in seen])
        seen += pair
        return pair

    def _unscored_clip(self, seen: list[Clip]) -> Item:
        seen.append(next((clip for clip in self._unscored if not any(map(clip.overlaps, seen))), self._unscored[0]))
        return (seen[-1],)

    def _refuse_shortage(self, clips: Mapping[str, Sequence[Clip]]) -> None:
        design = self._design
        if not self.bots:
            raise InputError("players names no bot to study")
        each = math.ceil((design.clips - self._of_people + design.pairs) / len(self.bots))
        if not self.people and (self._of_people or design.pairs):
            raise InputError("no person has a clip to compare the bots with. Add a tournament in which people played")
        needs = [(f"{bot} has", len(clips[bot]), max(1, each)) for bot in self.bots]
        for who, has, needed in [*needs, ("the people have", len(self._partners), self._of_people + design.pairs)]:
            if has < needed:
                raise InputError(
                    f"{who} {count(has, 'clip')} of {design.clip_seconds:g} seconds, but each participant is to see "
                    f"{needed}. Lower clip_seconds, clips or pairs, or add a tournament"
                )


def dealer_for(study: Study) -> Dealer:
    """A dealer that has counted nothing yet."""
    clips = study.tournaments.clips(study.design.clip_length)
    try:
        bots, people = study.tournaments.cast(study.design.players)
        left_out = study.tournaments.humans.difference(people)  # not even for practice, since they may not have agreed
        return Dealer(study.design, {name: own for name, own in clips.items() if name not in left_out}, bots, people)
    except InputError as error:
        raise InputError(f"{study.path}: {error}") from error


def planned_clips(study: Study) -> list[Clip]:
    """The clips to be judged: those dealt so far, and those that the rest of the quota would get. In order of play."""
    dealer, dealt = dealer_for(study), [trial for who in study.participants for trial in who.trials.values()]
    dealer.count(dealt)
    dealt += dealer.foresee(len(study.participants), study.design.participants)
    clips = {clip for trial in dealt if trial.task.scored for clip in trial.clips}
    return sorted(clips, key=lambda clip: (clip.tournament, clip.attempt, clip.start, clip.target))
