"""The neural gas on real people and bots, from Quake III and Quake Live.

    python -m benchmarks.studies.gas_on_people DATA_FOLDER

The matches are in DATA_FOLDER/combat. They have no walls, so an opponent counts as seen while recorded and ahead.
"""

import sys
from pathlib import Path

import numpy as np

from judging.fights.view import views
from judging.neural_gas.evaluation import HeldOutTrial, VerdictCounts
from judging.neural_gas.library import Library
from judging.neural_gas.nearest import K, KnownGases, Search, lead
from judging.playlog import PlayLogger
from judging.votes import Kind
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND, RUN_SPEED
from tourney.record.fights.sources import read_matches
from tourney.record.known_players import ENCODING, logs_of_round, starter_logs

CYCLE, AHEAD = 0.25, 45  # game seconds, and degrees to each side
WEAPONS = {
    "gauntlet": "shield-gun",
    "machinegun": "assault-rifle",
    "heavy_machinegun": "minigun",
    "lightning": "minigun",
    "shotgun": "flak-cannon",
    "grenade": "bio-rifle",
    "plasma": "shock-rifle",
    "rocket": "rocket-launcher",
    "rail": "lightning-gun",
}


def samples_in(match):
    """Every player's play log, in Unreal units and game seconds."""
    tracks, scale = {track.player: track for track in match.tracks}, RUN_SPEED * GAME_SECONDS_PER_SECOND
    for view in views([match], GAME_SECONDS_PER_SECOND / CYCLE):
        own, places = view.position * scale, (view.position + view.offsets) * scale
        others = [tracks[name] for name in view.opponents]
        held = [each.weapon[np.minimum(np.searchsorted(each.t, view.t), len(each.t) - 1)] for each in others]
        seen = (view.misses < AHEAD).T.tolist()
        for rows in view.stretches:
            logger = PlayLogger()
            for step in range(rows.start, rows.stop):
                ahead = {
                    name: (places[index, step].tolist(), WEAPONS.get(held[index][step], ""))
                    for index, name in enumerate(view.opponents)
                    if seen[step][index]
                }
                if sample := logger.observe(view.t[step] * GAME_SECONDS_PER_SECOND, own[step].tolist(), ahead):
                    yield view.player, sample


def print_row(label, logs, said):
    human = np.array([log.kind is Kind.HUMAN for log in logs])
    verdicts = VerdictCounts([log.identity for log in logs], human, np.sign(said))
    found = verdicts.estimate()
    right = f"people {verdicts.count(True, 1)} of {human.sum()}, bots {verdicts.count(False, -1)} of {(~human).sum()}"
    print(f"{label:58}{right}; balanced {found.value:.1%} ({found.low:.1%} to {found.high:.1%})", flush=True)


def main(matches):
    logs = [
        log
        for match in matches
        for log in logs_of_round(samples_in(match), {each.player: (each.player, each.kind) for each in match.tracks})
    ]
    logs = Library(logs, ENCODING).logs
    print({kind.value: len({log.identity for log in logs if log.kind is kind}) for kind in (Kind.HUMAN, Kind.BOT)})
    shipped = KnownGases.of(Library(starter_logs(), ENCODING))
    near = (Search(shipped, log.gas, K).advance().nearest() for log in logs)
    print_row("The shipped, synthetic library", logs, [lead(shipped.human[each], shipped.human) for each in near])
    print_row("The other real people and bots", logs, HeldOutTrial(Library(logs, ENCODING)).verdicts().said)
    mixed = Library([*logs, *(log for log in starter_logs() if log.kind is not Kind.STAND_IN)], ENCODING)
    programs = ["Quake's" if log.kind is Kind.BOT else log.identity for log in logs]
    programs += [log.identity for log in mixed.logs[len(logs) :]]
    said = HeldOutTrial(mixed, players=programs).verdicts().said[: len(logs)]
    print_row("The other people and our bots, with Quake's bots unseen", logs, said)


if __name__ == "__main__":
    main(read_matches([Path(sys.argv[1]) / "combat"])) if len(sys.argv) == 2 else sys.exit(__doc__)
