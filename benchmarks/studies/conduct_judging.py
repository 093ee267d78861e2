"""Fits the shipped conduct judge, and measures it on people, programs and games that a fit has not seen.

    python -m benchmarks.studies.conduct_judging DATA_FOLDER FOLDER [PART]...

The parts are `held-out`, `imitators`, `recorders` and `others`, which all run if none is named, and `refit`, which
replaces data/judge/model.json. It plays the tournaments that FOLDER lacks, so name a new one after changing a bot.
"""

import subprocess
import sys
import time
from collections import defaultdict
from functools import cache
from pathlib import Path

import attrs
import numpy as np
from sklearn.metrics import roc_auc_score

from judging.conduct.aim import Aim, aim_marks
from judging.conduct.comparison import Forecasts
from judging.conduct.model import CONFIDENCE, verdicts_at
from judging.conduct.people_fitting import Known, PeopleFitter, logs_of
from judging.conduct.people_model import IN_PLAY, RECORDED, SLOW_CYCLE, model_of
from judging.conduct.variations import Variation
from judging.fights.match import Match, Track
from judging.fights.view import views
from judging.sightings import first
from judging.votes import Kind
from tests.support.changed_recordings import CHANGES
from tourney.agent.judge import SHIPPED_MODEL
from tourney.cli.judge_recordings import fit_to_recordings
from tourney.gamedata.physics import FULL_TURN, GAME_SECONDS_PER_SECOND
from tourney.record.fights.sources import read_matches
from tourney.record.judges import read_judge
from tourney.record.known_players import logs_of_tournament
from tourney.record.labelled_matches import RECORDED_BOTS, read_labelled
from tourney.record.movement.sources import read_people
from tourney.record.verdicts import judge_matches

CREDIT = (
    "People and bots in Quake III and Quake Live, read from the demos in github.com/mightycow/uberdemotools and "
    "github.com/mwvdev/q3demo. The other bots are tourney's own."
)
_MAPS = "Kiln,Cloister", "Spillway,Trefoil", "Freight,Ziggurat"
_PROGRAMS = "--bots ice:library={empty},falcon,hunter,advanced,mirror --stand-ins 0 --natives 3"
LINEUPS = {
    4100: [f"{_PROGRAMS} --native-skills {skills}" for skills in ("1,3,5", "2,4,5", "1,2,4")],
    4200: ["--bots understudy,understudy,hunter,mirror --natives 0"] * 3,
}
PROGRAMS, IMITATORS = LINEUPS
LENGTHS = {RECORDED: (100, 300, 1200), IN_PLAY: (25, 100, 400), SLOW_CYCLE: (25, 100)}


def tournaments(folder, lineup):
    (folder / "empty").mkdir(parents=True, exist_ok=True)
    for seed, (flags, maps) in enumerate(zip(LINEUPS[lineup], _MAPS, strict=True), lineup + 1):
        if not (path := folder / f"{seed}.db").exists():
            command = [sys.executable, "-m", "tourney", "run", "--rounds", 2, "--minutes", 4, "--maps", maps]
            command += [*(flag.format(empty=folder / "empty") for flag in flags.split()), "--seed", seed, "--out", path]
            subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
        yield path


@cache
def labelled(data, folder):
    return list(read_labelled([data / "combat", *tournaments(folder, PROGRAMS)]))


def shipped():
    return model_of(read_judge())


def whole_logs(matches):
    """As `tourney judge verdicts` sees them, but each of our bots is a new player in each round."""
    logs = defaultdict(list)
    for match, known in matches:
        for view in views([match]):
            who = known[view.player]
            game = "" if who.human or who == RECORDED_BOTS else match.name
            logs[who, view.player + game].append(aim_marks(Aim.of_view(view)))
    return {key: np.vstack(parts) for key, parts in logs.items()}


def said(model, logs, players, vantage=RECORDED, length=None):
    """On the first `length` steps of those who have as many, or on all steps."""
    chosen = [log[:length] for (who, _), log in logs.items() if who in players and len(log) >= (length or 0)]
    found = [model.probability(vantage, log.sum(axis=0), len(log)) for log in chosen]
    return [each for each in found if each is not None]


