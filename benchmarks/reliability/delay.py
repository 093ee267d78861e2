"""Is the game playable over a slow network, and does the delay show?

    python -m benchmarks.reliability.delay [PLAYERS] [FIRST_SEED]

A synthetic player (delay.mjs) fights a native through the game's own client code and the arena's port for browsers, on
a simulated clock and network. Each seed gives another temperament, and the groups that are compared share none.
"""

import json
import math
import subprocess
import sys
from collections import Counter, namedtuple
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from judging.conduct.cues import CUES, STARTS, marks
from judging.conduct.model import features
from judging.conduct.people_model import model_of
from judging.sightings import as_sightings
from tests.support.arena.browser_rig import BrowserRig
from tests.support.maps.small_maps import hall
from tests.support.web.client_rig import NODE, TICK_MS, SlowLink
from tourney.arena.browser.constants import for_browsers
from tourney.arena.engine.players import GUNFIRE
from tourney.gamedata.items import WEAPON_KINDS
from tourney.gamedata.physics import RADIUS
from tourney.gamedata.weapons import Weapon
from tourney.record.judges import read_judge
from tourney.web.map_json import map_json

DELAYED, UNDELAYED = (150, 40), (0, 0)  # ms: there and back, and the most jitter each way
SETTLING, TICKS, TICKS_A_SAMPLE = 88, 1320, 10
WEAPONS = {"beams": Weapon.SHOCK_RIFLE, "bolts": Weapon.LINK_GUN, "rockets": Weapon.ROCKET_LAUNCHER}
LEVEL = hall(size=2000)
AT_ONCE = 20

Outcome = namedtuple("Outcome", "sightings corrections rewinds counts")


class Fight:
    """The arena's side of one synthetic player's fight, with what is measured of it."""

    def __init__(self, seed, delay, jitter):
        self.rig = BrowserRig(LEVEL, judging=True, recording=True, seed=seed)
        self.person = self.rig.person()
        self.rig.arena.add_native("Native", 4, (700, 0, 44), (0, 32768, 0))
        self.native = self.rig.arena.bots()[-1].player
        self.rig.match.give(self.native, WEAPON_KINDS[Weapon.SHOCK_RIFLE])  # its knock-back is not predicted
        self.person.body["owned"] |= sum(1 << weapon for weapon in WEAPONS.values())
        self.up, self.down = SlowLink(delay / 2, jitter, 2 * seed), SlowLink(delay / 2, jitter, 2 * seed + 1)
        self.sightings, self.corrections, self.rewinds, self.counts = [], [], [], Counter()

    def tick(self, now, sent, corrections):
        body, game = self.person.body, self.rig.game
        for player in (body, self.native.state):  # one unbroken fight
            player["health"], player["ammo"] = 199, 50
        for time, keys in sent:
            self.up.put(time, keys)
        arrived = [keys for _, keys in self.up.take(now)]
        for keys in arrived:
            self.person.send(**keys)
        self.rig.tick()
        self.down.put(now, state := json.loads(self.person.lines.pop()))
        if game.tick <= SETTLING:
            return
        self.corrections += corrections
        self.rewinds.append(float(body["rewind"]))
        self.counts.update(inputs=len(arrived), late=sum(keys["tick"] < game.tick for keys in arrived))
        self.counts["fired", int(body["weapon"])] += int(body["noise_tick"][GUNFIRE] == game.tick)
        self.counts["hit", int(body["weapon"])] += any(effect["kind"] == "hit" for effect in state["effects"])
        if game.tick % TICKS_A_SAMPLE == 0:
            self.sightings.append(sighting(body, self.native.state, first=not self.sightings))


def play(seeds, delay, jitter):
    """Several fights go in step, since an exchange with node costs more than a tick."""
    command, played = [NODE, "--no-warnings", Path(__file__).with_suffix(".mjs")], []
    start = {"mapJson": map_json(LEVEL), "physics": for_browsers(), "judging": True}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:

        def ask(**request):
            node.stdin.write(json.dumps(request).encode() + b"\n")
            node.stdin.flush()
            return json.loads(node.stdout.readline())

        for first in range(0, len(seeds), AT_ONCE):
            some = list(seeds[first : first + AT_ONCE])
            fights = [Fight(seed, delay, jitter) for seed in some]
            ask(start=start, seeds=some)
            for tick in range(1, SETTLING + TICKS + 1):
                now = tick * TICK_MS
                replies = ask(until=now, states=[each.down.take(now - 1e-6) for each in fights])
                for each, reply in zip(fights, replies, strict=True):
                    each.tick(now, **reply)
            played += [Outcome(each.sightings, each.corrections, each.rewinds, each.counts) for each in fights]
    return played


