"""The fight test's own figures: people against people, the games' bots, and whether it can learn the recorder.

    python -m benchmarks.studies.fight_test DATA_FOLDER [people] [recorders]

DATA_FOLDER/combat holds the Quake III and Quake Live matches.
"""

import sys
from pathlib import Path

import numpy as np

from judging.fights.comparison import EFFORT, compare
from judging.fights.fighters import by_match, by_person, fights_in, fights_of
from judging.fights.match import Match
from judging.fights.view import view_of
from judging.movement.classifiers import forest_and_line
from judging.movement.comparison import halves
from judging.movement.cross_validation import training_set
from judging.movement.pairs import share_above
from judging.votes import Kind
from tests.support.fights.recorders import at_rate, in_rows, in_unit, mirrored, truncated
from tourney.record.fights.sources import read_matches

SPLITS, FOLDS, ONE_BY_ONE = 5, 3, 12
RECORDERS = {
    "as 10": lambda track: at_rate(track, 10),
    "as 13, by keeping every third": lambda track: in_rows(track, np.round(40 * (track.t - track.t[0])) % 3 == 0),
    "as 22, like the arena": lambda track: at_rate(track, 22),
    "in metres, and in a mirror": lambda track: mirrored(in_unit(track, 0.03)),
}


def unchanged(track):
    return track


def print_row(label, found):
    auc, sizes = found.auc, f"{found.player.players} against {found.people.players} players"
    print(f"{label:52}{auc.value:.2f} ({auc.low:.2f} to {auc.high:.2f})  {sizes}", flush=True)


def people(matches):
    fights = fights_in(matches)
    humans = [each for each in fights if each.kind is Kind.HUMAN]
    everyone = by_person(humans)
    aucs = [compare(*halves(everyone, split), split).auc.value for split in range(SPLITS)]
    print(f"Random halves of {len(everyone)} people: mean {np.mean(aucs):.2f}, {min(aucs):.2f} to {max(aucs):.2f}")
    q3, ql = ([each for each in humans if Path(each.name).name.startswith(game)] for game in ("q3", "ql"))
    both = {each.player for each in q3} & {each.player for each in ql}
    sides = (by_person(each for each in side if each.player not in both) for side in (q3, ql))
    print_row("Quake III against Quake Live people", compare(*sides))
    print_row("The games' own bots", compare(by_person(each for each in fights if each.kind is Kind.BOT), everyone))
    aucs = []
    for person in sorted(everyone, key=lambda each: -each.seconds)[:ONE_BY_ONE]:
        own = by_match([each for each in humans if each.player == person.recording.player])
        aucs.append(compare(own, [each for each in everyone if each is not person]).auc.value)
    print(f"Each of {ONE_BY_ONE} against the rest: median {np.median(aucs):.2f}, {min(aucs):.2f} to {max(aucs):.2f}")


def recorded(matches, recorder, pov=None, whole_degrees=True):
    """People's fights as this recorder would have kept them, in only the rows with or without `pov`, or in all."""
    fights = []
    for match in matches:
        changed = Match(match.name, map(recorder, match.tracks))
        for track in changed.tracks:
            own = track if pov is None else in_rows(track, track.pov == pov)
            if track.kind is Kind.HUMAN and len(own.t):
                others = Match(match.name, [own, *(each for each in changed.tracks if each is not track)])
                if view := view_of(others, own, whole_degrees=whole_degrees):
                    fights.append(fights_of(view))
    return by_person(fights)


def on_both_sides(first, second):
    """The mean AUC of each person against themself, by a classifier that learned both recorders from other people.

    Only the recorder differs, so this is more sensitive than the test between two groups of people.
    """
    theirs = {each.recording.player: each for each in second}
    pairs = [(each, theirs[each.recording.player]) for each in first if each.recording.player in theirs]
    rng, aucs = np.random.default_rng(0), []
    for fold in range(FOLDS):
        known = [pair for index, pair in enumerate(pairs) if index % FOLDS != fold]
        score = forest_and_line(*training_set(*zip(*known, strict=True), rng, EFFORT), rng)
        aucs += [share_above(score(one.rows), score(other.rows)) for one, other in pairs[fold::FOLDS]]
    return f"{np.mean(aucs):.2f}  {len(pairs)} people"


def recorders(matches):
    print("The same people through another recorder, against themselves as recorded")
    live = [match for match in matches if Path(match.name).name.startswith("ql")]
    plain = recorded(live, unchanged)
    for name, recorder in RECORDERS.items():
        print(f"  Quake Live's 40 rows a second, {name:36}{on_both_sides(recorded(live, recorder), plain)}", flush=True)
    for rounded in (True, False):
        sides = (recorded(matches, recorder, True, rounded) for recorder in (truncated, unchanged))
        name = "Exact angles, cut to whole degrees" + ", if the test did not round" * (not rounded)
        print(f"  {name:67}{on_both_sides(*sides)}", flush=True)
    sides = (recorded(matches, unchanged, pov) for pov in (True, False))
    print(f"  {'On their own machine, and as the server showed them':67}{on_both_sides(*sides)}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    found = list(read_matches([Path(sys.argv[1]) / "combat"]))
    for part in sys.argv[2:] or ("people", "recorders"):
        {"people": people, "recorders": recorders}[part](found)