def said_in_play(model, logs, length):
    """On what a bot was really sent: the first `length` samples of each log, or all if it has fewer."""
    return [model.in_play(first(log.sightings, length)) for log in logs]


def show(name, chances, *against):
    if not len(chances):
        return
    line = f"  {name:34} {len(chances):4} players, {np.sum(np.array(chances) > 0.5):4} over 0.5, "
    tally = np.bincount(verdicts_at(np.array(chances), CONFIDENCE) + 1, minlength=3)
    line += f"bot/unsure/human {'/'.join(map(str, tally)):11} median {np.median(chances):.2f}"
    for people in against:
        line += f"  AUC {roc_auc_score([1] * len(people) + [0] * len(chances), [*people, *chances]):.3f}"
    print(line, flush=True)


def show_calibration(people, programs):
    """People weigh a half, and the programs share the other half equally."""
    bots = [np.resize(chances, 2520) for chances in programs if chances]
    chances = np.concatenate([people, *bots])
    forecasts = Forecasts([], np.arange(len(chances)) < len(people), chances)
    for band in forecasts.reliability():
        inside = sum(band.low <= chance < band.high for chance in people)
        print(f"    {band.low:.2f} to {band.high:.2f}: said {band.forecast:.2f}, were human {band.outcome:.2f}", end="")
        print(f" ({inside} of the {len(people)} on people)")
    print(f"    Brier score {forecasts.brier():.3f}")


def refit(data, folder):
    """Replaces the shipped model"""
    paths, start = [data / "combat", *tournaments(folder, PROGRAMS)], time.process_time()
    (new := folder / "model.json").unlink(missing_ok=True)
    fit_to_recordings(paths, new, CREDIT)
    Path(str(SHIPPED_MODEL)).write_bytes(new.read_bytes())
    print(f"  {time.process_time() - start:.0f} processor seconds, {new.stat().st_size:,} bytes")


def held_out(data, folder):
    """Seven fits, each without one program and a seventh of the people; and two without a game and Quake's bots.

    A program's first AUC is against the people whom the same fit had not seen, and its second against all seven fits'.
    """
    matches = labelled(data, folder)
    fitter, whole = PeopleFitter(matches), whole_logs(matches)
    people, programs = sorted({who for who, _ in whole if who.human}), [w for w in fitter.players if not w.human]
    folds = [{program, *people[n :: len(programs)]} for n, program in enumerate(programs)]
    models = [fitter.model(without=fold) for fold in folds]
    views_of = logs_of(matches, Variation(), [IN_PLAY, SLOW_CYCLE]) | {RECORDED: whole}
    sent = [log for path in tournaments(folder, PROGRAMS) for log in logs_of_tournament(path)]
    for vantage, lengths in LENGTHS.items():
        pooled_people, pooled_bots = [], [[] for _ in programs]
        for length in (*lengths, None) if vantage is RECORDED else lengths:
            print(f" {vantage.name}, {length or 'all'} steps")
            logs, pairs = views_of[vantage], list(zip(models, folds, strict=True))
            by_fit = [said(model, logs, fold - {*programs}, vantage, length) for model, fold in pairs]
            show("people", humans := [chance for chances in by_fit for chance in chances])
            pooled_people += humans
            for model, program, same_fit, pooled in zip(models, programs, by_fit, pooled_bots, strict=True):
                own = [log for log in sent if log.player == program.name] if vantage is IN_PLAY else []
                bots = said_in_play(model, own, length) or said(model, logs, {program}, vantage, length)
                show(program.name, bots, same_fit, humans)
                pooled += bots
        print(f" {vantage.name}: calibration at all those lengths")
        show_calibration(pooled_people, pooled_bots)
    for game in ("q3", "ql"):
        logs = whole_logs([each for each in matches if Path(each[0].name).name.startswith(game)])
        model = fitter.model(without={who for who, _ in logs})
        print(f" without anyone who played in {game}")
        show("people", humans := said(model, logs, people))
        show(RECORDED_BOTS.name, said(model, logs, {RECORDED_BOTS}), humans)


