"""Measures the understudy: its movement against recordings of people, and its fights with hunter.

python -m benchmarks.studies.understudy movement DATA_FOLDER
python -m benchmarks.studies.understudy fights
"""

import tempfile
from pathlib import Path

import numpy as np
from cyclopts import App
from scipy import stats
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict

from benchmarks.studies.movement_test import alone, imported, print_row
from judging.movement.motion import RATE, motion_of
from judging.movement.pairs import measured
from tests.support.arena.stuck_players import stuck_shares, watch
from tests.support.arena.table import Table
from tourney.arena.journal import Death
from tourney.arena.maps.catalogue import load_map, shipped_maps
from tourney.arena.options import GameOptions
from tourney.record.movement.sources import read_people
from tourney.supervisor.entrants.seats import bot_seat
from tourney.supervisor.venues.training_game import TrainingGame
from tourney_bots.hunter import Hunter
from tourney_bots.understudy.bot import Understudy
from tourney_bots.understudy.lab.fitting import TrainingData, fit
from tourney_bots.understudy.movement.model import FORMAT

app = App()
FOLDS = 3


def percentiles(recording, fastest):
    """Of speed, turning and the angle between facing and heading, with no rounding. Speeds stop at `fastest`."""
    motion = motion_of(recording)[0]
    speed = np.minimum(np.hypot(np.diff(motion.x), np.diff(motion.y)) * RATE, fastest)
    series = speed, abs(motion.turn), abs(motion.slip) * motion.moving
    return np.vstack([np.percentile(each, [10, 25, 50, 75, 90, 100], axis=1) for each in series]).T


def percentile_forest(player, people, fastest):
    rows = [percentiles(recording, fastest) for recording in (*player, *people)]
    groups = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    forest, is_bot = RandomForestClassifier(100, min_samples_leaf=3, random_state=1), groups < len(player)
    said = cross_val_predict(
        forest, np.vstack(rows), is_bot, groups=groups, cv=StratifiedGroupKFold(5), method="predict_proba"
    )
    return roc_auc_score(is_bot, said[:, 1])


@app.command
def movement(data_folder: Path, /, *, maps: Path | None = None, keep: Path | None = None, seed: int = 1):
    """Fits a model to two thirds of the traced maps and plays it on the rest, three times over."""
    people = read_people([data_folder / "traces"])
    names = sorted({each.map for each in people})
    with tempfile.TemporaryDirectory() as scratch:
        maps, keep = maps or Path(scratch), keep or Path(scratch)
        for folder in (maps, keep):
            folder.mkdir(parents=True, exist_ok=True)
        played = {"": [], ":fastest_turn=60000": []}
        for fold in range(FOLDS):
            unseen, model = names[fold::FOLDS], keep / f"without-{fold}.json"
            if not model.exists():
                FORMAT.write(model, fit(TrainingData.of([r for r in people if r.map not in unseen]), "", 1).as_json())
            files = [imported(data_folder / "maps", name, maps).resolve() for name in unseen]
            for options, recordings in played.items():
                recordings += alone(f"understudy:model={model}{options}", files, 3, 5, seed + fold, keep)
    everyone = measured(people)
    for options, recordings in played.items():
        print_row(f"`understudy{options}`", measured(recordings), everyone, seed)
        capped, raw = (percentile_forest(recordings, people, fastest) for fastest in (400, np.inf))
        print(f"Forest on percentiles: {capped:.2f} with speeds capped at 400, and {raw:.2f} without")
    for person in sorted({each.player for each in people}):
        own = [each for each in everyone if each.recording.player == person]
        print_row(f"`understudy` against {person} alone", measured(played[""]), own, seed)


@app.command
def fights(*maps: str, duels: int = 3, seconds: float = 600, seed: int = 1):
    """Duels with hunter, both at the common skill, and time spent stuck in a game of four."""
    frags, stuck, seats = [], [], [bot_seat("understudy"), bot_seat("hunter")]
    for number, level in enumerate(map(load_map, maps or shipped_maps())):
        for duel in range(duels):
            game = TrainingGame(level, seats, 1000 * seed + 10 * number + duel, options=GameOptions(recording=True))
            killers = []
            while game.time < seconds:
                game.step()
                deaths = (
                    each for each in game.arena.match.dispatcher.take_journal().entries if isinstance(each, Death)
                )
                killers += [death.killer for death in deaths if death.killer != death.victim]
            frags.append([killers.count(player.slot) for player in game.players])
        table = Table(level, seed=seed)
        for kind in (Understudy, Understudy, Hunter, Hunter):
            table.seat(kind, learned=seats[0].knowledge if kind is Understudy else None)
        stuck.append(stuck_shares(watch(table, seconds / 2))[:2].mean())
        print(f"{level.name}: frags {np.sum(frags[-duels:], axis=0).tolist()}, stuck {stuck[-1]:.1%}", flush=True)
    ours, theirs = np.array(frags).T
    share = stats.bootstrap((ours, theirs), lambda a, b: a.sum() / (a + b).sum(), paired=True, random_state=1)
    low, high = share.confidence_interval
    print(f"Share of {(ours + theirs).sum()} frags: {ours.sum() / (ours + theirs).sum():.1%} ({low:.1%} to {high:.1%})")
    print(f"Stuck: at most {max(stuck):.1%}")


if __name__ == "__main__":
    app()
