"""Measures the understudy: its movement and its aim against recordings of people, and its duels with hunter.

python -m benchmarks.studies.understudy movement DATA_FOLDER
python -m benchmarks.studies.understudy aim DATA_FOLDER [--plot FILE.png]
python -m benchmarks.studies.understudy games DATA_FOLDER
python -m benchmarks.studies.understudy fights [--bot understudy:cycle=0.5]
"""

import hashlib
import tempfile
from pathlib import Path

import numpy as np
from cyclopts import App
from matplotlib.figure import Figure
from scipy import stats
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict

from benchmarks.studies.movement_test import alone, imported, print_row, tourney
from judging.fights.comparison import compare
from judging.fights.fighters import by_match, by_person, fights_in
from judging.movement.motion import RATE, motion_of
from judging.movement.pairs import measured
from judging.votes import Kind
from tests.support.arena.stuck_players import stuck_shares, watch
from tests.support.arena.table import Table
from tourney.arena.journal import Death
from tourney.arena.maps.catalogue import load_map, shipped_maps
from tourney.arena.options import GameOptions
from tourney.record.fights.sources import read_matches
from tourney.record.movement.sources import read_people
from tourney.supervisor.entrants.seats import bot_seat
from tourney.supervisor.venues.training_game import TrainingGame
from tourney_bots.hunter import Hunter
from tourney_bots.imitation.model import FORMAT
from tourney_bots.understudy.bot import Understudy
from tourney_bots.understudy.lab.fight_fitting import FightData, fit_fighting
from tourney_bots.understudy.lab.fitting import TrainingData, fit

app = App()
FOLDS = 3
VARIANTS = ("fastest-turn=60000", "cycle=0.5", "cycle=0.1")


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


def fitted(path, data):
    if not path.exists():
        FORMAT.write(path, {"fighting": fit_fighting(data(), "", 1).as_json()})
    return f"understudy:model={path}"


def played(bot, seeds, folder):
    """Each program's fights in a tournament for each seed, where four seats of `bot` meet hunter and a stand-in."""
    seats = ["--bots", ",".join([bot] * 4 + ["hunter"]), "--stand-ins", 1, "--natives", 0]
    files = [folder / f"{hashlib.sha256(repr([bot, seed]).encode()).hexdigest()[:12]}.db" for seed in seeds]
    for seed, file in zip(seeds, files, strict=True):
        if not file.exists():
            tourney("run", *seats, "--rounds", 6, "--minutes", 1.5, "--seed", seed, "--out", file)
    found = fights_in(read_matches(files))
    return {name: [f for f in found if f.player.startswith(name)] for name in ("understudy", "hunter", "stand-in")}


def print_auc(name, player, people):
    found = compare(player, people, 1)
    tells = "; ".join(
        f"{d.feature.words} {d.player.median:g} against {d.people.median:g}" for d in found.differences[:2]
    )
    print(f"| {name} | {found.auc.value:.3f} ({found.auc.low:.2f} to {found.auc.high:.2f}) | {tells} |", flush=True)


def is_held_out(player):
    return int(player) % 3 == 0


@app.command
def aim(data_folder: Path, /, *, keep: Path | None = None, plot: Path | None = None, seed: int = 931):
    """Fits a model to two thirds of the people, and puts its play through the fight test against the other third."""
    matches = list(read_matches([data_folder / "combat"]))
    people = [each for each in fights_in(matches) if each.kind is Kind.HUMAN]
    unseen = by_person(each for each in people if is_held_out(each.player))
    print_auc(
        f"The others against the {len(unseen)}", by_person(p for p in people if not is_held_out(p.player)), unseen
    )

    def data():
        return FightData({key: own for key, own in FightData.of(matches, 1).bouts.items() if not is_held_out(key[0])})

    with tempfile.TemporaryDirectory() as scratch:
        (folder := keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        bot = fitted(folder / "two-thirds.json", data)
        usual = played(bot, range(seed, seed + 2), folder)
        for name, own in usual.items():
            print_auc(name, by_match(own), unseen)
        if plot:
            draw_aim(plot, {"People it never saw": unseen, "understudy": by_match(usual["understudy"])}, seed)
        for option in VARIANTS:
            print_auc(option, by_match(played(f"{bot}:{option}", [seed], folder)["understudy"]), unseen)


def draw_aim(path, groups, seed):
    """Windows drawn at random, each of another person or round."""
    rng, figure = np.random.default_rng(seed), Figure((11, 4.8), layout="constrained")
    for row, (name, group) in zip(
        figure.subplots(len(groups), 5, sharex=True, sharey=True), groups.items(), strict=True
    ):
        for axes, index in zip(row, rng.choice(len(group), len(row), replace=False), strict=True):
            yaw, _, bearing, _ = rng.choice(group[index].windows.angles).T
            bearing = bearing - 360 * np.round(np.median(bearing - yaw) / 360)
            for angles, label, colour in (bearing, "target", "0.6"), (yaw, "view", "C0"):
                axes.plot(np.linspace(0, 3, len(yaw)), angles - np.median(yaw), colour, label=label)
        row[0].set(ylabel=f"{name}\nyaw, degrees", ylim=(-110, 110))
    figure.axes[0].legend(frameon=False)
    figure.supxlabel("seconds")
    figure.savefig(path, dpi=90)


@app.command
def games(data_folder: Path, /, *, keep: Path | None = None, seed: int = 911):
    """Fits a model to each Quake, and tests its play against those who played only the other."""
    files = {game: sorted((data_folder / "combat").glob(f"{game}-*")) for game in ("q3", "ql")}
    matches = {game: list(read_matches(own)) for game, own in files.items()}
    people = {game: [each for each in fights_in(own) if each.kind is Kind.HUMAN] for game, own in matches.items()}
    with tempfile.TemporaryDirectory() as scratch:
        (folder := keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        for game, other in ("q3", "ql"), ("ql", "q3"):
            teachers = {each.player for each in people[game]}
            strangers = by_person(each for each in people[other] if each.player not in teachers)
            bot = fitted(folder / f"{game}.json", lambda game=game: FightData.of(matches[game], 1))
            print_auc(f"{game} people against {other}", by_person(people[game]), strangers)
            own = played(bot, [seed], folder)["understudy"]
            print_auc(f"Fitted to {game}, against {other}", by_match(own), strangers)


@app.command
def fights(*maps: str, bot: str = "understudy", duels: int = 3, seconds: float = 600, seed: int = 1):
    """Duels with hunter, both at the common skill, and time spent stuck in a game of four."""
    frags, stuck, seats = [], [], [bot_seat(bot), bot_seat("hunter")]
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