def imitators(data, folder):
    """The shipped model on the programs that imitate people. The AUC is against people that it was fitted to"""
    model, paths = shipped(), list(tournaments(folder, IMITATORS))
    quake = list(read_labelled([data / "combat"]))
    whole, seen = whole_logs(quake), logs_of(quake, Variation(), [IN_PLAY])[IN_PLAY]
    people = {who for who, _ in whole if who.human}
    sent = [log for path in paths for log in logs_of_tournament(path)]
    groups = {
        "understudy": lambda each: "understudy" in each.player,
        "synthetic stand-ins": lambda each: each.kind is Kind.STAND_IN,
    }
    for name, among in groups.items():
        who, matches = Known(False, name), read_matches(paths)
        own = {(who, n): aim_marks(Aim.of_view(view)) for n, view in enumerate(views(matches)) if among(view)}
        show(f"{name}, recorded", said(model, own, {who}), said(model, whole, people))
        for length in (25, 100):
            chances = said_in_play(model, filter(among, sent), length)
            show(f"{name}, in play, {length}", chances, said(model, seen, people, IN_PLAY, length))


def recorders(data, folder):
    """How far the shipped model's probabilities move when the recordings are changed: every third match, and ours"""
    model, paths = shipped(), [*sorted((data / "combat").glob("*.gz"))[::3], next(tournaments(folder, PROGRAMS))]
    matches = list(read_matches(paths, kinds=False))
    before = {name: each.p_human for name, each in judge_matches(matches, model).items() if each.seconds >= 60}
    unseen = {
        "1.3 times slower": lambda match: _slowed(match, 1.3),
        "1.3 times faster": lambda match: _slowed(match, 1 / 1.3),
        "0.1 s late, with 0.09 s of jitter": Variation(lag=0.1, jitter=0.09).of,
        "twice as slow, flat and smoothed": lambda match: _slowed(Variation(1, 0.3, 0.15).of(match), 2),
    }
    for name, change in (CHANGES | unseen).items():
        after = judge_matches(map(change, matches), model)
        old, new = np.array([(chance, after[player].p_human) for player, chance in before.items()], float).T
        moved, crossed = abs(new - old), np.sum((new > 0.5) != (old > 0.5))
        print(f"  {name:34} mean {moved.mean():.3f}, most {moved.max():.3f}, {crossed} of {len(old)} cross 0.5")


def _slowed(match, times):
    return Match(match.name, [attrs.evolve(track, t=track.t * times) for track in match.tracks])


def others(data, folder):
    """The shipped model on the people in UT2004's traces, which have yaw alone; and the cost of an opinion in play"""
    model, logs = shipped(), defaultdict(list)
    for each in read_people([data / "traces"]):
        t, none, yaw = each.t / GAME_SECONDS_PER_SECOND, np.zeros(len(each.t)), each.yaw * 360 / FULL_TURN
        track = Track(each.player, None, t, np.column_stack([each.x, each.y, each.z]), yaw, none, none > 0)
        for view in views([Match(each.name, [track])]):
            logs[each.player].append(aim_marks(attrs.evolve(Aim.of_view(view), pitch=view.pitch * np.nan)))
    for player, parts in sorted(logs.items()):
        log = np.vstack(parts)
        print(f"  {player}: {model.probability(RECORDED, log.sum(axis=0), len(log)):.2f} on {len(log) / 600:.0f} min")
    longest = max(logs_of_tournament(next(tournaments(folder, PROGRAMS))), key=lambda log: len(log.readings))
    start = time.process_time()
    for _ in range(500):
        model.in_play(longest.sightings)
    print(f"  {(time.process_time() - start) / 500 * 1000:.2f} ms for {len(longest.readings)} samples")


PARTS = {part.__name__.replace("_", "-"): part for part in (refit, held_out, imitators, recorders, others)}

if __name__ == "__main__":
    if len(sys.argv) < 3 or set(sys.argv[3:]) - PARTS.keys():
        sys.exit(__doc__)
    for part in sys.argv[3:] or list(PARTS)[1:]:
        print(f"\n{PARTS[part].__doc__}")
        PARTS[part](Path(sys.argv[1]), Path(sys.argv[2]).resolve())