def sighting(body, observer, first):
    place = [body[axis] - observer[axis] for axis in "xyz"]
    pitch = (int(body["pitch"]) & 0xFFFF) // 256 * 257  # a batch has one byte of it
    rest = body["crouched"], body["trigger"], body["weapon"], observer["yaw"], observer["trigger"]
    return [0 if first else 25 * TICKS_A_SAMPLE, *place, body["vx"], body["vy"], body["vz"], body["yaw"], pitch, *rest]


def print_playability(name, fights):
    counts = sum((each.counts for each in fights), Counter())
    corrections = np.concatenate([each.corrections for each in fights])
    print(f"{name}: rewind {np.median([each.rewinds for each in fights]) * TICK_MS:.0f} ms")
    print(f"  late inputs {counts['late'] / counts['inputs']:.1%}")
    print(f"  corrections: 99th percentile {np.percentile(corrections, 99):.1f} units", end=", ")
    print(f"over a body's radius {np.mean(corrections > RADIUS):.2%}")
    for label, weapon in WEAPONS.items():
        hit, fired = (np.array([each.counts[what, weapon] for each in fights]) for what in ("hit", "fired"))
        rate = hit.sum() / fired.sum()
        margin = 1.96 * math.sqrt(((hit - rate * fired) ** 2).sum()) / fired.sum()  # shots cluster by player
        print(f"  {label} that hit: {rate:.1%} ± {margin:.1%} of {fired.sum()}")


def auc(first, second):
    """That a score of the second group is the higher, with a 95% interval from resampling the players."""
    wins = (np.sign(second[:, None] - first) + 1) / 2
    rng = np.random.default_rng(0)
    draws = [wins[np.ix_(*(rng.integers(size, size=size) for size in wins.shape))].mean() for _ in range(1000)]
    return "{:.2f} ({:.2f} to {:.2f})".format(wins.mean(), *np.percentile(draws, [2.5, 97.5]))


def print_detection(name, *groups):
    """Can the groups be told apart? Models are fitted and cues chosen on half the players, and scored on the rest."""
    logs = [[marks(as_sightings(each.sightings)) for each in group] for group in groups]
    rows = [features(np.array([log.mean(axis=0) for log in group])) for group in logs]
    half = len(rows[0]) // 2
    training, labels = np.concatenate([each[:half] for each in rows]), np.repeat([0, 1], half)

    def fitted(columns):
        model = make_pipeline(StandardScaler(), LogisticRegression(C=0.05)).fit(training[:, columns], labels)
        own = roc_auc_score(labels, model.decision_function(training[:, columns]))
        return own, auc(*(model.decision_function(each[half:, columns]) for each in rows))

    judge = model_of(read_judge())
    chances = [np.array([judge.in_play(as_sightings(each.sightings)) for each in group]) for group in groups]
    print(f"{name}, AUC")
    print("  the shipped judge's median probabilities: {:.2f} and {:.2f}".format(*map(np.median, chances)))
    print("  the shipped judge:", auc(*chances))
    print("  all cues, fitted to this question:", fitted(slice(None))[1])
    singly = [(*fitted(slice(*ends)), cue.name) for cue, *ends in zip(CUES, STARTS, STARTS[1:], strict=False)]
    for _, held_out, cue in sorted(singly, reverse=True)[:3]:
        print(f"  {cue}: {held_out}")


def play_group(group, players, first_seed):
    first = first_seed + group * players
    return play(range(first, first + players), *(UNDELAYED if group < 2 else DELAYED))


def main(players=100, first_seed=10_000):
    with ProcessPoolExecutor(2) as pool:
        undelayed, others, delayed = pool.map(play_group, range(3), [players] * 3, [first_seed] * 3)
    print_playability("Undelayed", undelayed + others)
    print_playability("Delayed", delayed)
    print_detection("Undelayed against undelayed", undelayed, others)
    print_detection("Undelayed against delayed", undelayed, delayed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
